"""Finds the block at fault in a debugger's worker, where a runaway project can do no harm."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from queue import Empty, SimpleQueue
from time import monotonic

from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.problem.problem import BEHAVIOUR
from scratch_judge_gui.replay import Fault
from scratch_judge_gui.replay.remote.client import News, RemoteReplay
from scratch_judge_gui.replay.remote.protocol import Failure, Moment, OpenPoint, OpenTest

_MOST_SECONDS = 60.0
_LOOK_EVERY_SECONDS = 0.1
# Retracing is many times slower than judging, and a class has many runs that are too slow. These take about a second.
_MOST_STEPS_OF_A_SLOW_RUN = 2_000_000


def is_cut_short(point: Point, result: Result) -> bool:
    """Whether only the first part of the run is retraced."""
    return result.status is Status.TLE and point.kind != BEHAVIOUR and result.steps > _MOST_STEPS_OF_A_SLOW_RUN


def find_fault(job: Job, point: Point, result: Result, is_cancelled: Callable[[], bool]) -> Fault | None:
    """None if the run cannot be retraced in time. The page then does without."""
    if is_cut_short(point, result):
        result = replace(result, steps=_MOST_STEPS_OF_A_SLOW_RUN, killed=False)
    content, rules = job.project_content, job.run_settings(point)
    opening = OpenTest(content, rules, result) if point.kind == BEHAVIOUR else OpenPoint(content, rules, point, result)
    news: SimpleQueue[News] = SimpleQueue()
    deadline = monotonic() + _MOST_SECONDS
    with closing(RemoteReplay(opening, news.put)):
        while monotonic() < deadline and not is_cancelled():
            with suppress(Empty):
                match news.get(timeout=_LOOK_EVERY_SECONDS):
                    case Moment(overview=overview):
                        return overview.fault if overview else None
                    case Failure():
                        break
    return None
