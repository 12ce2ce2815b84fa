from itertools import count

import pytest

from scratch_judge_gui.problem import read_settings
from scratch_judge_gui.problem.editing import load_pairs, save_pairs
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution, unsaved_problem


@pytest.fixture(scope="session")
def runner():
    with Runner() as warm:
        yield warm


@pytest.fixture
def problem(tmp_path, build_project):
    """Makes a problem's folder from a solution's text, the rest of its problem.toml, and pairs."""
    numbers = count()

    def make(program, toml="", pairs=()):
        save_pairs(folder := tmp_path / f"problem {next(numbers)}", pairs)
        build_project(program, "mine").rename(folder / "mine.sb3")
        (folder / "problem.toml").write_text(f'solution = "mine.sb3"\n{toml}')
        return folder

    return make


@pytest.fixture
def solution(runner, problem):
    def make(*arguments):
        folder = problem(*arguments)
        return Solution(runner, unsaved_problem(folder, read_settings(folder)), pairs=load_pairs(folder))

    return make
