"""One run of a project under a test."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

from scratch_judge_gui.engine import Machine, MemoryLimit, compile_project
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.engine.probes import Probes
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.project import Project
from scratch_judge_gui.stage import Artwork, Stage
from scratch_judge_gui.testing.input_driver import InputDriver
from scratch_judge_gui.testing.observer import ObservedMachine, Observer
from scratch_judge_gui.testing.record import Action
from scratch_judge_gui.testing.touches import turning_points


class CompiledGame:
    """A project made ready once, for any number of plays."""

    def __init__(self, project: Project, memory: MemoryLimit | None = None) -> None:
        self.program = compile_project(project, probes=True)
        self.memory = memory
        self.artwork = Artwork(project)

    @cached_property
    def turning_points(self) -> frozenset[int]:
        return turning_points(self.program)

    def pixels(self, machine: Machine) -> Pixels:
        return Stage(self.artwork, machine)


class Play:
    """`listeners` has the calls to make for "said", "asked", "broadcast", "stopped" and "frame"."""

    def __init__(self, game: CompiledGame, turbo: bool = False) -> None:
        self.game = game
        self.turbo = turbo
        self.actions: list[Action] = []
        self.listeners: dict[str, list[Callable[..., None]]] = {}
        self.observer = Observer()
        self.machine = ObservedMachine(
            game.program,
            turbo=turbo,
            memory=game.memory,
            on_speech=lambda speech: self._tell("said", speech.sprite, speech.text),
            pixels=game.pixels,
            probes=cast(Probes, self.observer),
        )
        self.machine.on_broadcast = lambda message: self._tell("broadcast", from_units(message))
        self.observer.on_question = lambda question: self._tell("asked", from_units(question.text))
        self.machine.memory.begin()
        self._driver = InputDriver(self.machine)
        self._running = False

    def order(self, *actions: Action) -> None:
        self.actions += actions
        for action in actions:
            self._driver.add(action)

    def step(self) -> None:
        """Plays one frame."""
        machine = self.machine
        machine.step_frame(self._act)
        self.observer.end_frame(machine)
        was_running, self._running = self._running, machine.scheduler.running
        self._tell("frame")
        if was_running and not self._running:
            self._tell("stopped")

    def _act(self) -> None:
        self._driver.act()
        self.observer.setting_up = self._driver.flag_frame == self.machine.frames
        self._running |= self.observer.setting_up or self.machine.scheduler.running

    def _tell(self, event: str, *details: Any) -> None:
        for listener in tuple(self.listeners.get(event, ())):
            listener(*details)
