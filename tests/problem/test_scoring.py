import pytest

from scratch_judge_gui.problem.scoring import score
from scratch_judge_gui.problem.settings.model import Subtask

LAST = Subtask((4,), 60)


@pytest.mark.parametrize(
    ("subtasks", "accepted", "expected"),
    [
        ((), [1], 25),
        ((Subtask((1, 2, 3), 40), LAST), [1, 2, 3], 40),
        ((Subtask((1, 2, 3), 40), LAST), [1, 2, 4], 60),
        ((Subtask((1, 2), 40, "sum"), LAST), [1, 3], 20),
        ((Subtask((1, 2), 40, "sum", weights=(3, 1)), LAST), [1], 30),
        ((Subtask((1, 2), 40, "max"), LAST), [2], 40),
        ((Subtask((1,), 1), Subtask((2,), 3)), [2], 75),
        ((Subtask((1,), 0), Subtask((2,), 5, requires=(1,)), Subtask((3,), 5, requires=(2,))), [2, 3], 0),
        ((Subtask((1,), 0), Subtask((2,), 5, requires=(1,)), Subtask((3,), 5, requires=(2,))), [1, 2], 50),
    ],
)
def test_the_score_of_four_points(subtasks, accepted, expected):
    assert score(subtasks, dict.fromkeys([1, 2, 3, 4], 1), dict.fromkeys(accepted, 1)) == expected


def test_points_that_are_not_judged_count_neither_way():
    assert score((Subtask((1, 2), 40), LAST), {1: 1}, {1: 1}) == 100


@pytest.mark.parametrize(
    ("subtasks", "expected"),
    [
        ((), 62.5),
        ((Subtask((1, 2), 10),), 50),
        ((Subtask((1, 2), 10, "max"),), 100),
        ((Subtask((1, 2), 10, "sum"),), 62.5),
        ((Subtask((1, 2), 10, "sum", weights=(1, 1)),), 75),
    ],
)
def test_worth_and_partial_credit(subtasks, expected):
    assert score(subtasks, {1: 1, 2: 3}, {1: 1, 2: 0.5}) == expected
