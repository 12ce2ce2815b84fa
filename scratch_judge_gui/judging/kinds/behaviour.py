"""Behaviour tests, on the judge's side: listing them, their CPU time, and running them in order."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from scratch_judge_gui.files.test_folder import NO_CODE_FILE, PYTHON_FILE, has_behaviour_tests, has_python
from scratch_judge_gui.files.text import LARGEST_SETTINGS_FILE, read_bytes
from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.kinds.kind import Ask, Grader, PointKind, Warn
from scratch_judge_gui.judging.pool.handle import WorkerHandle
from scratch_judge_gui.judging.pool.protocol import BehaviourRequest, Briefing
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.messages import JudgeError, Message, system_reason
from scratch_judge_gui.problem import Point, Problem
from scratch_judge_gui.problem.problem import BEHAVIOUR
from scratch_judge_gui.workers.process import Parent, WorkerProcess

_SPARE_SECONDS = 5.0
_SPARE_SECONDS_A_CALL = 2.0
_SECONDS_TO_LOAD = 10.0
_QUOTED_PROJECT = re.compile(r"""(["'])((?:(?!\1).){1,300}\.(?:sb[23]?|json))\1""", re.IGNORECASE)


class BehaviourKind(PointKind):
    name = BEHAVIOUR

    def list_points(self, problem: PreparedProblem, found: Problem, first_id: int, warn: Warn) -> Sequence[Point]:
        if not has_behaviour_tests(problem.folder, problem.run_python):
            return ()
        return [_point(number, *test) for number, test in enumerate(_defined_tests(problem), first_id)]

    def fingerprint(self, problem: PreparedProblem, point: Point, other_files: object) -> list[object]:
        tests = [(each.id, each.name) for each in problem.points if each.kind == BEHAVIOUR]
        return [other_files, problem.takes_new_points, tests]

    def grades_together(self, problem: PreparedProblem) -> bool:
        return True

    def grade(self, job: Job, points: Sequence[Point], ask: Ask) -> Iterator[Result | Point]:
        problem, waiting, passed = job.problem, deque(points), dict[str, bool]()
        last_test = max(point.id for point in problem.points if point.kind == BEHAVIOUR)
        takes_new, last_id = problem.takes_new_points and points[-1].id == last_test, problem.points[-1].id
        while waiting:
            point = waiting.popleft()
            request = replace(_request(problem, point), passed=passed, corrections=dict(job.corrections))
            if (reply := ask(request)) is None:
                return
            passed[point.name] = reply.result.status is Status.AC
            for test in reply.defined if takes_new else ():
                last_id += 1
                waiting.append(_point(last_id, *test, defined_by=point.id))
                yield waiting[-1]
            yield replace(reply.result, log=reply.result.log or [])

    def grader(self, project_content: bytes, parent: Parent) -> Grader:
        from scratch_judge_gui.judging.kinds.behaviour_grader import BehaviourGrader  # Slow to import.

        return BehaviourGrader(project_content, parent).grade

    def runs_code(self, problem: PreparedProblem) -> bool:
        return problem.run_python and has_python(problem.folder)

    def named_files(self, problem: PreparedProblem) -> Iterator[Path]:
        folder = problem.folder
        if (folder / NO_CODE_FILE).is_file():
            from scratch_judge_gui.testing.nocode import read  # Slow to import.

            if solution := read(folder / NO_CODE_FILE).solution:
                yield folder / solution
        if self.runs_code(problem):
            code = read_bytes(folder / PYTHON_FILE, LARGEST_SETTINGS_FILE).decode(errors="replace")
            yield from (folder / name for _, name in _QUOTED_PROJECT.findall(code))


def _point(number: int, name: str, seconds: float, worth: float = 1.0, defined_by: int | None = None) -> Point:
    return Point(number, name, game_seconds=seconds, kind=BEHAVIOUR, defined_by=defined_by, worth=worth)


def _request(problem: PreparedProblem, point: Point) -> BehaviourRequest:
    settings = problem.run_settings(point)
    # A game may take as long as it would to play, which is many times what an ordinary one needs.
    milliseconds = settings.milliseconds + 1000 * (_SPARE_SECONDS + (point.game_seconds or 0))
    return BehaviourRequest(
        point,
        replace(settings, milliseconds=milliseconds),
        problem.folder.absolute(),
        problem.run_python,
        alone=problem.only_test is not None,
        call_seconds=settings.milliseconds / 1000 + _SPARE_SECONDS_A_CALL,
    )


def _defined_tests(problem: PreparedProblem) -> tuple[tuple[str, float, float], ...]:
    """Has a worker load the tests, since that runs the teacher's code. Raises `JudgeError` if it cannot."""
    from scratch_judge_gui.testing.loading import loading_error  # Slow to import.

    request = replace(_request(problem, _point(0, "", _SECONDS_TO_LOAD)), only_lists=True)
    try:
        with closing(WorkerHandle(WorkerProcess("worker", show_errors=problem.options.debug))) as worker:
            reply = worker.judge(Briefing(b""), request)
    except OSError as error:
        cause = Message("tests.no-process", "No process could be started for them: {why}.", why=system_reason(error))
        raise loading_error(request.folder, cause) from None
    result = reply.result
    if result.error and result.error.name == "TestsNotLoaded":
        raise JudgeError(result.error.message)
    if result.status is not Status.AC:
        cause = Message(
            "tests.endless", "Look in {file} for code that never ends. {why}", file=PYTHON_FILE, why=result.details
        )
        raise loading_error(request.folder, cause)
    return reply.defined
