"""Everything that is checked and decided before the first point runs."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.judging.behaviour_points import list_behaviour_points
from scratch_judge_gui.judging.messages import BehaviourRequest
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.point_warnings import warnings_about
from scratch_judge_gui.judging.rules import Rules, make_rules
from scratch_judge_gui.problem import Plan, Point, choose_plan, printable
from scratch_judge_gui.problem.opening import open_problem
from scratch_judge_gui.problem.settings import Settings
from scratch_judge_gui.project import Project, parse_project, read_project_file
from scratch_judge_gui.testing.folder import PYTHON_FILE, has_behaviour_tests, has_python


@dataclass(frozen=True, slots=True)
class Job:
    """`settings` are the problem's own, and `rules` what comes of them and the options. `folder` holds its files.

    With `takes_new_tests`, a behaviour test that another defines while it runs becomes a point too.
    """

    options: Options
    project_content: bytes
    project: Project
    folder: Path
    settings: Settings
    points: tuple[Point, ...]
    plan: Plan
    warnings: tuple[str, ...]
    behaviour: BehaviourRequest | None = None
    takes_new_tests: bool = False
    seeks_near_misses: bool = True

    @property
    def rules(self) -> Rules:
        return make_rules(self.options, self.settings, self.folder, self.plan)

    def rules_under(self, settings: Settings) -> Rules:
        """Raises `JudgeError` if the project does not suit them."""
        plan = choose_plan(self.project, str(self.options.project_file), lambda warning: None, settings)
        return make_rules(self.options, settings, self.folder, plan)

    def debug(self, message: str) -> None:
        # A windowed program has no standard error, and a closed one must not cost a verdict.
        if self.options.debug and sys.stderr is not None:
            with suppress(OSError, ValueError):
                sys.stderr.write(f"debug: {printable(message)}\n")


def prepare_job(
    options: Options, *, run_python: bool = True, only_test: str | None = None, settings: Settings | None = None
) -> Job:
    """Raises `JudgeError` for whatever is wrong with the project or the tests.

    Without `run_python`, none of the folder's code runs. `only_test` names the one behaviour test to be judged.
    `settings` stand in for those that are saved.
    """
    content = read_project_file(options.project_file)
    project = parse_project(content, str(options.project_file))
    warnings = list(project.warnings)
    problem = open_problem(options.test_folder, options.file_name_format, options.test_points, warnings.append)
    folder, settings = problem.folder, settings or problem.settings
    has_behaviour = has_behaviour_tests(folder)
    first_free_id = problem.points[-1].id + 1 if problem.points else 1
    points = [_under_options(point, options) for point in problem.points if only_test is None]
    plan = Plan("none", "say")
    if points:
        _require_checker(settings, folder, run_python)
        plan = choose_plan(project, str(options.project_file), warnings.append, settings)
    warnings += warnings_about(points, plan, settings.check)
    if has_python(folder) and not run_python:
        warnings.append(f"The tests in {PYTHON_FILE} are left out.")
    job = Job(options, content, project, folder, settings, tuple(points), plan, tuple(warnings))
    if only_test is None and not (has_behaviour and first_free_id <= (options.test_points or first_free_id)):
        return job
    return _with_behaviour_tests(job, first_free_id, run_python, only_test)


def prepare_unchecked_job(project_file: Path, folder: Path, points: Sequence[Point], settings: Settings) -> Job:
    """For points that have no expected output, and are run only to see what the project gives."""
    content = read_project_file(project_file)
    project = parse_project(content, str(project_file))
    plan = choose_plan(project, str(project_file), lambda warning: None, settings)
    options = Options(project_file, folder)
    return Job(options, content, project, folder, settings, tuple(points), plan, (), seeks_near_misses=False)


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


def _with_behaviour_tests(job: Job, first_id: int, run_python: bool, only_test: str | None) -> Job:
    folder, count = job.folder, job.options.test_points
    request = BehaviourRequest(folder.absolute(), run_python, alone=only_test is not None)
    tests = []
    if has_behaviour_tests(folder, run_python):
        tests = list_behaviour_points(request, job.rules, first_id, job.options.debug)
    if only_test is not None:
        if not (tests := [test for test in tests if test.name == only_test]):
            raise JudgeError(f'{folder} has no behaviour test named "{only_test}".')
    elif not (tests or job.points):
        left_out = has_python(folder) and not run_python
        advice = f"Allow {PYTHON_FILE} to run." if left_out else "Its behaviour file defines none: add one."
        raise JudgeError(f"There are no tests to judge in {folder}. {advice}")
    elif count is not None:
        if count > (last := first_id + len(tests) - 1):
            raise JudgeError(f"{folder} has no point {count}: its last is {last}. Ask for fewer points.")
        tests = [test for test in tests if test.id <= count]
    takes_all = only_test is None and count is None
    return replace(job, points=(*job.points, *tests), behaviour=request, takes_new_tests=takes_all)
