"""Opens a problem, has each kind list its points, and fits them to a project."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from scratch_judge_gui.files.test_folder import PYTHON_FILE, RUBRIC_FILE, has_behaviour_tests, has_python
from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.kinds import KINDS, kinds_among
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.judging.options import Options, gather_options
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits
from scratch_judge_gui.problem.opening import open_problem, too_few_points
from scratch_judge_gui.problem.settings.model import Settings
from scratch_judge_gui.project import Project, read_project_file

PYTHON_LEFT_OUT = Message("tests.python-left-out", "The tests in {file} are left out.", file=PYTHON_FILE)


def prepare_problem(
    test_folder: Path, *, run_python: bool = True, usual: Limits = NO_LIMITS, **options: Any
) -> PreparedProblem:
    """Readies a problem for many projects. `options` are those of `judge`. Raises `JudgeError` for bad tests."""
    return _prepare(gather_options(options, {"project_file": "project", "test_folder": test_folder}), run_python, usual)


def prepare_job(
    options: Options,
    *,
    run_python: bool = True,
    usual: Limits = NO_LIMITS,
    only_test: str | None = None,
    settings: Settings | None = None,
    pool: WorkerPool | None = None,
) -> Job:
    """Readies the project and the problem that `options` name. Raises `JudgeError` for what is wrong with either.

    `settings` stand in for those that are saved. Give the `pool` that will run the job, whose worker then loads it.
    """
    content, name = read_project_file(options.project_file), str(options.project_file)
    try:
        problem = _prepare(options, run_python, usual, only_test, settings)  # First, since the worker is starting.
    except JudgeError:
        load_hand_in(content, name, pool, options.debug)  # Where both are wrong, the project is named.
        raise
    return make_job(problem, content, name, load_hand_in(content, name, pool, options.debug))


def make_job(
    problem: PreparedProblem,
    content: bytes,
    file_name: str,
    project: Project | None = None,
    *,
    corrections: Mapping[str, Any] | None = None,
) -> Job:
    """Fits a problem to one project. Raises `JudgeError` if that cannot be read, or does not suit the problem."""
    project = project or load_hand_in(content, file_name)
    options = replace(problem.options, project_file=Path(file_name))
    job = Job(
        problem, options, content, project, problem.points, (*project.warnings, *problem.warnings), corrections or {}
    )
    for kind in kinds_among(problem.points):
        job = kind.fit(job)
    return replace(job, warnings=tuple(dict.fromkeys(job.warnings)))


def _prepare(
    options: Options, run_python: bool, usual: Limits, only_test: str | None = None, settings: Settings | None = None
) -> PreparedProblem:
    warnings: list[str] = []
    found = open_problem(options.test_folder, options.file_name_format, options.test_points, warnings.append)
    problem = PreparedProblem(
        options, found.folder, settings or found.settings, usual=usual, run_python=run_python, only_test=only_test
    )
    points: list[Point] = []
    for kind in KINDS.values():
        first_id = points[-1].id + 1 if points else 1
        if first_id <= (options.test_points or first_id):
            points += kind.list_points(problem, found, first_id, warnings.append)
    if has_python(found.folder) and not run_python:
        warnings.append(PYTHON_LEFT_OUT)
    return replace(problem, points=tuple(_asked_for(points, problem)), warnings=tuple(warnings))


def _asked_for(points: list[Point], problem: PreparedProblem) -> list[Point]:
    folder, count, name = problem.folder, problem.options.test_points, problem.only_test
    if name is not None:
        if named := [point for point in points if point.name == name]:
            return named[-1:]
        raise JudgeError(
            Message("tests.no-such-test", '{folder} has no behaviour test named "{name}".', folder=folder, name=name)
        )
    if not points:
        nothing = Message("tests.none", "There are no tests to judge in {folder}.", folder=folder)
        if has_python(folder) and not problem.run_python:
            raise JudgeError(nothing.advising("Allow {file} to run.", file=PYTHON_FILE))
        if not has_behaviour_tests(folder) and (folder / RUBRIC_FILE).is_file():
            raise JudgeError(nothing.advising("Its {file} has no items: add one.", file=RUBRIC_FILE))
        raise JudgeError(nothing.advising("Its behaviour file defines none: add one."))
    if count is not None and count > points[-1].id:
        raise too_few_points(folder, count, points[-1].id)
    return [point for point in points if count is None or point.id <= count]
