"""What a project's costumes may cost to read and draw.

Costs are estimated from a costume's content, in CPU seconds of an ordinary computer, and before the work is done.
So the same costumes are refused on every computer, and no library has to be interrupted.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager

COSTUME_SECONDS = 3.0
COSTUME_BYTES = 256 * 1024 * 1024
PROJECT_SECONDS = 10.0


class TooCostly(ValueError):
    """A costume would take more time or memory than it may."""


class BudgetSpent(TooCostly):
    """The project's other costumes have left too little for this one."""


class Budget:
    def __init__(self) -> None:
        self._left = PROJECT_SECONDS
        self._paid: set[Hashable] = set()

    def pay(self, work: Hashable, seconds: float) -> None:
        """Work that is done again is not paid for again."""
        if work in self._paid:
            return
        if not seconds <= COSTUME_SECONDS:
            raise TooCostly
        if seconds > self._left:
            raise BudgetSpent
        self._left -= seconds
        self._paid.add(work)

    @contextmanager
    def afresh(self) -> Iterator[None]:
        """For a picture, which has a budget of its own: looking at a run must not use up that of the run."""
        left, self._left = self._left, PROJECT_SECONDS
        try:
            yield
        finally:
            self._left = left
