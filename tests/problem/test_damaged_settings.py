"""Whatever is in a settings file, the outcome is a problem or a message that names the file."""

import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import open_problem
from scratch_judge_gui.problem.scoring import score
from scratch_judge_gui.testing import nocode
from tests.problem.support import A_FILES, CONFIGS, PROBLEM_TOML, write_folder

BEHAVIOUR_TOML = (Path(__file__).parents[2] / "examples/cake-chase/tests/behaviour.toml").read_text(encoding="utf-8")
FILES = CONFIGS | {"problem.toml": (PROBLEM_TOML, A_FILES), "behaviour.toml": (BEHAVIOUR_TOML, {})}
JUNK = st.text(max_size=4) | st.sampled_from(
    [
        *"[]{}\"'\n,.:=#&*!<>",
        "[]",
        "{}",
        "[[1]]",
        "{a = 1}",
        "{a: 1}",
        "true",
        "null",
        "-1",
        "0",
        "nan",
        "inf",
        ".inf",
        "1e999",
        "9" * 5000,
        "0x" + "f" * 5000,
        "2024-01-01",
        "2024-13-45",
        '""',
        "!!binary YQ==",
        "!!set {a}",
    ]
)


def damaged(data, text):
    pieces = re.findall(r'"[^"\n]*"|\[[^][\n]*\]|[\w.]+|\s+|.', text)
    places = [index for index, piece in enumerate(pieces) if piece.strip()]
    for _ in range(data.draw(st.integers(1, 2))):
        pieces[data.draw(st.sampled_from(places))] = data.draw(JUNK | st.sampled_from(pieces))
    return "".join(pieces)


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(tmp_path, name, data):
    text, files = FILES[name]
    # The test files stay from one example to the next.
    write_folder(tmp_path, ({} if (tmp_path / name).exists() else files) | {name: damaged(data, text)})
    refusal = None
    try:
        if name == "behaviour.toml":
            nocode.read(tmp_path / name)
        else:
            assert 0 <= score(open_problem(tmp_path).settings.subtasks, {1: 1, 2: 1, 3: 1}, {1: 1}) <= 100
    except JudgeError as error:
        refusal = str(error)
    assert refusal is None or name in refusal


def test_a_number_too_long_to_write_out_is_refused(tmp_path):
    write_folder(tmp_path, {"behaviour.toml": f'[[test]]\nname = "a"\nsteps = [{{hold = 0x{"f" * 5000}}}]'})
    with pytest.raises(JudgeError, match=r"behaviour\.toml .* a number that is too long"):
        nocode.read(tmp_path / "behaviour.toml")
