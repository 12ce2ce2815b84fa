"""Each case holds what the official Scratch VM did. tests/cases/README.md says how to add one."""

import json
from pathlib import Path

import pytest

from scratch_judge_gui.cli.main import main
from tools import conform, sbuild

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*/*.sb[s3]"))


@pytest.mark.parametrize("source", CASES, ids=lambda case: case.stem)
def test_run_ends_as_on_the_official_vm(source, tmp_path, capsys):
    case = json.loads(source.with_suffix(".json").read_text(encoding="utf-8"))
    project = source
    if source.suffix == ".sbs":
        project = tmp_path / "case.sb3"
        sbuild.build(source, project)
    arguments = ["run", str(project), "--json", *case.get("args", [])]
    for key in ("input", "events"):
        if key in case:
            (tmp_path / key).write_bytes((case[key] if key == "input" else json.dumps(case[key])).encode())
            arguments += [f"--{key}", str(tmp_path / key)]

    assert main(arguments) == 0
    assert conform.difference(case["expect"], json.loads(capsys.readouterr().out), "snapshot") is None
