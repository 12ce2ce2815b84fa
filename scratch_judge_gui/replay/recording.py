"""A recorded run: stretches of events, each starting from a snapshot, and a few indexes over the whole."""

from __future__ import annotations

import marshal
import zlib
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field

from scratch_judge_gui.replay import events
from scratch_judge_gui.replay.events import Event

DEFAULT_BUDGET = 100 * 1024 * 1024

Place = tuple[bool, int, int]  # whether it is a list, its owner, and its index there


@dataclass(slots=True, eq=False)
class Stretch:
    """The steps after `first`, up to `last`. While it is open its events are in `log`; then they are packed with the
    snapshot; and if memory runs short they are dropped. `sites` and `places` say what a search can find in it."""

    first: int
    last: int
    snapshot: bytes = b""
    log: list[Event] | None = None
    packed: bytes | None = None
    sites: frozenset[int] | None = None
    places: frozenset[Place] | None = None

    def seal(self) -> None:
        log = self.log or []
        self.sites = frozenset([event for event in log if event.__class__ is int])
        writes = {
            event[:3] for event in log if event.__class__ is tuple and events.SET <= event[0] <= events.LAST_WRITE
        }
        self.places = frozenset((kind != events.SET, owner, index) for kind, owner, index in writes)
        self.packed = zlib.compress(marshal.dumps((self.snapshot, log)), 1)
        self.snapshot, self.log = b"", None


@dataclass(eq=False)
class Recording:
    """`record_again` gives a new recording of the same run that has the given position's stretch."""

    budget: int = DEFAULT_BUDGET
    record_again: Callable[[int], Recording] | None = None
    focus: int | None = None
    stretches: list[Stretch] = field(default_factory=list)
    frame_ends: array[int] = field(default_factory=lambda: array("q"))
    _held: int = 0
    _opened: tuple[Stretch, bytes, list[Event]] | None = None

    @property
    def length(self) -> int:
        return self.stretches[-1].last

    def index_of(self, position: int) -> int:
        """Of the stretch that leads to the position."""
        return min(bisect_left(self.stretches, position, key=lambda stretch: stretch.last), len(self.stretches) - 1)

    def frames_done(self, position: int) -> int:
        return bisect_right(self.frame_ends, position)

    def is_frame_end(self, position: int) -> bool:
        done = self.frames_done(position)
        return done > 0 and self.frame_ends[done - 1] == position

    def seal_last(self) -> None:
        self.stretches[-1].seal()
        self._held += len(self.stretches[-1].packed or b"")
        self._drop_to_budget(self.length if self.focus is None else self.focus)

    def open(self, stretch: Stretch) -> tuple[bytes, list[Event]]:
        """Its snapshot and its events."""
        if stretch.log is not None:
            return stretch.snapshot, stretch.log
        if self._opened is None or self._opened[0] is not stretch:
            packed = stretch.packed or self._restore(stretch)
            snapshot, log = marshal.loads(zlib.decompress(packed))
            self._opened = stretch, snapshot, log
        return self._opened[1:]

    def _restore(self, wanted: Stretch) -> bytes:
        assert self.record_again is not None
        for stretch in self.stretches:
            stretch.packed = None
        self._held = 0
        for stretch, fresh in zip(self.stretches, self.record_again(wanted.last).stretches, strict=False):
            if stretch.log is None and fresh.packed and fresh.last == stretch.last:
                stretch.packed = fresh.packed
                self._held += len(fresh.packed)
        assert wanted.packed is not None
        return wanted.packed

    def _drop_to_budget(self, focus: int) -> None:
        """Keeps what is nearest to the focus."""
        if self._held <= self.budget:
            return
        held = [stretch for stretch in self.stretches if stretch.packed]
        held.sort(key=lambda stretch: max(stretch.first + 1 - focus, focus - stretch.last))
        while self._held > self.budget and len(held) > 1:
            stretch = held.pop()
            self._held -= len(stretch.packed or b"")
            stretch.packed = None
