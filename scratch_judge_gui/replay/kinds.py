"""Which replay shows each kind of point. A kind with no entry in `REPLAYS` has no run to step through."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.problem import BEHAVIOUR, IO
from scratch_judge_gui.replay.behaviour import BehaviourReplay
from scratch_judge_gui.replay.point import PointReplay
from scratch_judge_gui.replay.replay import Replay

# The native tier runs some 300 million steps of an endless loop in a second, which would take minutes to record.
MOST_STEPS_SHOWN = 12_000_000


class ReplayKind(NamedTuple):
    """With `has_lines`, the run has input and expected output, and its result's `steps` say where it ends."""

    record: Callable[[bytes, RunSettings, Point, Result, Callable[[float], None]], Replay]
    has_lines: bool = False


REPLAYS = {IO: ReplayKind(PointReplay, has_lines=True), BEHAVIOUR: ReplayKind(BehaviourReplay)}


def can_replay(point: Point) -> bool:
    return point.kind in REPLAYS


def has_lines(point: Point) -> bool:
    return can_replay(point) and REPLAYS[point.kind].has_lines


@dataclass(frozen=True, slots=True)
class OpenPoint:
    """All that it takes to run a judged point once more, here or in a worker."""

    project_content: bytes
    settings: RunSettings
    point: Point
    result: Result

    @classmethod
    def of(cls, job: Job, point: Point, result: Result) -> Self:
        return cls(job.project_content, job.run_settings(point), point, result)

    @property
    def never_ended(self) -> bool:
        return has_lines(self.point) and (self.result.status is Status.TLE or self.result.unfinished)

    def cut_short(self, steps: int) -> Self:
        """The first steps of a run that never ended, since all of it takes many times its time limit to retrace.

        Any other run, and one that is no longer than that, comes back as it is.
        """
        if self.never_ended and 0 < steps < self.result.steps:
            return replace(self, result=replace(self.result, steps=steps, killed=False))
        return self

    def to_step_through(self) -> tuple[Self, str]:
        """As much of the run as is worth waiting for, and a remark if that is not all."""
        if (shown := self.cut_short(MOST_STEPS_SHOWN)) is self:
            return self, ""
        return shown, Message(
            "replay.beginning",
            "Only the first {shown:,} of its {steps:,} steps are shown.",
            shown=shown.result.steps,
            steps=self.result.steps,
        )

    def record(self, on_progress: Callable[[float], None]) -> Replay:
        if not can_replay(self.point):
            raise JudgeError(Message("replay.none", "This kind of test has no run to step through."))
        return REPLAYS[self.point.kind].record(
            self.project_content, self.settings, self.point, self.result, on_progress
        )
