"""What the planner and the comparisons say can be translated, and each reader gets their own part of it."""

import pytest

from scratch_judge_gui.messages import JudgeError, Reader, translated
from scratch_judge_gui.problem import Difference, Plan, choose_plan
from scratch_judge_gui.problem.compare.checkers import CheckerFailed, run_checker
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.io.plan import Start
from scratch_judge_gui.problem.settings.model import CheckSettings, InputSettings, OutputSettings, Settings
from scratch_judge_gui.project import load_project
from tests.pseudo import english_in

NEAR_MISS = Suggestion(("endless", "case"), {"must_finish": False, "check.ignore_case": True})


def test_only_scripts_are_told_the_keys_of_a_near_miss():
    seen = "Nearly right: the project is still running after it has answered, and capital and small letters differ."
    keys = "must_finish = false and [check] ignore_case = true"
    assert NEAR_MISS.describe() == f"{seen} It would be accepted with {keys} in problem.toml."
    assert translated(NEAR_MISS.describe(), Reader.PUPIL) == translated(NEAR_MISS.describe(), Reader.TEACHER) == seen


@pytest.mark.parametrize(
    "fact",
    [
        NEAR_MISS,
        *(Difference(line, expected, got) for line, expected, got in [(1, "1", None), (2, "", None), (1, None, "2")]),
        Difference(1, "1", ""),
        Plan("ask", "last-say", scratch_run=True, start=Start("key", "7", guessed=True)),
        Plan("list", "variables", "7", "8", split="tokens", start=Start("click", "9")),
    ],
)
def test_a_description_is_translated_whole(pseudo_language, fact):
    assert english_in(fact.describe())
    assert not english_in(translated(fact.describe()))


@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings(start="key:7"),
        Settings(input=InputSettings(into="ask"), output=OutputSettings(from_="variables", names=("x",))),
        Settings(input=InputSettings(into="list", names=("y",))),
        Settings(output=OutputSettings(from_="say")),
    ],
)
def test_the_planners_warnings_and_errors_are_translated(pseudo_language, build_project, settings):
    project, said = load_project(build_project("(var x) (sprite Owl (script (flag) (move 1)))")), []
    try:
        choose_plan(project, "1", said.append, settings)
    except JudgeError as error:
        said.append(error.message)
    assert said
    assert not english_in(" ".join(map(translated, said)), "key:7", "output")


def test_a_pupil_is_not_told_how_to_mend_a_checker(tmp_path):
    with pytest.raises(CheckerFailed) as caught:
        run_checker(CheckSettings(program=str(tmp_path / "check.cpp")), "", "", "", 1)
    assert "problem.toml" in translated(caught.value.args[0], Reader.TEACHER)
    assert translated(caught.value.args[0], Reader.PUPIL) == "is source code"
