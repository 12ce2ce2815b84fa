"""Finds a short input to show in place of a long one, as far as a class's time allows."""

import threading
from collections.abc import Collection
from contextlib import ExitStack
from time import monotonic

from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.test_making.runner import Cancelled, Runner
from scratch_judge_gui.test_making.smallest import Counterexample, smallest_for_pupil

# A child can follow so many values without help.
_SHORT_ENOUGH = 6
_SECONDS_FOR_A_CLASS = 5.0
_SECONDS_FOR_A_SEARCH = 0.3


class SmallestInputs:
    """Searches for one pupil at a time, from any thread. Any thread may `cancel`, and the last must `close`."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._runner = self._stack.enter_context(Runner())
        self._lock = threading.Lock()
        self._seconds_left = _SECONDS_FOR_A_CLASS

    def find(self, job: Job, point: Point, result: Result, secret: Collection[int]) -> Counterexample | None:
        """None unless the problem has a solution, and the point's own input is long."""
        if result.status is not Status.WA or not job.problem.settings.solution:
            return None
        if (length := len(" ".join(point.read_input()).split())) <= _SHORT_ENOUGH:
            return None
        with self._lock:
            self._seconds_left += _SECONDS_FOR_A_SEARCH
            if self._seconds_left <= 0:
                return None
            start = monotonic()
            try:
                found = smallest_for_pupil(self._runner, job, point, secret)
            except Cancelled:
                return None
            self._seconds_left -= monotonic() - start
        return found if found and len(found.input.split()) < length else None

    def cancel(self) -> None:
        self._runner.cancel()

    def close(self) -> None:
        self._stack.close()
