"""Notices what has changed on the stage and among the scripts, by comparing the machine with what was last logged."""

from collections.abc import Callable

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.bubbles import Bubble
from scratch_judge_gui.engine.monitors import reporter_readouts
from scratch_judge_gui.engine.scene import look_of
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.engine.threads import Thread
from scratch_judge_gui.replay import events
from scratch_judge_gui.replay.events import Event
from scratch_judge_gui.replay.state import State


class Scenery:
    """`note` logs an event and applies it to `logged`."""

    def __init__(self, logged: State, note: Callable[[Event], None]) -> None:
        self._logged = logged
        self._note = note
        self.owners: dict[Target, int] = {}
        self._threads: dict[Thread, int] = {}
        self._thread_count = 0
        self._last_targets: list[Target] = []
        self._last_layers: list[Target | Bubble] = []
        self._last_threads: list[Thread] = []
        self._bubble_versions: dict[Target, int] = {}

    def describe(self, thread: Thread) -> tuple[int, int, str]:
        if thread not in self._threads:
            self._thread_count += 1
            self._threads[thread] = self._thread_count
        return self._threads[thread], self.owners.get(thread.target, -1), thread.entry.block_id

    def after_block(self, machine: Machine, target: Target) -> None:
        """Short of stopping everything, a block changes only its own sprite and the stage."""
        if machine.targets != self._last_targets:
            self._targets(machine)
        self._target(target)
        if machine.stage.costume != self._logged.looks[0][1]:
            self._target(machine.stage)
        self._shared(machine)

    def everything(self, machine: Machine) -> None:
        if machine.targets != self._last_targets:
            self._targets(machine)
        for target in machine.targets:
            self._target(target)
        self._shared(machine)
        monitors = machine.program.project.monitors
        readouts = tuple((monitors.index(r.monitor), r.label, r.texts[0]) for r in reporter_readouts(machine))
        if readouts != self._logged.readouts:
            self._note((events.NOTE, "readouts", readouts))

    def scripts(self, machine: Machine) -> None:
        scheduler = machine.scheduler
        if scheduler.threads != self._last_threads:
            self._last_threads = scheduler.threads[:]
            self._threads = {t: n for t, n in self._threads.items() if t.listed or t is scheduler.current}
            self._note((events.THREADS, tuple(map(self.describe, scheduler.threads))))

    def _targets(self, machine: Machine) -> None:
        alive, known = set(machine.targets), set(self._last_targets)
        for target in self._last_targets:
            if target not in alive:
                self._bubble_versions.pop(target, None)
                self._note((events.GONE, self.owners.pop(target)))
        for target in machine.targets:
            if target not in known:
                self._target(target)
        self._last_targets = machine.targets[:]

    def _target(self, target: Target) -> None:
        owner = self.owners.get(target)
        if owner is None:
            return
        if (look := tuple(look_of(target))) != self._logged.looks.get(owner):
            self._note((events.LOOK, owner, look))
        self._bubble(target, owner)

    def _bubble(self, target: Target, owner: int) -> None:
        bubble = target.bubble
        if bubble and bubble.version != self._bubble_versions.get(target):
            self._bubble_versions[target] = bubble.version
            if (bubble.kind, text := bubble.text) != self._logged.bubbles.get(owner):
                self._note((events.BUBBLE, owner, bubble.kind, text))

    def _shared(self, machine: Machine) -> None:
        logged, owners = self._logged, self.owners
        if machine.layers.drawn != self._last_layers:
            self._last_layers = machine.layers.drawn[:]
            layers = [
                owners[layer] if isinstance(layer, Target) else ~owners[layer.speaker]
                for layer in self._last_layers
                if isinstance(layer, Target) or layer.speaker in owners
            ]
            self._note((events.NOTE, "layers", tuple(layers)))
        if machine.shown_monitors != logged.shown_monitors:
            self._note((events.NOTE, "shown_monitors", frozenset(machine.shown_monitors)))
        question = None
        if asked := machine.questions.open:
            self._target(asked.asker)
            question = "" if asked.in_bubble else from_units(asked.text[:1000])
        if question != logged.question:
            self._note((events.NOTE, "question", question))
        self.scripts(machine)
