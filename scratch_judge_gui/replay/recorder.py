"""The probes of a debug run: they write its log, note where it spends its steps, and close a stretch now and then."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable
from typing import Any

from scratch_judge_gui.engine import Machine, Program, Slot
from scratch_judge_gui.engine.probes import Site
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.threads import Thread
from scratch_judge_gui.project import Value
from scratch_judge_gui.replay import events
from scratch_judge_gui.replay.events import Event
from scratch_judge_gui.replay.recording import Recording, Stretch
from scratch_judge_gui.replay.scenery import Scenery
from scratch_judge_gui.replay.state import Call, Owner, State
from scratch_judge_gui.replay.watched import EventLog, InputItems, Items, OutputItems, Variables

_CALLS_AT_EACH_END = 20


class Profile:
    """`counts` has how often each site ran. The loops and recursive calls around the running block are sampled."""

    def __init__(self, sites: list[Site]) -> None:
        self._sites = sites
        self.counts = [0] * len(sites)
        self._weights: Counter[int] = Counter()
        self._depths: dict[int, int] = {}
        self._recursive: set[int] = set()
        self._total = 0

    def sample(self, calls: list[Call], site: int, steps: int) -> None:
        if len(calls) > 2 * _CALLS_AT_EACH_END:
            calls = calls[:_CALLS_AT_EACH_END] + calls[-_CALLS_AT_EACH_END:]
        around: list[int] = []
        entered = set()
        for call, definition, _ in calls:
            if call is not None:
                around += self._sites[call].loops
                if definition in entered:
                    around.append(call)
                    self._recursive.add(call)
            entered.add(definition)
        weight = steps * max(1, self._sites[site].cost)
        self._total += weight
        for depth, holder in enumerate(dict.fromkeys([*around, *self._sites[site].loops])):
            self._weights[holder] += weight
            self._depths[holder] = max(depth, self._depths.get(holder, 0))

    def busiest(self, prefer_recursion: bool = False) -> int | None:
        """The innermost loop or recursive call that holds most of the run, or else the one that holds the most."""
        if major := [site for site, weight in self._weights.items() if 2 * weight > self._total]:
            return max(major, key=lambda site: (prefer_recursion and site in self._recursive, self._depths[site]))
        return max(self._weights, key=lambda site: (self._weights[site], self._depths[site]), default=None)


_LEAST_EVENTS = 30_000
_LEAST_BULK = 8_000_000
_MOST_LOOSE_MARKS = 300
_LONGEST_GAP = 256

FlattenPen = Callable[[bytes | None, list[tuple[Any, ...]]], bytes]


class Recorder:
    """`upkeep` is called every few hundred steps, and may raise to end the run. `flatten` draws marks onto a packed
    pen layer. `logged` is the state after all events so far; its data is the machine's own."""

    def __init__(
        self,
        program: Program,
        recording: Recording,
        flatten: FlattenPen,
        input_list: Slot | None = None,
        output_list: Slot | None = None,
    ) -> None:
        self._recording = recording
        self._flatten = flatten
        self._input_list = input_list
        self._output_list = output_list
        self.upkeep: Callable[[], None] = lambda: None
        self._log = EventLog()
        self.logged = State()
        self._scenery = Scenery(self.logged, self._note)
        self.profile = Profile(program.sites)
        self._counts = self.profile.counts
        self._machine: Machine
        self._thread: Thread | None = None
        self._in_frame = False
        self._owner_count = 0
        self._most_events, self._most_bulk, self._marks = _LEAST_EVENTS, _LEAST_BULK, 0
        self._gap = self._until_sample = 1
        self._sampled = 0
        self.position = 0
        self.input_progress: list[tuple[int, int]] = []
        self.output_writes = array("q")

    def begin(self, machine: Machine) -> None:
        """Position 0 is the machine as it is now."""
        self._machine = machine
        self._scenery.everything(machine)
        self._open_stretch()

    def end_frame(self) -> None:
        self._pause()
        self._scenery.everything(self._machine)
        self._close_stretch_if_full()
        self._note((events.FRAME, self._machine.frames, self._machine.clock.tick))
        self.position += 1
        self._recording.frame_ends.append(self.position)
        self._in_frame = False
        self.publish()

    def publish(self) -> None:
        """Makes all steps so far part of the recording."""
        self._recording.stretches[-1].last = self.position

    def pen_mark(self, mark: tuple[Any, ...]) -> None:
        """An empty mark erases all."""
        self._note((events.PEN, mark))
        self._marks += 1

    def adopt(self, target: Target) -> None:
        owner = self._scenery.owners[target] = self._owner_count
        self._owner_count += 1
        if target.is_clone:
            self._log.events.append((events.BORN, owner, target.data.index, target.variables, target.lists))
            self._log.bulk += 8 * sum(map(len, target.lists))
        target.variables = Variables(target.variables, self._log, owner)
        target.lists = [self._watch(items, owner, index) for index, items in enumerate(target.lists)]
        self.logged.owners[owner] = Owner(target.data.index, target.variables, target.lists)

    def step(self, site: int) -> None:
        if self._machine.scheduler.current is not self._thread:
            self._switch()
        self._until_sample -= 1
        if not self._until_sample or self._log.bulk > self._most_bulk:
            self._sample(site)
            self._close_stretch_if_full()
        self._log.events.append(site)
        self._counts[site] += 1
        self.logged.site = site
        self.position += 1

    def poll(self, site: int) -> None:
        if self._machine.scheduler.current is not self._thread:
            self._switch(quietly=True)
        self._until_sample -= 1
        if not self._until_sample:
            self._sample(site)

    def acted(self, target: Target) -> None:
        if self._machine.scheduler.current is not self._thread:
            self._switch(quietly=True)
        if self._machine.scheduler.threads:
            self._scenery.after_block(self._machine, target)
        else:
            self._scenery.everything(self._machine)

    def enter(self, site: int, *arguments: Value) -> None:
        self._note((events.ENTER, site, arguments))
        self._counts[site] += 1
        for argument in arguments:
            if argument.__class__ is str:
                self._log.bulk += len(argument)

    def leave(self) -> None:
        if self._machine.scheduler.current is not self._thread:
            self._switch()
        self._note((events.LEAVE,))

    def _watch(self, items: list[Value], owner: int, index: int) -> list[Value]:
        if (owner, index) == self._output_list:
            written = OutputItems(items, self._log, owner, index)
            written.on_write = lambda: self.output_writes.append(self.position)
            return written
        if (owner, index) != self._input_list:
            return Items(items, self._log, owner, index)
        watched = InputItems(items, self._log, owner, index)
        watched.on_progress = lambda lines: self.input_progress.append((self.position, lines))
        return watched

    def _note(self, event: Event) -> None:
        self._log.events.append(event)
        self.logged.apply(event)

    def _pause(self) -> None:
        log = self._log.events
        if not log or log[-1] != (events.PAUSE,):
            log.append((events.PAUSE,))
        self._thread = None

    def _switch(self, quietly: bool = False) -> None:
        """A script that only waits is not switched to in the log, but what it changes is no longer the last step's."""
        self._pause()
        if quietly:
            return
        if not self._in_frame:
            self._in_frame = True
            self._scenery.everything(self._machine)
        self._scenery.scripts(self._machine)
        self._thread = self._machine.scheduler.current
        assert self._thread is not None
        self._note((events.SWITCH, *self._scenery.describe(self._thread)))

    def _sample(self, site: int) -> None:
        thread = self._machine.scheduler.current
        script = self.logged.scripts.get(self._scenery.describe(thread)[0]) if thread else None
        steps = self._gap - self._until_sample
        self.profile.sample(script.calls if script else [], site, steps)
        self._sampled += steps
        # An uneven gap, so that it never keeps time with a loop.
        self._gap = self._until_sample = 1 + self._sampled * 7919 % 1009 % min(_LONGEST_GAP, 1 + self._sampled // 100)
        self.upkeep()

    def _close_stretch_if_full(self) -> None:
        log = self._log
        is_full = len(log.events) > self._most_events or log.bulk > self._most_bulk or self._marks > _MOST_LOOSE_MARKS
        if is_full and self.position > self._recording.stretches[-1].first:
            self.publish()
            self._recording.seal_last()
            self._open_stretch()

    def _open_stretch(self) -> None:
        logged = self.logged
        if len(logged.pen) > _MOST_LOOSE_MARKS:
            logged.pen_base, logged.pen = self._flatten(logged.pen_base, logged.pen), []
        snapshot = logged.pack()
        # A stretch is at least as large as its snapshot, so snapshots never take most of the time or the memory.
        self._most_events = max(_LEAST_EVENTS, logged.size)
        self._most_bulk = max(_LEAST_BULK, 2 * len(snapshot))
        self._log.events, self._log.bulk, self._marks = [], 0, 0
        self._recording.stretches.append(Stretch(self.position, self.position, snapshot, self._log.events))
