"""Finds the block at fault in a debugger's worker, where a runaway project can do no harm."""

from collections.abc import Callable
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from time import monotonic

from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.replay import Fault
from scratch_judge_gui.replay.remote.client import News, RemoteReplay
from scratch_judge_gui.replay.remote.messages import Failure, Moment, OpenPoint, OpenTest

_MOST_SECONDS = 60.0
_LOOK_EVERY_SECONDS = 0.1


def find_fault(job: Job, point: Point, result: Result, is_cancelled: Callable[[], bool]) -> Fault | None:
    """None if the run cannot be retraced in time. The page then does without."""
    content, rules = job.project_content, job.rules
    opening = OpenTest(content, rules, result) if point.is_behaviour else OpenPoint(content, rules, point, result)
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
