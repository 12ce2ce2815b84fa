"""The program of a test maker's worker: runs one project on many inputs, with the judge's own graders."""

import gc
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, count
from pathlib import Path
from typing import Any, NoReturn

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.kinds import KINDS
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.pool.protocol import Briefing, IoRequest, Reply, Request
from scratch_judge_gui.judging.prepare import make_job
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.stopwatch import Stopwatch
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem import KEPT_CHARACTERS, Plan, Point
from scratch_judge_gui.problem.answers.data_flow import DataFlow
from scratch_judge_gui.problem.answers.observation import NOTHING_SEEN
from scratch_judge_gui.problem.io.starting import started_scripts
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.problem.settings.model import CheckSettings
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.test_making import protocol
from scratch_judge_gui.test_making.bare_answers import bare_answers
from scratch_judge_gui.test_making.protocol import (
    SECOND,
    InputTrial,
    Judged,
    Solved,
    TrialReply,
    TrialRequest,
    effort_of,
)
from scratch_judge_gui.test_making.tracing import GameTracer, InputTracer
from scratch_judge_gui.workers.process import Parent
from scratch_judge_gui.workers.shared_readings import Meter

_PROJECTS_BETWEEN_SWEEPS = 20
_SPARE_STEPS = 200_000
_TIMES_THE_SOLUTION = 10
_STEPS_OF_AN_ENDLESS_RUN = 3_000_000
_MOST_READ_TOGETHER = 64
# An observer keeps as many values as the expected output could hold.
_ROOM_FOR_ANY_ANSWER = ("?" * KEPT_CHARACTERS,)

_TOO_LONG = Message("solution.too-long", "The output is longer than {most:,} characters.", most=KEPT_CHARACTERS)
_UNREADABLE = Message(
    "solution.unreadable", "The tests' answers cannot be found in what the solution shows, in one way for all."
).advising("Have it say only its answer.")


@dataclass(frozen=True, slots=True)
class _UnsavedPoint(Point):
    lines: tuple[str, ...] = ()
    expected: tuple[str, ...] = ()
    solution_steps: int = 0

    def read_input(self) -> list[str]:
        return list(self.lines)

    def read_expected(self) -> list[str]:
        return list(self.expected)


def _point(number: int, trial: InputTrial) -> _UnsavedPoint:
    given, expected = trial.input.strip("\n"), trial.expected.rstrip().lstrip("\n")
    return _UnsavedPoint(
        number,
        str(number),
        lines=tuple(given.split("\n") if given.strip() else ()),
        expected=tuple(map(str.rstrip, expected.split("\n")) if expected else ()),
        solution_steps=trial.steps,
    )


class _Endless(Exception):
    def __init__(self, result: Result) -> None:
        self.result = result


def serve_trials(readings_address: str) -> NoReturn:
    parent = Parent(readings_address)
    parent.readings.values[Meter.PID] = os.getpid()
    sys.stdout = sys.stderr
    briefing = parent.receive()
    for projects in count(1):
        subject = _Subject(briefing.project_content, parent)
        while not isinstance(request := parent.receive(), Briefing):
            parent.send(subject.reply_to(request))
        briefing = request
        if not projects % _PROJECTS_BETWEEN_SWEEPS:
            gc.unfreeze()
    raise AssertionError


class _Subject:
    """One project under trial. All of its requests are about one problem."""

    def __init__(self, content: bytes, parent: Parent) -> None:
        self._content, self._stopwatch = content, Stopwatch(parent.readings)
        self._grade = KINDS[IO].grader(content, parent)
        self._job: Job | None = None
        self._tracer: InputTracer | None = None
        self._anchor_replies: dict[tuple[Point, Plan], Reply] = {}

    def reply_to(self, request: TrialRequest) -> Reply:
        done = verdicts.ACCEPTED.on(request.point)
        try:
            return TrialReply(done, findings=list(self._findings(request)))
        except JudgeError as error:
            return TrialReply(done, refusal=error.message)
        except Exception as error:
            traceback.print_exc()
            return Reply(verdicts.own_fault(error).on(request.point))

    def _findings(self, request: TrialRequest) -> Iterator[Any]:
        match request:
            case protocol.PlayRequest():
                tracer = GameTracer(self._content, request.settings)
                for recorded in request.trials:
                    self._stopwatch.start()
                    yield tracer.play(recorded)
                    self._stopwatch.stop()
            case protocol.TraceRequest():
                yield from self._traced(request)
            case protocol.SolveRequest():
                yield from self._solved(request)
            case protocol.JudgeRequest():
                yield from self._judged(request)

    def _job_for(self, request: TrialRequest) -> Job:
        if self._job is None:
            options = Options(Path("project"), request.folder, trace_full_memory=request.settings.count_saved)
            problem = PreparedProblem(options, request.folder, request.problem, (_point(1, InputTrial("")),))
            job = make_job(
                problem,
                self._content,
                "project",
                parse_project(self._content, "project"),
                corrections=request.corrections,
            )
            self._job = replace(job, seeks_near_misses=False)
        return self._job

    def _plan(self, request: TrialRequest) -> Plan:
        """With the handling that suits the anchors."""
        job = self._job_for(request)
        if job.plan.handling and request.anchors and (reading := self._results(request, [], False)[0].reading):
            return replace(job.plan, handling=reading.handling)
        return job.plan

    def _traced(self, request: protocol.TraceRequest) -> Iterator[protocol.Footprint]:
        self._tracer, effort = self._tracer or InputTracer(self._job_for(request), self._plan(request)), 0
        for trial in request.trials:
            self._stopwatch.start()
            footprint = self._tracer.trace(_point(0, trial).read_input(), request.most_steps)
            self._stopwatch.stop()
            yield footprint
            if (effort := effort + effort_of(trial.input, 4 * footprint.steps)) > request.most_effort:
                return

    def _solved(self, request: protocol.SolveRequest) -> list[Solved]:
        job, plan, effort = self._job_for(request), self._plan(request), 0
        settings = replace(job.problem.run_settings(None, plan), check=CheckSettings())
        anchors = request.anchors if plan.handling else ()
        points = [_point(0, trial) for trial in (*anchors, *request.trials)]
        solved, runs = [], []
        for number, point in enumerate(points):
            open_ended = replace(point, expected=_ROOM_FOR_ANY_ANSWER if plan.handling else ())
            reply = self._grade(IoRequest(open_ended, replace(settings, steps=self._most_steps(request, point))))
            solved.append(self._outcome(request, reply))
            runs.append(reply.observation or NOTHING_SEEN)
            if number >= len(anchors):
                effort += effort_of("\n" * len(point.lines), reply.result.busy_steps)
                if effort > request.most_effort or (solved[-1].failure and not request.goes_on):
                    break
        if plan.handling and runs:
            flow = DataFlow(job.project, started_scripts(job.project, plan.start))
            inputs = [point.read_input() for point in points[: len(runs)]]
            known = [point.read_expected() for point in points[: len(anchors)]]
            if (texts := bare_answers(flow, request.problem.check, inputs, known, runs)) is None:
                raise JudgeError(_UNREADABLE)
            solved = [each._replace(text=text) for each, text in zip(solved, texts, strict=True)]
        return solved[len(anchors) :]

    def _outcome(self, request: TrialRequest, reply: Reply) -> Solved:
        result, failure = reply.result, ""
        may_be_cut_off = not request.problem.must_finish and result.status is Status.TLE
        if result.status not in (Status.AC, Status.WA) and not may_be_cut_off:
            failure = result.details
        elif result.output_cut:
            failure = _TOO_LONG
        return Solved("\n".join(map(str.rstrip, result.output)), failure, result.busy_steps)

    def _judged(self, request: protocol.JudgeRequest) -> Iterator[Judged]:
        is_read_together = self._job_for(request).plan.handling is not None
        points = [_point(number, trial) for number, trial in enumerate(request.trials, 1)]
        done = failures = effort = 0
        while done < len(points) and failures < request.enough and effort <= request.most_effort:
            together = min(max(done, request.enough), _MOST_READ_TOGETHER) if is_read_together else 1
            costs = accumulate(trial.effort for trial in request.trials[done : done + together])
            affordable = sum(effort + cost <= request.most_effort for cost in costs)
            batch = points[done : done + max(affordable, 1)]
            try:
                results = self._results(request, batch, request.is_planted)[-len(batch) :]
            except _Endless as endless:
                yield from [Judged(0, None)] * (endless.result.id - 1 - done)
                yield Judged(SECOND, endless.result)
                return
            for point, result in zip(batch, results, strict=True):
                cost = effort_of("\n" * len(point.lines), result.busy_steps)
                cost = max(cost, SECOND) if result.status is Status.TLE else cost
                has_failed = result.status is not Status.AC
                # The judge has no use for a planted fault's output, which may be long.
                shown = Result(result.id, "", result.status, "") if request.is_planted else result
                yield Judged(cost, shown if has_failed else None, result.busy_steps)
                done, failures, effort = done + 1, failures + has_failed, effort + cost

    def _results(self, request: TrialRequest, points: Sequence[Point], is_planted: bool) -> list[Result]:
        job = self._job_for(request)
        anchors = [_point(0, trial) for trial in request.anchors] if job.plan.handling else []

        def ask(asked: Request) -> Reply:
            key = asked.point, asked.settings.plan
            if key in self._anchor_replies:
                return self._anchor_replies[key]
            steps = self._most_steps(request, asked.point, is_planted)
            reply = self._grade(replace(asked, settings=replace(asked.settings, steps=steps)))
            if not asked.point.id:
                self._anchor_replies[key] = reply
            elif is_planted and request.problem.must_finish and reply.result.status in (Status.TLE, Status.MLE):
                raise _Endless(reply.result)
            return reply

        return [each for each in KINDS[IO].grade(job, [*anchors, *points], ask) if isinstance(each, Result)]

    @staticmethod
    def _most_steps(request: TrialRequest, point: Point, is_planted: bool = False) -> int | None:
        limits = [request.problem.steps, None if request.problem.must_finish else _STEPS_OF_AN_ENDLESS_RUN]
        if is_planted and isinstance(point, _UnsavedPoint):
            limits.append(_SPARE_STEPS + _TIMES_THE_SOLUTION * point.solution_steps)
        return min(filter(None, limits), default=None)
