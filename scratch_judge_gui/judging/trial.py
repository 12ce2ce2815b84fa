"""How one point is fed, run and read. Marking and the debugger share it, so both see the same run."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from scratch_judge_gui.engine import Feed, Machine, MemoryLimit, Program, Slot, compile_project
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.engine.probes import Probes
from scratch_judge_gui.judging.feeding import Answers
from scratch_judge_gui.judging.hearing import SpeechOutput
from scratch_judge_gui.judging.rules import RunSettings
from scratch_judge_gui.judging.triggers import put_under_green_flag, set_off
from scratch_judge_gui.problem import Difference, Output, Plan
from scratch_judge_gui.problem.scratch_run import drop_speech_waits
from scratch_judge_gui.project import Project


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
        self._compile = cache(partial(compile_project, project, probes=probes))

    def for_input(self, pieces: list[str]) -> Program:
        return self._compile(self._feed.knowing(pieces))


class IoRun:
    """Call `feed`, `start`, either `run` or `step_frame` until it is true, and `finish`."""

    def __init__(
        self,
        program: Program,
        rules: RunSettings,
        pieces: list[str],
        expected: list[str],
        pixels: Callable[[Machine], Pixels] | None,
        probes: Probes | None = None,
    ) -> None:
        plan = self._plan = rules.plan
        self._pieces = pieces
        self._game_seconds = rules.game_seconds
        self.output = Output(expected, rules.check)
        self.answers = Answers(plan, pieces)
        self._hearing = SpeechOutput(plan, self.output.add)
        self.machine = Machine(
            program,
            turbo=rules.turbo,
            memory=MemoryLimit(bytes=rules.memory_bytes, count_saved=rules.count_saved),
            on_speech=self._hearing.hear if plan.output_from in ("say", "last-say") else None,
            hear_empty=plan.scratch_run,
            answer=self.answers.give,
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
        self._hearing.finish()
        if (place := self._plan.output_place) is not None:
            for item in self.machine.read_list(Slot(*place)):
                self.output.add(item)
        for place in self._plan.output_variables:
            self.output.add(self.machine.read_variable(Slot(*place)))
        return self.output.finish()

    def _is_game_over(self) -> bool:
        return self._game_seconds is not None and self.machine.seconds >= self._game_seconds
