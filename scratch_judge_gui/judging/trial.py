"""How one point is fed, run and read. Marking and the debugger share it, so both see the same run."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from scratch_judge_gui.engine import Feed, Machine, MemoryLimit, Program, Slot, compile_project
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.engine.probes import Probes
from scratch_judge_gui.judging.messages import Rules
from scratch_judge_gui.problem import Difference, Output, Plan
from scratch_judge_gui.project import Project


class Programs:
    """A project, compiled once for each kind of input that its points have."""

    def __init__(self, plan: Plan, project: Project, probes: bool = False) -> None:
        # What was saved in the input and output lists is no answer, and is not charged.
        for sprite, index in filter(None, (plan.input_place, plan.output_place)):
            lists = project.sprites[sprite].lists
            lists[index] = replace(lists[index], items=())
        self._feed = Feed(Slot(*plan.input_place) if plan.input_place else None)
        self._compile = cache(partial(compile_project, project, probes=probes))

    def for_input(self, lines: list[str]) -> Program:
        return self._compile(self._feed.knowing(lines))


class Trial:
    """Call `feed`, `start`, either `run` or `step_frame` until it is true, and `finish`."""

    def __init__(
        self,
        program: Program,
        rules: Rules,
        lines: list[str],
        expected: list[str],
        pixels: Callable[[Machine], Pixels] | None,
        probes: Probes | None = None,
    ) -> None:
        self._plan = rules.plan
        self._lines = lines
        self.output = Output(expected)
        answers = iter(lines)
        hear = self.output.add
        self.machine = Machine(
            program,
            turbo=rules.turbo,
            memory=MemoryLimit(bytes=rules.memory_bytes, count_saved=rules.count_saved),
            on_speech=(lambda speech: hear(speech.text)) if rules.plan.output_from == "say" else None,
            answer=lambda question: next(answers, None),
            pixels=pixels,
            probes=probes,
        )

    def feed(self) -> None:
        if (place := self._plan.input_place) is not None:
            self.machine.write_list(Slot(*place), self._lines)
        self.machine.memory.begin()

    def start(self) -> None:
        self.machine.green_flag()

    def step_frame(self) -> bool:
        """Whether the run is over."""
        return self.machine.step_frame() is not None

    def run(self, go_on: Callable[[], bool]) -> bool:
        """Whether the run came to its end before `go_on`, asked between frames, said no."""
        return self.machine.run(go_on) is not None

    def finish(self) -> Difference | None:
        if (place := self._plan.output_place) is not None:
            for item in self.machine.read_list(Slot(*place)):
                self.output.add(item)
        return self.output.finish()
