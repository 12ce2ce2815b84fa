import pytest

from scratch_judge_gui import JudgeError
from scratch_judge_gui.problem import choose_plan
from scratch_judge_gui.project import load_project


@pytest.fixture
def plan_for(build_project):
    def plan(source):
        warnings = []
        return choose_plan(load_project(build_project(source)), "mine.sb3", warnings.append), warnings

    return plan


def test_lists_are_found_in_any_case_and_on_any_sprite(plan_for):
    plan, warnings = plan_for("(list INPUT) (sprite Cat (list Output) (script (flag) (add Output (item INPUT 1))))")
    assert plan.describe() == 'The input goes into the list "INPUT". The output is read from the list "Output".'
    assert (plan.input_place, plan.output_place, warnings) == ((0, 0), (1, 0), [])


def test_questions_win_over_the_input_list(plan_for):
    plan, (warning,) = plan_for('(list input) (sprite Cat (script (flag) (ask "?") (say (item input 1))))')
    assert (plan.input_into, plan.input_name, plan.output_from) == ("ask", None, "say")
    assert "asks questions" in warning


def test_a_loose_question_does_not_count(plan_for):
    plan, _ = plan_for('(list input) (sprite Cat (script (ask "?")) (script (flag) (say (item input 1))))')
    assert plan.input_into == "list"


def test_the_output_list_wins_over_speech(plan_for):
    plan, _ = plan_for('(list output) (sprite Cat (script (flag) (say "hi") (add output 1)))')
    assert (plan.input_into, plan.output_from) == ("none", "list")


def test_speech_wins_over_an_output_list_that_nothing_fills(plan_for):
    plan, (warning,) = plan_for('(list output) (sprite Cat (script (flag) (clear output) (say "hi")))')
    assert plan.output_from == "say"
    assert 'No script adds anything to the list "output"' in warning


def test_of_several_lists_the_one_in_use_is_taken(plan_for):
    plan, (warning,) = plan_for("(list output) (sprite Cat (list OUTPUT) (script (flag) (add OUTPUT 1)))")
    assert plan.output_name == "OUTPUT"
    assert 'of the sprite "Cat"' in warning


def test_of_several_lists_in_use_the_stages_in_lower_case_is_taken(plan_for):
    plan, _ = plan_for(
        "(list Output) (list output)"
        "(sprite Cat (list OUTPUT) (script (flag) (add OUTPUT 1) (add Output 1) (add output 1)))"
    )
    assert plan.output_place == (0, 1)


def test_a_missing_green_flag_is_pointed_out(plan_for):
    _, (warning,) = plan_for('(sprite Cat (script (when-clicked) (say "hi")))')
    assert "no green-flag script" in warning


def test_a_project_without_output_is_refused(plan_for):
    with pytest.raises(JudgeError, match=r"mine\.sb3 has no way to give output"):
        plan_for('(sprite Cat (script (flag) (move 1)) (script (say "never")))')
