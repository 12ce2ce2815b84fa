"""Runs one point in the engine, inside a worker."""

import traceback
from functools import partial
from time import perf_counter

from scratch_judge_gui.engine import OutOfMemory, UnknownBlock
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.gauge import Gauge, Reading
from scratch_judge_gui.judging.messages import Rules
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.stopwatch import Stopwatch
from scratch_judge_gui.judging.trial import Programs, Trial
from scratch_judge_gui.judging.verdicts import Verdict
from scratch_judge_gui.problem import Point
from scratch_judge_gui.stage import Artwork, Stage


class Attempt:
    """One point on a fresh machine."""

    def __init__(self, programs: Programs, artwork: Artwork, rules: Rules, point: Point, gauge: Gauge) -> None:
        self._rules = rules
        self._point = point
        self._gauge = gauge.values
        self._seconds = 0.0
        self._stopwatch = Stopwatch(gauge)
        artwork.untimed = self._stopwatch.paused
        lines, expected = point.read_input(), point.read_expected()
        self._trial = Trial(programs.for_input(lines), rules, lines, expected, partial(Stage, artwork))
        self._machine = self._trial.machine

    def judge(self) -> Result:
        failure = self._run()
        difference = self._trial.finish()
        verdict = failure or (verdicts.ACCEPTED if difference is None else verdicts.wrong_answer(difference))
        return verdict.on(
            self._point,
            self._seconds,
            self._machine.memory.peak,
            output=self._trial.output.lines,
            output_cut=self._trial.output.cut,
            steps=self._machine.steps,
        )

    def _run(self) -> Verdict | None:
        """The failure that ended the run, if any. RE and MLE come before TLE, as they are the same on any machine."""
        try:
            self._trial.feed()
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
        # The CPU clock is dear to read, and it cannot pass the limit before the wall clock has.
        next_look = perf_counter() + limit

        def has_time_left() -> bool:
            nonlocal next_look
            gauge[steps_at] = machine.steps
            gauge[peak_at] = memory.peak
            if (now := perf_counter()) <= next_look:
                return True
            next_look = now + limit - stopwatch.cpu_seconds()
            return next_look >= now

        stopwatch.start()
        try:
            self._trial.start()
            return self._trial.run(has_time_left)
        finally:
            self._seconds = stopwatch.stop()
            gauge[steps_at] = machine.steps
