"""The worth of input tests."""

import pytest

from scratch_judge_gui import JudgeError
from scratch_judge_gui.classroom.store.description import hash_of_test
from scratch_judge_gui.judging.prepare import prepare_problem
from tests.judging.support import write_tests


@pytest.fixture
def prepared(tmp_path):
    folder = write_tests(tmp_path / "tests", ("a", "a"), ("b", "b"), ("c", "c"))

    def prepare(text):
        (folder / "problem.toml").write_text(text)
        return prepare_problem(folder)

    return prepare


def test_it_reaches_the_points_and_leaves_their_results_standing(prepared):
    plain, weighted = prepared(""), prepared("worth = [0.5, 3]")
    assert [point.worth for point in weighted.points] == [0.5, 3, 1]
    before, after = ([hash_of_test(each, point, []) for point in each.points] for each in (plain, weighted))
    assert before == after


def test_too_many_numbers_are_told_of(prepared):
    assert "more numbers" in prepared("worth = [1, 1, 1, 2]").warnings[0]


@pytest.mark.parametrize("value", ["2", "[1, -1]", '["2"]'])
def test_a_mistake_names_its_line(prepared, value):
    with pytest.raises(JudgeError, match="line 2"):
        prepared(f"\nworth = {value}")
