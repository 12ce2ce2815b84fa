import pytest

from scratch_judge_gui.judging.solution import LEAST_STEPS, Solved, bare_answers, steps_to_allow


@pytest.mark.parametrize(
    ("outputs", "answers"),
    [
        (["1+2+...+3 is 6", "1+2+...+10 is 55"], ["6", "55"]),
        (["Hi\nq=1, r=-2.5", "Hi\nq=3, r=1"], ["1\n-2.5", "3\n1"]),
        (["1 2", "1 3"], ["1 2", "1 3"]),
        (["3 is prime", "10 is not prime"], ["3 is prime", "10 is not prime"]),
        (["You said 3", "You said 10"], ["You said 3", "You said 10"]),
    ],
)
def test_a_solutions_sentence_gives_its_bare_answer(outputs, answers):
    assert bare_answers(["3", "10"], outputs) == answers


def test_the_step_limit_is_round_and_far_above_the_solutions_count():
    assert steps_to_allow([Solved("", steps=12)]) == LEAST_STEPS
    assert steps_to_allow([Solved("", steps=12), Solved("", steps=1_234_567)]) == 40_000_000
