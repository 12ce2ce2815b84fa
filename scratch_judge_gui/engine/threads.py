"""A running script, and what its generator may yield."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from scratch_judge_gui.engine.compiler.ir import HatScript
    from scratch_judge_gui.engine.target import Target

# A script's generator yields one of these numbers, or the generator of a custom block to run in its place.
FRAME_LOST = -4  # the frame ends here, even for the scripts that have not had their turn
RETURNED = -3
PARKED = -2  # until something wakes it
NEXT_FRAME = -1
BUSY = 0  # next round; this turn has changed something
POLL = 1  # next round, to look again; it will find the same until something changes
FIRST_LOOP = 2  # next round; each loop yields a number of its own from here up

Routine: TypeAlias = Iterator[Any]
Waiting: TypeAlias = Iterator[int]

NOT_STARTED: Routine = iter(())
_NO_CALLERS: list[Routine] = []  # shared, and swapped for a list of its own before any is added


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    """A compiled script under a hat. `condition` is set for hats that are tried in every frame."""

    hat: str
    choice: str
    start: Callable[[Target], Routine | None]
    condition: Callable[[Target], bool] | None
    block_id: str
    script: HatScript


class Thread:
    """`signal` is what it last yielded. `listed` holds while it is among the scheduler's threads, even if done.

    `wait_cost` is what each POLL costs, if nothing but a new frame or another script's end can finish the wait.
    `wakes_at` is the millisecond at which its latest `wait` block ends, and `awaited` are the scripts that its
    latest `broadcast and wait` started.
    """

    __slots__ = (
        "awaited",
        "callers",
        "done",
        "entry",
        "listed",
        "routine",
        "signal",
        "target",
        "wait_cost",
        "wakes_at",
    )

    def __init__(self, target: Target, entry: Entry) -> None:
        self.target = target
        self.entry = entry
        self.routine = NOT_STARTED
        self.callers = _NO_CALLERS
        self.signal = BUSY
        self.done = False
        self.listed = True
        self.wait_cost = 0
        self.wakes_at = 0.0
        self.awaited: Sequence[Thread] = ()
