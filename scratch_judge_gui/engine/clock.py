"""Game time and its timers. Time is counted in steps: each block that runs takes one, which is a microsecond."""

import heapq
import math
from collections.abc import Callable

FRAMES_PER_SECOND = 30
STEPS_PER_MILLISECOND = 1000
_FRAME_WORK_MILLISECONDS = 25
WARP_MILLISECONDS = 500


class Clock:
    """Compiled scripts read and write these attributes directly.

    steps      blocks run since the machine was made
    idle_steps those of them that only waited, and were charged without being run
    ignored_draws  random numbers that waiting blocks have drawn and ignored; the dice skip them when next rolled
    frame_start  the step at which this frame began
    frame_end  the step at which this frame's time for scripts is used up
    turn_end   a loop yields once `steps` reaches this; it is 0 unless the running script is the only one
    toll_end   until this step the other scripts only wait or poll, so a loop may pay their `toll` instead of yielding
    warp_end   as `turn_end`, for "run without screen refresh"; 0 until the running script enters such a block
    woke_at    the step at which a script last came back from a question, a bubble or a sound
    solo       whether the running script is the only one, and frames may end without its yielding
    changed    whether this round of scripts has changed anything
    watched    whether this round has read the time within the frame

    `stopped_early` passes from a custom block's "stop this script" to its caller.
    """

    __slots__ = (
        "changed",
        "frame_end",
        "frame_milliseconds",
        "frame_start",
        "idle_steps",
        "ignored_draws",
        "solo",
        "steps",
        "stopped_early",
        "tick",
        "toll",
        "toll_end",
        "turn_end",
        "warp_end",
        "watched",
        "woke_at",
    )

    def __init__(self) -> None:
        self.steps = self.idle_steps = self.tick = self.frame_start = 0
        self.frame_end = self.turn_end = self.warp_end = 0
        self.toll = self.toll_end = self.ignored_draws = 0
        self.frame_milliseconds = 0
        self.woke_at = -1
        self.changed = self.watched = self.solo = self.stopped_early = False

    def now(self) -> float:
        """Milliseconds since the start."""
        return self.tick * 1000 / FRAMES_PER_SECOND + (self.steps - self.frame_start) / STEPS_PER_MILLISECOND

    def watch(self) -> int:
        """Whole milliseconds, for a block whose result depends on them."""
        self.watched = True
        return int(self.now())

    def start_work(self) -> None:
        """The timer and `wait` see the time as it is here until the next frame."""
        self.frame_milliseconds = int(self.now())
        self.frame_end = self.step_at(self.frame_milliseconds + _FRAME_WORK_MILLISECONDS)

    def start_warp(self) -> None:
        self.warp_end = self.step_at(int(self.now()) + WARP_MILLISECONDS + 1)

    def end_frame(self) -> None:
        """Moves to the next frame's start, past any that a long frame has overrun."""
        overrun = -(-(self.steps - self.frame_start) * FRAMES_PER_SECOND // (1000 * STEPS_PER_MILLISECOND))
        self.tick += overrun if overrun > 1 else 1
        self.frame_start = self.steps

    def skip_frames(self, frames: int, steps: int, draws: int) -> None:
        self.tick += frames
        self.ignored_draws += draws
        self.idle_steps += steps
        self.steps = self.frame_start = self.steps + steps

    def skip_repeats(self, cost: int, deadline: int, draws: int) -> None:
        """The last `cost` steps changed nothing, so they repeat until the deadline, or the next millisecond."""
        if self.watched:
            seen = int(self.now() - cost / STEPS_PER_MILLISECOND)
            deadline = min(deadline, self.step_at(seen + 1) - cost)
        if deadline > self.steps:
            skipped = -(-(deadline - self.steps) // cost) * cost
            self.steps += skipped
            self.idle_steps += skipped
            self.ignored_draws += skipped // cost * draws

    def wait_in_warp(self, cost: int, draws: int = 0) -> bool:
        """A waiting block holds the screen until the warp time is over. Returns whether it is."""
        if self.steps >= self.warp_end:
            return True
        self.skip_repeats(cost, self.warp_end, draws)
        return self.steps >= self.warp_end

    def step_at(self, milliseconds: int) -> int:
        frame_began = self.tick * 1000 * STEPS_PER_MILLISECOND // FRAMES_PER_SECOND
        return self.frame_start + milliseconds * STEPS_PER_MILLISECOND - frame_began


class Timers:
    """Things to do after some game time."""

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
