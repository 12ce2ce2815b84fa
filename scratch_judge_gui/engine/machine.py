"""One run of a compiled project."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import StrEnum
from typing import Any

from scratch_judge_gui.engine.blocks import HATS
from scratch_judge_gui.engine.bubbles import Speech, drop_bubble
from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND, Clock, Timers
from scratch_judge_gui.engine.compiler.places import ANSWER, items, variable
from scratch_judge_gui.engine.controls import Keyboard, Mouse
from scratch_judge_gui.engine.dice import DEFAULT_SEED, Dice
from scratch_judge_gui.engine.errors import UnknownBlock
from scratch_judge_gui.engine.layers import Layers
from scratch_judge_gui.engine.memory import Memory, MemoryLimit
from scratch_judge_gui.engine.native.tier import NATIVE_AFTER, NativeTier
from scratch_judge_gui.engine.pixels import NoPixels, Pixels
from scratch_judge_gui.engine.probes import Probes
from scratch_judge_gui.engine.program import Program
from scratch_judge_gui.engine.questions import Question, Questions
from scratch_judge_gui.engine.scheduler import Scheduler
from scratch_judge_gui.engine.searching import Finder
from scratch_judge_gui.engine.slots import Slot
from scratch_judge_gui.engine.sounds import Sounds
from scratch_judge_gui.engine.target import NO_EFFECTS, Target
from scratch_judge_gui.engine.text import from_units, to_units
from scratch_judge_gui.engine.threads import Entry, Thread
from scratch_judge_gui.engine.values import to_text
from scratch_judge_gui.project import Value

MAX_CLONES = 300
MAX_ITEMS = 200_000
_MOST_CACHED_EVENTS = 1000
_FRAMES_BETWEEN_LOOKS_FOR_SLEEP = 64
# The debugger plays every frame, so a loop of waits that runs out of time must not get much further than this.
_SHORTEST_SKIPPED_MILLISECONDS = 60_000
_LAST_SKIPPED_MILLISECOND = 25 * 3_600_000


class _CutOff(Exception):
    pass


class Ending(StrEnum):
    FINISHED = "finished"
    INPUT = "input"


class ScratchLimit(StrEnum):
    """What Scratch silently refuses to go past."""

    LIST_ITEMS = "list items"
    CLONES = "clones"


class Machine:
    """A run depends on the program, what it is given and the seed, and on nothing else.

    `answer` is called with each question, and gives None if it has no answer left. `on_speech` is not told of an
    empty text, which only takes a bubble away, unless `hear_empty` is set.

    With `unlimited_lists`, as in TurboWarp, only memory bounds a list. `limits_reached` has those of Scratch's limits
    that have cost the run an item or a clone. In `run`, a script may move to the native tier once the run has
    taken `native_after` steps, which changes nothing but its speed.
    """

    def __init__(
        self,
        program: Program,
        *,
        turbo: bool = True,
        seed: int = DEFAULT_SEED,
        memory: MemoryLimit | None = None,
        skip_unknown: bool = False,
        unlimited_lists: bool = False,
        native_after: float = NATIVE_AFTER,
        on_speech: Callable[[Speech], None] | None = None,
        hear_empty: bool = False,
        answer: Callable[[str], str | None] | None = None,
        pixels: Callable[[Machine], Pixels] | None = None,
        probes: Probes | None = None,
    ) -> None:
        self.program = program
        self.probes = probes
        self.on_speech = on_speech
        self.on_trace: Callable[[int, Value], None] = lambda number, value: None
        self._hear_empty = hear_empty
        self._answer = answer
        self._next_answer: tuple[Question, str] | None = None
        self._skip_unknown = skip_unknown
        self.skipped: dict[str, UnknownBlock] = {}
        self.limits_reached: set[ScratchLimit] = set()
        self._unlimited_lists = unlimited_lists
        self._go_on: Callable[[], bool] | None = None
        self.frames = 0
        self.timer_start = 0
        self.counter = 0.0
        self.tempo = program.project.tempo
        self.shown_monitors = {monitor.id for monitor in program.project.monitors if monitor.visible}

        self.clock = Clock()
        self.dice = Dice(seed, self.clock)
        self.timers = Timers(self.clock)
        self.sounds = Sounds(self.timers)
        self.questions = Questions(program.take_in(ANSWER))
        self.keyboard = Keyboard(self)
        self.mouse = Mouse(self)
        self.memory = Memory(self, memory or MemoryLimit())
        self.most_items = self.memory.longest_list if unlimited_lists else MAX_ITEMS
        self.tier = NativeTier(self, native_after)
        self.scheduler = Scheduler(self, turbo)

        self.originals: list[Target] = [Target(self, data) for data in program.sprites]
        self.targets = list(self.originals)
        self.families = [[original] for original in self.originals]
        self.stage = self.originals[0]
        self.sprites_by_name = {to_units(sprite.name): sprite for sprite in reversed(self.originals[1:])}
        self.layers = Layers(self.stage, sorted(self.originals[1:], key=lambda sprite: sprite.data.sprite.layer))
        self.pixels: Pixels = pixels(self) if pixels else NoPixels()
        if probes:
            for original in self.originals:
                probes.adopt(original)
        self.finders: dict[Slot, Finder] = {}
        self.globals: dict[str, Any] = {}  # of the compiled scripts
        self._entries = program.bind(self)
        self._cached_order: list[Target] = []
        self._cached_scripts: dict[tuple[str, str], list[tuple[Target, Entry]]] = {}
        self._hats = {hat for entries in self._entries for hat, _ in entries}
        self._polled_hats = [opcode for opcode, hat in HATS.items() if hat.condition and opcode in self._hats]

    @property
    def steps(self) -> int:
        return self.clock.steps

    @property
    def busy_steps(self) -> int:
        """The steps, without those spent on waiting."""
        return self.clock.steps - self.clock.idle_steps

    @property
    def seconds(self) -> float:
        """Game time at the start of the next frame."""
        return self.clock.tick / FRAMES_PER_SECOND

    def read_list(self, slot: Slot) -> list[str]:
        return [from_units(to_text(item)) for item in self.originals[slot.sprite].lists[slot.index]]

    def write_list(self, slot: Slot, texts: Iterable[str]) -> None:
        assert slot == self.program.feed.list, "the program was compiled for another Feed"
        self.originals[slot.sprite].lists[slot.index][:] = map(self.program.take_in(items(slot)), texts)
        if slot in self.finders:
            self.finders[slot].edited = True

    def read_variable(self, slot: Slot) -> str:
        return from_units(to_text(self.originals[slot.sprite].variables[slot.index]))

    def write_variable(self, slot: Slot, text: str) -> None:
        assert slot in self.program.feed.variables, "the program was compiled for another Feed"
        self.originals[slot.sprite].variables[slot.index] = self.program.take_in(variable(slot))(text)

    def green_flag(self) -> None:
        self.stop_all()
        self.questions.answer = ""
        self.timer_start = self.clock.frame_milliseconds
        for target in self.targets:
            target.hat_conditions.clear()
        self.memory.begin()
        self.start_hats("event_whenflagclicked")

    def step_frame(self, act: Callable[[], None] | None = None) -> Ending | None:
        """Runs one frame, and says if the run is over. `act` may press keys or click just before the scripts run."""
        self.frames += 1
        self.timers.fire()
        if self._next_answer and self._next_answer[0] is self.questions.open:
            self.questions.give_answer(self._next_answer[1])
        self._next_answer = None
        if act:
            act()
        for opcode in self._polled_hats:
            self._poll_hats(opcode)
        self.scheduler.run_frame(may_go_solo=self._go_on is not None and not self._polled_hats)
        self.clock.end_frame()
        self.memory.measure_if_due()
        if question := self.questions.open:
            text = self._answer(from_units(question.text)) if self._answer else None
            if text is None:
                return Ending.INPUT
            self._next_answer = question, text
        return None if self.scheduler.running else Ending.FINISHED

    def run(self, go_on: Callable[[], bool]) -> Ending | None:
        """Steps frames until the run is over, or (None) until `go_on`, asked between frames, says no.

        It is quicker than `step_frame`, since a script that is alone need not unwind at a frame's end.
        After None the machine can only be read.
        """
        self._go_on = go_on
        ending = None
        # A debug build reports every block, and polled hats start scripts in every frame.
        if not (self.program.sites or self._polled_hats):
            self.tier.open()
        try:
            while (ending := self.step_frame()) is None and go_on():
                if not self.frames % _FRAMES_BETWEEN_LOOKS_FOR_SLEEP:
                    self._skip_long_sleep()
            return ending
        except _CutOff:
            return None
        finally:
            self._go_on = None
            self.tier.close(may_go_on=ending is not None)

    def _skip_long_sleep(self) -> None:
        """While all scripts wait, every three frames, a tenth of a second, are just like the three before."""
        clock, until = self.clock, min(self.scheduler.asleep_until(), self.timers.next_due, _LAST_SKIPPED_MILLISECOND)
        if self._polled_hats or not until - clock.now() > _SHORTEST_SKIPPED_MILLISECONDS:
            return
        tick, steps, draws = clock.tick, clock.steps, clock.ignored_draws
        for _ in range(3):
            self.step_frame()
        if clock.tick == tick + 3:
            tenths = int(until - clock.now()) // 100 - 1
            clock.skip_frames(3 * tenths, (clock.steps - steps) * tenths, (clock.ignored_draws - draws) * tenths)
            self.frames += 3 * tenths

    def change_frame_in_place(self) -> None:
        """Does all that happens between two frames, for the only script, whose warp time is over."""
        clock = self.clock
        clock.end_frame()
        self.memory.measure_if_due()
        if not (self._go_on and self._go_on()):
            raise _CutOff
        self.frames += 1
        self.timers.fire()
        self.scheduler.begin_frame()
        clock.start_warp()
        clock.changed, clock.turn_end = True, 0

    def start_hats(self, opcode: str, choice: str = "", only: Target | None = None) -> list[Thread]:
        """Starts the scripts under that hat, the frontmost sprite's first."""
        if opcode not in self._hats:
            return []
        key, order = (opcode, choice.upper()), self.layers.starting
        if only:
            return self.scheduler.start(self._scripts(key, [only]), HATS[opcode].restarts)
        if order != self._cached_order or len(self._cached_scripts) > _MOST_CACHED_EVENTS:
            self._cached_order, self._cached_scripts = order[:], {}
        if key not in self._cached_scripts:
            self._cached_scripts[key] = self._scripts(key, reversed(order))
        return self.scheduler.start(self._cached_scripts[key], HATS[opcode].restarts)

    def _scripts(self, key: tuple[str, str], targets: Iterable[Target]) -> list[tuple[Target, Entry]]:
        return [(target, entry) for target in targets for entry in self._entries[target.data.index].get(key, ())]

    def _poll_hats(self, opcode: str) -> None:
        """Such a hat fires when its condition turns true. It is not tried while its script runs."""
        for thread in self.start_hats(opcode):
            target, entry = thread.target, thread.entry
            holds = entry.condition is not None and entry.condition(target)
            thread.done = not holds or target.hat_conditions.get(entry, False)
            target.hat_conditions[entry] = holds

    def stop_all(self) -> None:
        self.sounds.stop_all()
        self.questions.clear()
        for target in self.targets[:]:
            drop_bubble(target)
            target.set_effects(NO_EFFECTS)
            target.sound_effects.update(pitch=0.0, pan=0.0)
            if target.is_clone:
                self.delete_clone(target)
        self.scheduler.stop_all()

    def stop_scripts(self, target: Target, spared: Thread | None = None) -> None:
        self.questions.withdraw(target)
        self.sounds.stop_awaited(target)
        self.scheduler.stop(target, spared)

    def add_clone(self, parent: Target) -> None:
        if parent.is_stage or parent not in self.targets:
            return
        if len(self.targets) - len(self.originals) >= MAX_CLONES:
            self.limits_reached.add(ScratchLimit.CLONES)
            return
        self.tier.move_out()
        clone = Target(self, parent.data, parent)
        if self.probes:
            self.probes.adopt(clone)
        self.dice.skip_id()
        self.targets.append(clone)
        self.families[parent.data.index].append(clone)
        self.layers.add_behind(clone, parent)
        self.clock.changed = True
        if clone.visible:
            self.scheduler.request_redraw()
        self.start_hats("control_start_as_clone", only=clone)

    def delete_clone(self, clone: Target) -> None:
        if clone not in self.targets:
            return
        self.stop_scripts(clone)
        drop_bubble(clone)
        self.targets.remove(clone)
        self.families[clone.data.index].remove(clone)
        self.layers.remove(clone)
        if clone.visible:
            self.scheduler.request_redraw()

    def overfill_list(self) -> None:
        """An item has found no room in a list of `most_items`."""
        if self._unlimited_lists:
            self.memory.refuse_list()
        self.limits_reached.add(ScratchLimit.LIST_ITEMS)

    def drew(self) -> None:
        """The pen layer has changed."""
        self.clock.changed = True
        self.scheduler.request_redraw()

    def spoke(self, target: Target, kind: str, value: Value) -> None:
        if self.on_speech and (value != "" or self._hear_empty):
            self.on_speech(Speech(target.name, kind, to_text(value), self.frames))

    def reach_unknown(self, error: UnknownBlock) -> None:
        if not self._skip_unknown:
            raise error
        self.skipped.setdefault(error.opcode, error)
