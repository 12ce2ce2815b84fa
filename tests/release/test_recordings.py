import difflib
import json

import pytest

from tests.release.record import CASES, RECORDINGS, laid_out
from tests.release.running import ROOT


def without_new_keys(today, recorded):
    if isinstance(today, dict) and isinstance(recorded, dict):
        return {key: without_new_keys(today[key], recorded[key]) for key in recorded if key in today}
    if isinstance(today, list) and isinstance(recorded, list):
        return [*map(without_new_keys, today, recorded), *today[len(recorded) :]]
    return today


def difference(file_name, recorded, today):
    if file_name.endswith(".json"):
        today = laid_out(without_new_keys(json.loads(today), json.loads(recorded)))
    return "\n".join(difflib.unified_diff(recorded.splitlines(), today.splitlines(), file_name, "today", lineterm=""))


@pytest.mark.parametrize("name", CASES)
def test_the_output_is_as_recorded(name):
    differences = [
        difference(name + ending, (RECORDINGS / (name + ending)).read_text(encoding="utf-8"), today)
        for ending, today in CASES[name].outputs(ROOT).items()
    ]
    if any(differences):
        advice = f"If this is meant: python bootstrap.py run python -m tests.release.record {name}"
        pytest.fail("\n".join([*filter(None, differences), advice]), pytrace=False)


@pytest.mark.parametrize(
    ("today", "differs"),
    [
        ('[{"new": 1, "id": 1, "log": [{"kind": "pass", "new": 2}]}]', False),
        ('[{"id": 2, "log": [{"kind": "pass"}]}]', True),
        ('[{"id": true, "log": [{"kind": "pass"}]}]', True),
        ('[{"id": 1, "log": [{}]}]', True),
        ('[{"id": 1, "log": []}]', True),
        ('[{"id": 1, "log": [{"kind": "pass"}, {"kind": "pass"}]}]', True),
    ],
)
def test_only_new_keys_are_let_through(today, differs):
    assert bool(difference("a.json", '[{"id": 1, "log": [{"kind": "pass"}]}]', today)) == differs
