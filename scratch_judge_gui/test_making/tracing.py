"""Inside a worker: runs the solution with probes, to see which blocks it runs and how its comparisons come out."""

import hashlib
from collections import Counter
from contextlib import suppress
from functools import cache, partial
from math import isfinite

from scratch_judge_gui.engine import Machine, MemoryLimit, OutOfMemory, Program, UnknownBlock, compile_project, snapshot
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds.io_run import Programs, pieces_of
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.problem.answers.data_flow import ASK
from scratch_judge_gui.problem.answers.observing import traced_blocks
from scratch_judge_gui.problem.io.plan import Plan
from scratch_judge_gui.project import Project, Value, parse_project
from scratch_judge_gui.stage import Artwork, Stage
from scratch_judge_gui.test_making.faults import COMPARISONS
from scratch_judge_gui.test_making.protocol import Footprint, Played, block_key
from scratch_judge_gui.testing.input_driver import InputDriver
from scratch_judge_gui.testing.record import RecordedInput

_MOST_FRAMES = 300_000
_MOST_QUESTIONS = 100
_MOST_COMPARISONS = 5000


class _Tally:
    """Probes that count how often each block runs."""

    def __init__(self, asking: set[int] | None = None) -> None:
        self.counts = Counter[int]()
        self.asked: list[int] = []
        self.last_asked = -1
        self._asking = asking or set()

    def step(self, site: int) -> None:
        self.counts[site] += 1
        if site in self._asking:
            self.last_asked = site
            if len(self.asked) < _MOST_QUESTIONS:
                self.asked.append(site)

    def adopt(self, target: Target) -> None: ...

    def poll(self, site: int) -> None: ...

    def acted(self, target: Target) -> None: ...

    def enter(self, site: int, *arguments: Value) -> None: ...

    def leave(self) -> None: ...


class _Comparisons:
    """Hears both sides of each comparison, which are traced from the number `first` on."""

    def __init__(self, machine: Machine, first: int) -> None:
        self.outcomes: dict[int, str] = {}
        self.gaps: dict[int, float] = {}
        self._first, self._others, machine.on_trace = first, machine.on_trace, self._trace
        self._left: Value = ""
        self._room = _MOST_COMPARISONS

    def _trace(self, number: int, value: Value) -> None:
        if number < self._first:
            self._others(number, value)
        elif self._room:
            comparison, is_right = divmod(number - self._first, 2)
            if is_right:
                self._room -= 1
                self._note(comparison, self._left, value)
            self._left = value

    def _note(self, comparison: int, left: Value, right: Value) -> None:
        try:
            gap = float(left) - float(right)
        except ValueError:
            sign = "=" if str(left).lower() == str(right).lower() else "~"
        else:
            sign = {0: "=", 1: "+", -1: "-"}.get(gap, ">" if gap > 0 else "<")  # type: ignore[call-overload]
            if isfinite(gap):
                self.gaps[comparison] = min(abs(gap), self.gaps.get(comparison, abs(gap)))
        if sign not in (seen := self.outcomes.get(comparison, "")):
            self.outcomes[comparison] = seen + sign


class _TracedPrograms(Programs):
    """Also traces both sides of each comparison, after what the judge itself traces."""

    def __init__(self, plan: Plan, project: Project) -> None:
        super().__init__(plan, project, probes=True)
        traced = traced_blocks(self._flow) if self._flow else []
        self.first_side = len(traced)
        for block in (block for sprite in project.sprites for script in sprite.scripts for block in script.walk()):
            if block.opcode in COMPARISONS and block.inputs.get("OPERAND1") and block.inputs.get("OPERAND2"):
                traced += [block.inputs["OPERAND1"][0], block.inputs["OPERAND2"][0]]
        self._compile = cache(partial(compile_project, project, probes=True, traced=traced))


class InputTracer:
    """Traces an exercise. A long run is cut short, since the judge's own run says whether it ends."""

    def __init__(self, job: Job, plan: Plan) -> None:
        project = parse_project(job.project_content)
        self._settings = job.problem.run_settings(None, plan)
        self._programs, self._artwork = _TracedPrograms(plan, project), Artwork(project)
        self._asks = {
            block_key(number, block.id)
            for number, sprite in enumerate(project.sprites)
            for script in sprite.scripts
            for block in script.walk()
            if block.opcode == ASK
        }

    def trace(self, lines: list[str], most_steps: int) -> Footprint:
        pieces = pieces_of(self._settings.plan, lines)
        keys = _keys(self._programs.for_input(pieces))
        tally = _Tally({site for site, key in enumerate(keys) if key in self._asks})
        run = self._programs.new_run(self._settings, pieces, [], partial(Stage, self._artwork), tally)
        machine, has_ended = run.machine, False
        compared = _Comparisons(machine, self._programs.first_side)
        with suppress(OutOfMemory, UnknownBlock):
            run.feed()
            run.start()
            has_ended = run.run(lambda: machine.busy_steps < most_steps and machine.frames < _MOST_FRAMES)
        return Footprint(
            machine.busy_steps if has_ended else most_steps,
            has_ended,
            {keys[site]: count for site, count in tally.counts.items()},
            compared.outcomes,
            compared.gaps,
            [keys[site] for site in tally.asked],
            run.answers.used,
            len(pieces) - self._taken(run.answers.used, len(pieces)) if has_ended else 0,
            run.answers.unanswered is not None and tally.asked[:1] != [tally.last_asked],
        )

    def _taken(self, answered: int, given: int) -> int:
        plan = self._settings.plan
        return min(given, {"ask": answered, "list": given}.get(plan.input_into, len(plan.input_variables)))


class GameTracer:
    """Plays a game again as a test played it."""

    def __init__(self, content: bytes, settings: RunSettings) -> None:
        project = parse_project(content)
        self._program, self._artwork = compile_project(project, probes=True), Artwork(project)
        self._memory = MemoryLimit(settings.memory_bytes, settings.count_saved)

    def play(self, recorded: RecordedInput) -> Played:
        tally, seen = _Tally(), hashlib.sha256()
        machine = Machine(
            self._program,
            turbo=recorded.turbo,
            memory=self._memory,
            on_speech=lambda speech: seen.update(ascii(speech).encode()),
            pixels=partial(Stage, self._artwork),
            probes=tally,
        )
        machine.memory.begin()
        driver = InputDriver(machine)
        for action in recorded.actions:
            driver.add(action)
        with suppress(OutOfMemory, UnknownBlock):
            while machine.frames < recorded.frames:
                machine.step_frame(driver.act)
                seen.update(ascii((snapshot(machine, None, ()), bool(machine.scheduler.running))).encode())
        keys = _keys(self._program)
        return Played(seen.hexdigest(), [keys[site] for site in tally.counts])


def _keys(program: Program) -> list[str]:
    return [block_key(site.sprite, site.block_id) for site in program.sites]
