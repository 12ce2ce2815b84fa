"""Catches what a project does at the moment it does it. It only looks, so the run is the same with any listeners."""

from collections.abc import Callable
from typing import Any, cast

from scratch_judge_gui.engine import Machine, Slot
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.engine.questions import Question
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.threads import Thread
from scratch_judge_gui.engine.values import to_text
from scratch_judge_gui.project import Value
from scratch_judge_gui.testing.names import CastMachine
from scratch_judge_gui.testing.touches import Overheard, TouchWatch

Changed = Callable[[Value, Value], None]


class _Variables(list[Value]):
    """Becomes `_WatchedVariables` when there is a listener. Compiled scripts hold on to this very object."""

    listeners: dict[int, list[Changed]]


class _WatchedVariables(_Variables):
    def __setitem__(self, index: Any, value: Any) -> None:
        old = self[index]
        list.__setitem__(self, index, value)
        if index in self.listeners and to_text(old) != to_text(value):
            for listener in self.listeners[index][:]:
                listener(value, old)


class ObservedMachine(CastMachine):
    on_broadcast: Callable[[str], None] | None = None

    def start_hats(self, opcode: str, choice: str = "", only: Target | None = None) -> list[Thread]:
        if self.on_broadcast and opcode == "event_whenbroadcastreceived":
            self.on_broadcast(choice)
        return super().start_hats(opcode, choice, only)


class Observer:
    """The machine's probes. `position` counts as the debugger's recorder does, so a log fits its timeline.

    `ran` has the sites of the latest frame, and `last_run` the frame in which each site last ran.
    """

    def __init__(self) -> None:
        self._earlier = 0
        self._trail: list[int] = []
        # Built-in methods, since these run for every block.
        self.step: Callable[[int], None] = self._trail.append
        self.poll: Callable[[int], object] = int
        self.on_question: Callable[[Question], None] = lambda question: None
        self._question: Question | None = None
        self._variable_listeners: dict[int, dict[int, list[Changed]]] = {}
        self._touch_watches: list[TouchWatch] = []
        self._touchable: set[int] = set()
        self._turning_points: frozenset[int] = frozenset()
        self._moved: set[Target] = set()
        self._machine: Machine
        self.setting_up = False
        self.ran: set[int] = set()
        self.last_run: dict[int | None, int] = {}
        self.on_act: Callable[[Target], None] | None = None

    @property
    def position(self) -> int:
        return self._earlier + len(self._trail)

    def watch_variable(self, machine: Machine, slot: Slot, listener: Changed) -> None:
        self._variable_listeners[slot.sprite].setdefault(slot.index, []).append(listener)
        for target in machine.families[slot.sprite]:
            target.variables.__class__ = _WatchedVariables

    def watch_touch(self, machine: Machine, watch: TouchWatch, turning_points: frozenset[int]) -> None:
        if not self._touch_watches:
            self._machine, self._turning_points = machine, turning_points
            self.step = self._step_among_touches
            machine.pixels = cast(Pixels, Overheard(machine.pixels, self._sensed))
        self._touch_watches.append(watch)
        self._touchable |= watch.sprites

    def end_frame(self, machine: Machine) -> None:
        self._earlier = self.position + 1
        self.ran = set(self._trail)
        self.last_run.update(dict.fromkeys(self.ran, machine.frames))
        self._trail.clear()
        self._moved.clear()
        self._notice_question(machine)
        for watch in self._touch_watches[:]:
            watch.end_frame()

    def adopt(self, target: Target) -> None:
        listeners = self._variable_listeners.setdefault(target.data.index, {})
        target.variables = variables = (_WatchedVariables if listeners else _Variables)(target.variables)
        variables.listeners = listeners

    def acted(self, target: Target) -> None:
        if self.on_act:
            self.on_act(target)
        if target.data.index in self._touchable:
            self._moved.add(target)
        self._notice_question(target.machine)

    def enter(self, site: int, *arguments: Value) -> None:
        pass

    def leave(self) -> None:
        pass

    def _notice_question(self, machine: Machine) -> None:
        if (question := machine.questions.open) is not self._question:
            self._question = question
            if question:
                self.on_question(question)

    def _step_among_touches(self, site: int) -> None:
        # While the green flag's scripts put sprites in place, the others still lie where the project was saved.
        if self._moved and site in self._turning_points and not self.setting_up:
            thread = self._machine.scheduler.current
            if thread and thread.target in self._moved:
                self._moved.remove(thread.target)
                if thread.target in self._machine.families[thread.target.data.index]:
                    for watch in self._touch_watches[:]:
                        watch.look_at(thread.target)
        self._trail.append(site)

    def _sensed(self, target: Target, other: Target) -> None:
        for watch in self._touch_watches[:]:
            if watch.sprites == {target.data.index, other.data.index}:
                watch.look_at(target)
