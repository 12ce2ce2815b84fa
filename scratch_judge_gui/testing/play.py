"""One run of a project under a test."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

from scratch_judge_gui.engine import Machine, MemoryLimit
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.engine.probes import Probes
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.project import Project
from scratch_judge_gui.stage import Artwork, Stage
from scratch_judge_gui.testing.input_driver import InputDriver, compile_game
from scratch_judge_gui.testing.observer import ObservedMachine, Observer
from scratch_judge_gui.testing.record import Action
from scratch_judge_gui.testing.scripts import ScriptMap
from scratch_judge_gui.testing.touches import turning_points
from scratch_judge_gui.testing.tracking import Tracker


class CompiledGame:
    """A project made ready once, for any number of plays."""

    def __init__(self, project: Project, memory: MemoryLimit | None = None) -> None:
        self.program = compile_game(project)
        self.memory = memory
        self.artwork = Artwork(project)

    @cached_property
    def turning_points(self) -> frozenset[int]:
        return turning_points(self.program)

    @cached_property
    def scripts(self) -> ScriptMap:
        return ScriptMap(self.program)

    @property
    def plain(self) -> "CompiledGame":
        """The game for a play that must leave no trace in this one."""
        return self

    def pixels(self, machine: Machine) -> Pixels:
        return Stage(self.artwork, machine)


class Play:
    """`listeners` has the calls to make for "said", "asked", "broadcast", "stopped" and "frame".

    `stopped_by` is the site of the "stop all" that has ended the game, at `stopped_at` seconds.
    """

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
        self.machine.is_used = lambda slot: game.scripts.is_used(slot)
        self.tracker = Tracker(self.machine)
        self.before_frame: Callable[[], None] = lambda: None
        self.stopped_by: int | None = None
        self.stopped_at = 0.0

    @property
    def was_flagged(self) -> bool:
        return self._driver.flag_frame >= 0

    @property
    def has_stopped(self) -> bool:
        """Whether no script runs, but for music and the like."""
        running = (thread for thread in self.machine.scheduler.threads if not thread.done)
        return all((each.target.data.index, each.entry.block_id) in self.game.scripts.idle_scripts for each in running)

    def order(self, *actions: Action) -> None:
        self.actions += actions
        for action in actions:
            self._driver.add(action)

    def step(self) -> None:
        """Plays one frame."""
        machine = self.machine
        self.before_frame()
        machine.step_frame(self._act)
        self.observer.end_frame(machine)
        self.tracker.end_frame()
        if stops := self.observer.ran & self.game.scripts.stop_sites:
            self.stopped_by, self.stopped_at = min(stops), machine.seconds
        elif self.observer.setting_up or (self._running and machine.scheduler.running):
            self.stopped_by = None
        was_running, self._running = self._running, machine.scheduler.running
        self._tell("frame")
        if was_running and not self._running:
            self._tell("stopped")

    def _act(self) -> None:
        self._driver.act()
        self.tracker.begin_frame()
        self.observer.setting_up = self._driver.flag_frame == self.machine.frames
        self._running |= self.observer.setting_up or self.machine.scheduler.running

    def _tell(self, event: str, *details: Any) -> None:
        for listener in tuple(self.listeners.get(event, ())):
            listener(*details)
