"""Runs one point in the engine, inside a worker."""

import traceback
from dataclasses import replace
from time import perf_counter

from scratch_judge_gui.engine import Machine, MemoryLimit, OutOfMemory, Program, Slot, UnknownBlock, compile_project
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.gauge import Gauge, Reading
from scratch_judge_gui.judging.messages import Rules
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.stopwatch import Stopwatch
from scratch_judge_gui.judging.verdicts import Verdict
from scratch_judge_gui.problem import Output, Plan, Point
from scratch_judge_gui.project import Project
from scratch_judge_gui.stage import Artwork, Stage


def compile_for(plan: Plan, project: Project) -> Program:
    """Empties the input and output lists first: what was saved in them is no answer, and is not charged."""
    for sprite, index in filter(None, (plan.input_place, plan.output_place)):
        lists = project.sprites[sprite].lists
        lists[index] = replace(lists[index], items=())
    return compile_project(project)


class Attempt:
    """One point on a fresh machine."""

    def __init__(self, program: Program, artwork: Artwork, rules: Rules, point: Point, gauge: Gauge) -> None:
        self._rules = rules
        self._point = point
        self._gauge = gauge.values
        self._seconds = 0.0
        self._stopwatch = Stopwatch(gauge)
        artwork.untimed = self._stopwatch.paused
        self._input = point.read_input()
        self._output = Output(point.read_expected())
        answers = iter(self._input)
        hear = self._output.add
        self._machine = Machine(
            program,
            turbo=rules.turbo,
            memory=MemoryLimit(bytes=rules.memory_bytes, count_saved=rules.count_saved),
            skip_unknown=False,
            on_speech=(lambda speech: hear(speech.text)) if rules.plan.output_from == "say" else (lambda speech: None),
            answer=lambda question: next(answers, None),
            pixels=lambda machine: Stage(artwork, machine),
        )

    def judge(self) -> Result:
        failure = self._run()
        if (place := self._rules.plan.output_place) is not None:
            for item in self._machine.read_list(Slot(*place)):
                self._output.add(item)
        difference = self._output.finish()
        verdict = failure or (verdicts.ACCEPTED if difference is None else verdicts.wrong_answer(difference))
        return verdict.on(
            self._point,
            self._seconds,
            self._machine.memory.peak,
            output=self._output.lines,
            output_cut=self._output.cut,
            steps=self._machine.steps,
        )

    def _run(self) -> Verdict | None:
        """The failure that ended the run, if any. RE and MLE come before TLE, as they are the same on any machine."""
        try:
            if (place := self._rules.plan.input_place) is not None:
                self._machine.write_list(Slot(*place), self._input)
            self._machine.memory.begin()
            finished = self._run_on_the_clock()
            self._machine.memory.measure()
        except (OutOfMemory, MemoryError):
            return verdicts.OUT_OF_MEMORY
        except UnknownBlock as error:
            return verdicts.runtime_error("UnknownBlock", str(error))
        except Exception as error:
            traceback.print_exc()
            return verdicts.own_fault(error)
        return None if finished and self._seconds * 1000 <= self._rules.milliseconds else verdicts.OUT_OF_TIME

    def _run_on_the_clock(self) -> bool:
        """Whether the project came to its end."""
        machine, memory, gauge, stopwatch = self._machine, self._machine.memory, self._gauge, self._stopwatch
        steps_at, peak_at = int(Reading.STEPS), int(Reading.PEAK_BYTES)
        limit = self._rules.milliseconds / 1000
        stopwatch.start()
        try:
            machine.green_flag()
            # The CPU clock is dear to read, and it cannot pass the limit before the wall clock has.
            next_look = perf_counter() + limit
            while machine.step_frame() is None:
                gauge[steps_at] = machine.steps
                gauge[peak_at] = memory.peak
                if (now := perf_counter()) > next_look:
                    if (left := limit - stopwatch.cpu_seconds()) < 0:
                        return False
                    next_look = now + left
            return True
        finally:
            self._seconds = stopwatch.stop()
            gauge[steps_at] = machine.steps
