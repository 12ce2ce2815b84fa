"""The smallest input on which a pupil fails, and what a class can teach."""

import json

import pytest

from scratch_judge_gui.cli.main import main
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.test_making.learning import learn_from_class
from scratch_judge_gui.test_making.smallest import find_smallest, smallest_for_pupil
from scratch_judge_gui.test_making.solution import Solution
from tests.test_making.programs import AS_TEACHER, FROM_ZERO, LARGEST, NUMBERS, POSITIVE, ask, script

NEGATIVE = ("\n".join(map(str, [60, *range(-70, -10)])), "-11")
TALKS = FROM_ZERO.replace("(say r)", '(say (join "The largest is " r)) (say "Bye")')


@pytest.fixture
def job(build_project):
    return lambda folder, program: make_job(prepare_problem(folder), build_project(program).read_bytes(), "pupil.sb3")


@pytest.mark.parametrize(("toml", "pupil"), [(NUMBERS, FROM_ZERO), ("", FROM_ZERO), (AS_TEACHER + NUMBERS, TALKS)])
def test_explain_adds_the_smallest_input(problem, build_project, capsys, toml, pupil):
    flags = ["explain", "-p", str(build_project(pupil)), "-d", str(problem(LARGEST, toml, [*POSITIVE, NEGATIVE]))]
    assert main([*flags, "--point", "3", "--smallest", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["smallest"] == {"input": "1\n-1", "expected": "-1", "actual": "0"}


def test_a_fault_that_needs_many_values_keeps_just_enough(runner, problem, job):
    pupil = job(problem(LARGEST, NUMBERS, [NEGATIVE]), LARGEST.replace("(say r)", "(say (+ r (> n 41)))"))
    assert find_smallest(runner, pupil, pupil.points[0]).input.split() == ["42", *["0"] * 42]


def test_words_shrink_too(runner, problem, job):
    right = script(f"{ask('a')} (say (length a))")
    folder = problem(right, "[[inputs]]\nwords = [1, 50]\n", [("thequickbrownfox", "16")])
    pupil = job(folder, right.replace("(length a)", '(+ (length a) (contains a "ick"))'))
    assert find_smallest(runner, pupil, pupil.points[0]).input == "ick"


def test_feedback_gives_no_secret_away(runner, problem, job):
    pupil = job(problem(LARGEST, NUMBERS, [NEGATIVE, ("1\n-1", "-1")]), FROM_ZERO)
    found = [smallest_for_pupil(runner, pupil, pupil.points[0], secret) for secret in ((), (1,), (2,))]
    assert [each and each.input for each in found] == ["1\n-1", None, None]


def test_a_class_shows_the_test_that_is_missing(runner, problem, job):
    folder = problem(LARGEST, AS_TEACHER + NUMBERS, POSITIVE)
    pupils = {"Ada": job(folder, LARGEST), "Bo": job(folder, FROM_ZERO), "Cy": job(folder, TALKS)}
    (lesson,) = learn_from_class(Solution(runner, prepare_problem(folder)), pupils)
    assert (lesson.input, lesson.expected) == ("1\n-1", "-1")
    assert {name: each.actual for name, each in lesson.failures.items()} == {"Bo": "0", "Cy": "0"}
