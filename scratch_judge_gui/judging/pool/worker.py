"""The program of a worker process: judge the points of one project after another, until the judge hangs up."""

import gc
import os
import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, NoReturn

import psutil

from scratch_judge_gui.engine import OutOfMemory
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.kinds.io import IoGrader
from scratch_judge_gui.judging.kinds.io_run import Programs, pieces_of
from scratch_judge_gui.judging.pool import protocol
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Plan, Point
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.stage import Artwork
from scratch_judge_gui.workers import process
from scratch_judge_gui.workers.process import report_to_launcher
from scratch_judge_gui.workers.shared_readings import Meter, SharedReadings

if TYPE_CHECKING:
    from scratch_judge_gui.judging.kinds.behaviour import BehaviourGrader

# Clearing up old programs means looking at every module too, which takes longer than a small project's points.
_PROJECTS_BETWEEN_SWEEPS = 10


def serve(gauge_address: str) -> NoReturn:
    gauge = SharedReadings(gauge_address)
    gauge.values[Meter.PID] = os.getpid()
    inbox, replies = report_to_launcher()

    def reply(result: Result) -> None:
        try:
            process.send(replies, protocol.encode_result(result))
        except OSError:
            os._exit(0)

    # What a teacher's code prints shows with the debug messages, and never fails for its letters.
    sys.stdout = sys.stderr
    order = protocol.decode_order(inbox.get())
    projects = 0
    while True:
        grader = _Grader(order, gauge, reply)
        while not isinstance(order := protocol.decode_order(inbox.get()), protocol.Briefing):
            reply(grader.judge(order))
        projects += 1
        if projects % _PROJECTS_BETWEEN_SWEEPS == 0:
            gc.unfreeze()


class _Compiled:
    def __init__(self, project_content: bytes, plan: Plan) -> None:
        self.project = parse_project(project_content)
        self.programs, self.artwork = Programs(plan, self.project), Artwork(self.project)


class _Grader:
    """For one project. A point that is judged again under other settings may come with another plan."""

    def __init__(self, briefing: protocol.Briefing, gauge: SharedReadings, reply: Callable[[Result], None]) -> None:
        self._briefing, self._gauge, self._reply = briefing, gauge, reply
        self._compiled: dict[Plan, _Compiled] = {}

    def judge(self, request: protocol.PointRequest | protocol.BehaviourRequest) -> Result:
        if isinstance(request, protocol.PointRequest):
            result = self._judge_pair(request)
        else:
            result = self._behaviour_grader.judge(request)
            self._note_warm_size()
        return result

    @cached_property
    def _behaviour_grader(self) -> "BehaviourGrader":
        from scratch_judge_gui.judging.kinds.behaviour import BehaviourGrader

        return BehaviourGrader(self._briefing.rules, self._briefing.project_content, self._gauge, self._reply)

    def _judge_pair(self, request: protocol.PointRequest) -> Result:
        point, rules = request.point, request.rules
        try:
            compiled = self._compiled.get(rules.plan) or self._compile(point, rules.plan)
            compiled.artwork.forget_poses()
            gc.collect()  # No point pays for clearing up after the one before.
            result = IoGrader(compiled.programs, compiled.artwork, request, self._gauge).judge()
            return replace(result, warnings=tuple(compiled.project.warnings))
        except OutOfMemory:
            return verdicts.OUT_OF_MEMORY.on(point, memory_bytes=rules.memory_bytes)
        except JudgeError as error:
            return verdicts.runtime_error("UnreadableFile", str(error)).on(point)
        except Exception as error:
            traceback.print_exc()
            return verdicts.own_fault(error).on(point)

    def _compile(self, point: Point, plan: Plan) -> _Compiled:
        compiled = self._compiled[plan] = _Compiled(self._briefing.project_content, plan)
        compiled.programs.for_input(pieces_of(plan, point.read_input()))
        gc.collect()
        gc.freeze()  # Later collections skip the program, however large it is.
        self._note_warm_size()
        return compiled

    def _note_warm_size(self) -> None:
        if not self._gauge.values[Meter.WARM_SIZE]:
            self._gauge.values[Meter.WARM_SIZE] = psutil.Process().memory_info().rss
