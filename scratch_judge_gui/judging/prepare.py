"""A problem that is opened and checked once, for any number of projects."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from scratch_judge_gui.judging.behaviour_points import list_behaviour_points
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds.io import warnings_about_feeding, warnings_about_tests
from scratch_judge_gui.judging.options import Options, gather_options
from scratch_judge_gui.judging.pool.protocol import BehaviourRequest
from scratch_judge_gui.judging.run_settings import make_run_settings
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Plan, Point, choose_plan
from scratch_judge_gui.problem.opening import open_problem
from scratch_judge_gui.problem.settings.model import Settings
from scratch_judge_gui.project import Project, parse_project, read_project_file
from scratch_judge_gui.testing.folder import PYTHON_FILE, has_behaviour_tests, has_python

# Behaviour tests feed the project themselves.
_NO_INPUT = Plan("none", "say")


@dataclass(frozen=True, slots=True)
class PreparedProblem:
    """The project file among its `options` means nothing. `folder` holds the problem's files."""

    options: Options
    folder: Path
    settings: Settings
    points: tuple[Point, ...]
    warnings: tuple[str, ...]
    behaviour: BehaviourRequest | None = None
    takes_new_tests: bool = False

    def job_for(self, content: bytes, file_name: str, project: Project | None = None) -> Job:
        """Raises `JudgeError` if the project cannot be read, or does not suit the problem."""
        project = project or parse_project(content, file_name)
        warnings = [*project.warnings, *self.warnings]
        plan = _NO_INPUT
        if pairs := [point for point in self.points if not point.is_behaviour]:
            plan = choose_plan(project, file_name, warnings.append, self.settings)
            warnings += warnings_about_feeding(pairs, plan)
        return Job(
            replace(self.options, project_file=Path(file_name)),
            content,
            project,
            self.folder,
            self.settings,
            self.points,
            plan,
            tuple(dict.fromkeys(warnings)),
            self.behaviour,
            self.takes_new_tests,
        )


def prepare_problem(test_folder: Path, *, run_python: bool = True, **options: Any) -> PreparedProblem:
    """Raises `JudgeError` for whatever is wrong with the tests. `options` are those of `judge`."""
    return _prepare(gather_options(options, {"project_file": "project", "test_folder": test_folder}), run_python)


def prepare_job(
    options: Options, *, run_python: bool = True, only_test: str | None = None, settings: Settings | None = None
) -> Job:
    """Raises `JudgeError` for whatever is wrong with the project or the tests.

    Without `run_python`, none of the folder's code runs. `only_test` names the one behaviour test to be judged.
    `settings` stand in for those that are saved, as the window's own limits do.
    """
    content, name = read_project_file(options.project_file), str(options.project_file)
    project = parse_project(content, name)
    return _prepare(options, run_python, only_test, settings).job_for(content, name, project)


def prepare_unchecked_job(project_file: Path, folder: Path, points: Sequence[Point], settings: Settings) -> Job:
    """For points that have no expected output, and are run only to see what the project gives."""
    exercise = PreparedProblem(Options(project_file, folder), folder, settings, tuple(points), ())
    return replace(exercise.job_for(read_project_file(project_file), str(project_file)), seeks_near_misses=False)


def _prepare(
    options: Options, run_python: bool, only_test: str | None = None, settings: Settings | None = None
) -> PreparedProblem:
    warnings: list[str] = []
    problem = open_problem(options.test_folder, options.file_name_format, options.test_points, warnings.append)
    folder, settings = problem.folder, settings or problem.settings
    first_free_id = problem.points[-1].id + 1 if problem.points else 1
    points = [_under_options(point, options) for point in problem.points if only_test is None]
    if points:
        _require_checker(settings, folder, run_python)
    warnings += warnings_about_tests(points, settings.check)
    if has_python(folder) and not run_python:
        warnings.append(f"The tests in {PYTHON_FILE} are left out.")
    exercise = PreparedProblem(options, folder, settings, tuple(points), tuple(warnings))
    wants_more = first_free_id <= (options.test_points or first_free_id)
    if only_test is None and not (wants_more and has_behaviour_tests(folder)):
        return exercise
    return _with_behaviour_tests(exercise, first_free_id, run_python, only_test)


def _under_options(point: Point, options: Options) -> Point:
    """A limit among the options wins over the point's own."""
    return replace(point, time=None if options.time else point.time, memory=None if options.mem else point.memory)


def _require_checker(settings: Settings, folder: Path, may_run: bool) -> None:
    """No other comparison can stand in for it: right answers would be marked wrong."""
    if (name := settings.check.checker or settings.check.program) is None:
        return
    if not os.path.isfile(folder / name):  # noqa: PTH113 - `Path.is_file` raises for a folder that is locked
        raise JudgeError(f'The problem names the checker "{name}", but {folder} has no such file.')
    if not may_run:
        raise JudgeError(f'This problem cannot be judged without its checker "{name}". Allow its code to run.')


def _with_behaviour_tests(
    exercise: PreparedProblem, first_id: int, run_python: bool, only_test: str | None
) -> PreparedProblem:
    folder, count = exercise.folder, exercise.options.test_points
    request = BehaviourRequest(folder.absolute(), run_python, alone=only_test is not None)
    tests = []
    if has_behaviour_tests(folder, run_python):
        rules = make_run_settings(exercise.options, exercise.settings, folder, _NO_INPUT)
        tests = list_behaviour_points(request, rules, first_id, exercise.options.debug)
    if only_test is not None:
        if not (tests := [test for test in tests if test.name == only_test]):
            raise JudgeError(f'{folder} has no behaviour test named "{only_test}".')
    elif not (tests or exercise.points):
        left_out = has_python(folder) and not run_python
        advice = f"Allow {PYTHON_FILE} to run." if left_out else "Its behaviour file defines none: add one."
        raise JudgeError(f"There are no tests to judge in {folder}. {advice}")
    elif count is not None:
        if count > (last := first_id + len(tests) - 1):
            raise JudgeError(f"{folder} has no point {count}: its last is {last}. Ask for fewer points.")
        tests = [test for test in tests if test.id <= count]
    takes_all = only_test is None and count is None
    return replace(exercise, points=(*exercise.points, *tests), behaviour=request, takes_new_tests=takes_all)
