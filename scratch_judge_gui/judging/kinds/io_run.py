"""How one point is fed, run and read. Marking and the debugger share it, so both see the same run."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cache, partial
from io import StringIO
from typing import TYPE_CHECKING

from scratch_judge_gui.engine import Ending, Feed, Machine, MemoryLimit, Program, Slot, Speech, compile_project
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.engine.probes import Probes
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.problem import Difference, Output, Plan
from scratch_judge_gui.problem.answers.observation import Observation
from scratch_judge_gui.problem.io.plan import Handling, Start
from scratch_judge_gui.problem.io.scratch_run import WORD, TokenReader, drop_speech_waits
from scratch_judge_gui.problem.io.starting import GREEN_FLAG, SENSING_HAT, start_by_hand
from scratch_judge_gui.problem.settings.model import CheckSettings
from scratch_judge_gui.project import Block, Project

if TYPE_CHECKING:
    from scratch_judge_gui.problem.answers.data_flow import DataFlow

_LONGEST_INTRO_SECONDS = 20


def pieces_of(plan: Plan, lines: list[str]) -> list[str]:
    """Lines or words. Each variable to be fed gets one, even if it is empty."""
    handling = plan.handling or Handling()
    pieces = WORD.findall("\n".join(lines)) if plan.split == "tokens" or handling.split_words else lines
    if sorted(handling.order) == list(range(len(pieces))):
        pieces = [pieces[index] for index in handling.order]
    pieces = pieces + [""] * handling.empty_line
    return pieces + [""] * (len(plan.input_variables) - len(pieces))


class Answers:
    """Answers the project's questions. `used` counts the pieces that have been taken or begun.

    `unanswered` is the question for which none was left.
    """

    def __init__(self, plan: Plan, pieces: list[str]) -> None:
        self.used = 0
        self.unanswered: str | None = None
        self._pieces = pieces
        self._reader = TokenReader(self._next_line) if plan.scratch_run and plan.split == "lines" else None

    def give(self, question: str) -> str | None:
        answer = self._reader.answer(question) if self._reader else self._next_piece()
        self.unanswered = question if answer is None else None
        return answer

    def _next_piece(self) -> str | None:
        if self.used == len(self._pieces):
            return None
        self.used += 1
        return self._pieces[self.used - 1]

    def _next_line(self) -> str:
        piece = self._next_piece()
        return "" if piece is None else f"{piece}\n"


# Thoughts that are never ended by a "say" must not pile up for ever.
_LONGEST_LINE = 16_000_000


class SpeechOutput:
    """Calls `write` with each text of the output. Call `finish` when the run is over."""

    def __init__(self, plan: Plan, write: Callable[[str], None]) -> None:
        self._write = write
        self._held = StringIO()
        self.hear: Callable[[Speech], None] = lambda speech: write(speech.text)
        if plan.output_from == "last-say":
            self.hear = self._keep_last
        elif plan.scratch_run:
            self.hear = self._join_thoughts

    def finish(self) -> None:
        if self._held.tell():
            self._end_line()

    def _end_line(self) -> None:
        self._write(self._held.getvalue())
        self._held = StringIO()

    def _keep_last(self, speech: Speech) -> None:
        if speech.units and not speech.units.isspace():
            self._held = StringIO()
            self._held.write(speech.text)

    def _join_thoughts(self, speech: Speech) -> None:
        """As scratch-run prints them: only "say" ends a line."""
        self._held.write(speech.text)
        if speech.kind == "say" or self._held.tell() > _LONGEST_LINE:
            self._end_line()


_KEY_HELD_MILLISECONDS = 100


def put_under_green_flag(project: Project, start: Start) -> None:
    """Only scripts with hats are compiled. The hat takes the id of the top block, which the debugger can show."""
    for sprite, number in start.scripts:
        blocks = project.sprites[sprite].scripts[number].blocks
        if blocks[0].opcode == SENSING_HAT:
            blocks[0] = Block(blocks[0].id, GREEN_FLAG)
        elif blocks[0].opcode != GREEN_FLAG:
            blocks.insert(0, Block(blocks[0].id, GREEN_FLAG))


def set_off(machine: Machine, start: Start) -> None:
    match start.by:
        case "flag" | "stack":
            machine.green_flag()
        case "key":
            key = "space" if start.name == "any" else start.name
            machine.keyboard.set_key(key, True)
            machine.timers.after(_KEY_HELD_MILLISECONDS, partial(machine.keyboard.set_key, key, False))
        case "click":
            # Not by the mouse, which would miss a sprite that is hidden or covered.
            for hat in ("event_whenthisspriteclicked", "event_whenstageclicked"):
                machine.start_hats(hat, only=machine.originals[start.scripts[0][0]])
        case "broadcast":
            machine.start_hats("event_whenbroadcastreceived", to_units(start.name))
        case "backdrop":
            machine.start_hats("event_whenbackdropswitchesto", to_units(start.name))


class Programs:
    """A project, compiled once for each kind of input that its points have. It is altered to suit the plan."""

    def __init__(self, plan: Plan, project: Project, probes: bool = False) -> None:
        # What was saved in the input and output lists is no answer, and is not charged.
        for sprite, index in filter(None, (plan.input_place, plan.output_place)):
            lists = project.sprites[sprite].lists
            lists[index] = replace(lists[index], items=())
        if plan.start.by == "stack":
            put_under_green_flag(project, plan.start)
        if plan.scratch_run:
            drop_speech_waits(project)
        fed_list = Slot(*plan.input_place) if plan.input_place else None
        self._feed = Feed(fed_list, tuple(Slot(*place) for place in plan.input_variables))
        self._plan = plan
        self._flow: DataFlow | None = None
        traced: list[Block] = []
        if plan.handling:
            from scratch_judge_gui.problem.answers import data_flow, observing  # Slow to import.

            self._flow = data_flow.DataFlow(project)
            traced = observing.traced_blocks(self._flow)
        self._compile = cache(partial(compile_project, project, probes=probes, traced=traced))
        self.compiling: Callable[[], AbstractContextManager[object]] = nullcontext

    def for_input(self, pieces: list[str]) -> Program:
        # A stock answer is a text, so the program may not count on numbers alone.
        handling = self._plan.handling or Handling()
        stock = ["a"] if handling.stock_answers or handling.choice else []
        feed = self._feed.knowing(pieces + stock)
        with self.compiling():
            return self._compile(feed)

    def new_run(
        self,
        settings: RunSettings,
        pieces: list[str],
        expected: list[str],
        pixels: Callable[[Machine], Pixels] | None,
        probes: Probes | None = None,
    ) -> IoRun:
        if self._flow is None:
            return IoRun(self.for_input(pieces), settings, pieces, expected, pixels, probes)
        return WatchedRun(self._flow, self.for_input(pieces), settings, pieces, expected, pixels, probes)


class IoRun:
    """Call `feed`, `start`, either `run` or `step_frame` until it is true, and `finish`."""

    def __init__(
        self,
        program: Program,
        settings: RunSettings,
        pieces: list[str],
        expected: list[str],
        pixels: Callable[[Machine], Pixels] | None,
        probes: Probes | None = None,
    ) -> None:
        plan = self._plan = settings.plan
        self._pieces = pieces
        self._game_seconds = settings.game_seconds
        self.output = Output(expected, settings.check)
        self.answers = Answers(plan, pieces)
        self._speech = SpeechOutput(plan, self.output.add)
        self.machine = Machine(
            program,
            turbo=settings.turbo,
            memory=MemoryLimit(bytes=settings.memory_bytes, count_saved=settings.count_saved),
            on_speech=self._speech.hear if plan.output_from in ("say", "last-say") else None,
            hear_empty=plan.scratch_run,
            unlimited_lists=plan.scratch_run,
            answer=self._answer,
            pixels=pixels,
            probes=probes,
        )

    def feed(self) -> None:
        if (place := self._plan.input_place) is not None:
            self.machine.write_list(Slot(*place), self._pieces)
        for place, piece in zip(self._plan.input_variables, self._pieces, strict=False):
            self.machine.write_variable(Slot(*place), piece)
        self.machine.memory.begin()

    def start(self) -> None:
        set_off(self.machine, self._plan.start)

    def step_frame(self) -> bool:
        """Whether the run is over."""
        return self.machine.step_frame() is not None or self._is_game_over()

    def run(self, go_on: Callable[[], bool]) -> bool:
        """Whether the run came to its end before `go_on`, asked between frames, said no."""
        if self._game_seconds is None:
            return self.machine.run(go_on) is not None
        return self.machine.run(lambda: go_on() and not self._is_game_over()) is not None or self._is_game_over()

    def finish(self) -> Difference | None:
        self._speech.finish()
        if (place := self._plan.output_place) is not None:
            for item in self.machine.read_list(Slot(*place)):
                self.output.add(item)
        for place in self._plan.output_variables:
            self.output.add(self.machine.read_variable(Slot(*place)))
        return self.output.finish()

    def observation(self) -> Observation | None:
        """What the run showed, if its answer is to be read as a teacher would."""
        return None

    def _answer(self, question: str) -> str | None:
        return self.answers.give(question)

    def _is_game_over(self) -> bool:
        return self._game_seconds is not None and self.machine.seconds >= self._game_seconds


class WatchedRun(IoRun):
    """A run that is worked and watched as by a teacher. It compares nothing: its `observation` is read afterwards."""

    def __init__(
        self,
        flow: DataFlow,
        program: Program,
        settings: RunSettings,
        pieces: list[str],
        expected: list[str],
        pixels: Callable[[Machine], Pixels] | None,
        probes: Probes | None,
    ) -> None:
        from scratch_judge_gui.problem.answers.observing import CalmWatch, Observer, endless_scripts

        handling, endless = settings.plan.handling or Handling(), endless_scripts(flow.project)
        # In turbo mode an animation would use up the time while the answer is being said.
        plain = replace(settings, turbo=settings.turbo and not endless, check=CheckSettings())
        super().__init__(program, plain, pieces, [], pixels, probes)
        most_values = sum(max(len(line), 1) for line in expected)
        self._observer = Observer(flow, self.answers.give, self._repeat_aloud, handling, most_values)
        self._calm = CalmWatch(endless, self._observer)
        self._then = start_by_hand(flow.project, handling.then) if handling.then else None
        self.machine.on_trace, self.machine.on_speech = self._observer.trace, self._observer.hear

    def step_frame(self) -> bool:
        ending = self.machine.step_frame()
        is_over = ending is not None or self._is_game_over()
        if self._then and ending is not Ending.INPUT and (is_over or self.machine.seconds >= _LONGEST_INTRO_SECONDS):
            set_off(self.machine, self._then)
            self._then = None
            self._calm.restart()
            return False
        return is_over

    def run(self, go_on: Callable[[], bool]) -> bool:
        while self._then:
            if (is_over := self.step_frame()) or not go_on():
                return is_over
        machine = self.machine
        return machine.run(lambda: go_on() and not self._is_game_over()) is not None or self._is_game_over()

    def finish(self) -> None:
        return None

    def observation(self) -> Observation:
        return self._observer.observation(self.machine)

    def _answer(self, question: str) -> str | None:
        return self._observer.answer(question)

    def _repeat_aloud(self, question: str) -> None:
        self.machine.spoke(self.machine.originals[0], "ask", question)

    def _is_game_over(self) -> bool:
        self._observer.glance(self.machine)
        return super()._is_game_over() or self._calm.is_calm(self.machine)
