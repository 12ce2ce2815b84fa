"""Everything that is checked and decided before the first point runs."""

import sys
from contextlib import suppress
from dataclasses import dataclass, replace

from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.judging.behaviour_points import list_behaviour_points
from scratch_judge_gui.judging.messages import BehaviourRequest, Rules
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.problem import Plan, Point, choose_plan, find_points, printable
from scratch_judge_gui.project import parse_project, read_project_file
from scratch_judge_gui.testing.folder import PYTHON_FILE, has_behaviour_tests, has_python


@dataclass(frozen=True, slots=True)
class Job:
    """With `takes_new_tests`, a behaviour test that another defines while it runs becomes a point too."""

    options: Options
    project_content: bytes
    points: tuple[Point, ...]
    plan: Plan
    warnings: tuple[str, ...]
    behaviour: BehaviourRequest | None = None
    takes_new_tests: bool = False

    @property
    def rules(self) -> Rules:
        return Rules(
            plan=self.plan,
            milliseconds=self.options.time,
            memory_bytes=int(self.options.memory_limit * 1024),
            count_saved=self.options.trace_full_memory,
            turbo=self.options.turbo,
        )

    def debug(self, message: str) -> None:
        # A windowed program has no standard error, and a closed one must not cost a verdict.
        if self.options.debug and sys.stderr is not None:
            with suppress(OSError, ValueError):
                sys.stderr.write(f"debug: {printable(message)}\n")


def prepare_job(options: Options, *, run_python: bool = True, only_test: str | None = None) -> Job:
    """Raises `JudgeError` for whatever is wrong with the project or the tests.

    Without `run_python`, the folder's Python is left out. `only_test` names the one behaviour test to be judged.
    """
    content = read_project_file(options.project_file)
    project = parse_project(content, str(options.project_file))
    warnings = list(project.warnings)
    folder, has_behaviour = options.test_folder, has_behaviour_tests(options.test_folder)
    points = find_points(folder, options.file_name_format, options.test_points, warnings.append, has_behaviour)
    first_free_id = points[-1].id + 1 if points else 1
    if only_test is not None:
        points = []
    plan = choose_plan(project, str(options.project_file), warnings.append) if points else Plan("none", "say")

    has_input = False
    for point in points:
        # Read now so that a bad file is named before anything runs. The workers read their own copies.
        has_input |= bool(point.read_input())
        if point.output_file and not point.read_expected():
            warnings.append(f"{point.output_file.name} is empty, so only a project that gives no output passes it.")
    if has_input and plan.input_into == "none":
        warnings.append('The tests have input, but the project neither asks questions nor has a list named "input".')
    if has_python(folder) and not run_python:
        warnings.append(f"The tests in {PYTHON_FILE} are left out.")
    job = Job(options, content, tuple(points), plan, tuple(warnings))
    if only_test is None and not (has_behaviour and first_free_id <= (options.test_points or first_free_id)):
        return job
    return _with_behaviour_tests(job, first_free_id, run_python, only_test)


def _with_behaviour_tests(job: Job, first_id: int, run_python: bool, only_test: str | None) -> Job:
    folder, count = job.options.test_folder, job.options.test_points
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
