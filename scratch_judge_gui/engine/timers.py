"""Things to do after some game time."""

import heapq
import math
from collections.abc import Callable

from scratch_judge_gui.engine.clock import Clock


class Timers:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._pending: list[tuple[float, int, Callable[[], None]]] = []
        self._added = 0

    def after(self, milliseconds: float, action: Callable[[], None]) -> None:
        # As in a browser, the delay is a 32-bit integer, so a huge one wraps round and an endless one is 0.
        delay = (int(milliseconds) + 2**31) % 2**32 - 2**31 if math.isfinite(milliseconds) else 0
        self._added += 1
        heapq.heappush(self._pending, (self._clock.now() + max(delay, 0), self._added, action))

    @property
    def next_due(self) -> float:
        return self._pending[0][0] if self._pending else math.inf

    def fire(self) -> None:
        while self._pending and self._pending[0][0] <= self._clock.now():
            heapq.heappop(self._pending)[2]()
