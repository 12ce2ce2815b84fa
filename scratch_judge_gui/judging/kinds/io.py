"""Points of input and output."""

import traceback
from collections.abc import Iterator, Sequence
from functools import partial
from time import perf_counter

from scratch_judge_gui.engine import OutOfMemory, Slot, UnknownBlock
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.kinds.io_run import IoRun, Programs, pieces_of
from scratch_judge_gui.judging.pool.protocol import PointRequest
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.judging.stopwatch import Stopwatch
from scratch_judge_gui.judging.verdicts import Verdict
from scratch_judge_gui.problem import KEPT_CHARACTERS, Plan, Point
from scratch_judge_gui.problem.compare.comparison import WholeOutput
from scratch_judge_gui.problem.compare.near_misses import FailedRun, guess_at
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.io.planner import SPEECH, survey_from
from scratch_judge_gui.problem.settings.model import CheckSettings
from scratch_judge_gui.project import Project
from scratch_judge_gui.stage import Artwork, Stage
from scratch_judge_gui.workers.shared_readings import Meter, SharedReadings


def warnings_about_tests(points: Sequence[Point], check: CheckSettings) -> Iterator[str]:
    """Reads every file, so that a bad one raises `JudgeError` before anything runs."""
    padded = []
    for point in points:
        lines, expected = point.read_input(), point.read_expected()
        if any(line.endswith((" ", "\t")) for line in lines):
            padded.append(point.name)
        if point.output_file and not (check.checker or check.program) and (gap := _gap_in(expected, check)):
            yield f"{point.output_file.name} {gap}."
    if padded:
        yield f"The input of point {padded[0]} has spaces at the end of a line. The project gets those too."


def warnings_about_feeding(points: Sequence[Point], plan: Plan) -> Iterator[str]:
    """For one project. Reads only as many inputs as it must."""
    if plan.input_into == "none" and any(point.read_input() for point in points):
        yield 'The tests have input, but the project neither asks questions nor has a list named "input".'
    for point in points if plan.input_variables else ():
        if len(pieces_of(plan, point.read_input())) > len(plan.input_variables):
            yield f"The input of point {point.name} has more {plan.split} than there are variables to take them."
            return


def _gap_in(expected: list[str], check: CheckSettings) -> str | None:
    lenient = check.allow_extra or check.compare == "contains"
    if check.compare == "numbers" and not any(character.isdigit() for line in expected for character in line):
        return (
            f"has no number, and only numbers are compared, so any output {'' if lenient else 'without one '}passes it"
        )
    if not expected:
        return f"is empty, so {'any project' if lenient else 'only a project that gives no output'} passes it"
    return None


class IoGrader:
    """One point on a fresh machine."""

    def __init__(self, programs: Programs, artwork: Artwork, request: PointRequest, gauge: SharedReadings) -> None:
        rules = self._rules = request.rules
        self._request = request
        self._gauge = gauge.values
        self._seconds = 0.0
        self._unfinished = False
        self._stopwatch = Stopwatch(gauge)
        artwork.untimed = self._stopwatch.paused
        self._lines, self._expected = request.point.read_input(), request.point.read_expected()
        pieces = pieces_of(rules.plan, self._lines)
        self._trial = IoRun(programs.for_input(pieces), rules, pieces, self._expected, partial(Stage, artwork))
        self._machine = self._trial.machine

    def judge(self) -> Result:
        verdict = self._verdict(self._run())
        return verdict.on(
            self._request.point,
            self._seconds,
            self._machine.memory.peak,
            output=self._trial.output.lines,
            output_cut=self._trial.output.cut,
            steps=self._machine.steps,
            unfinished=self._unfinished,
            guesses=self._guesses(verdict),
        )

    def _verdict(self, failure: Verdict | None) -> Verdict:
        difference = self._trial.finish()
        if failure and (self._rules.must_finish or failure.status is Status.RE):
            return failure
        verdict = verdicts.wrong_answer(difference) if difference else self._ask_checker()
        return failure if failure and verdict.status is Status.WA else verdict

    def _ask_checker(self) -> Verdict:
        if not isinstance(output := self._trial.output.comparison, WholeOutput):
            return verdicts.ACCEPTED
        from scratch_judge_gui.judging.pool.watchdog import CHECKER_SECONDS
        from scratch_judge_gui.problem.compare.checkers import CheckerFailed, run_checker

        texts = "\n".join(self._lines), "\n".join(self._expected), output.text()
        self._gauge[Meter.CHECKING] = True
        try:
            opinion = run_checker(self._rules.check, *texts, CHECKER_SECONDS)
        except CheckerFailed as failure:
            return verdicts.checker_failed(self._rules.check, str(failure))
        finally:
            self._gauge[Meter.CHECKING] = False
        return verdicts.ACCEPTED if opinion.accepted else verdicts.rejected_by_checker(opinion.message)

    def _guesses(self, verdict: Verdict) -> tuple[Suggestion, ...]:
        is_endless = verdict.status is Status.TLE and self._unfinished
        if not (self._request.wants_guesses and (verdict.status is Status.WA or is_endless)):
            return ()
        from scratch_judge_gui.judging.kinds.io import guess

        # Without `must_finish`, the limit is not what stands in the way.
        finished = not (is_endless and self._rules.must_finish)
        return guess(self._trial, self._rules, self._lines, self._expected, finished)

    def _run(self) -> Verdict | None:
        """The failure that ended the run, if any. RE and MLE come before TLE, as they are the same on any machine."""
        try:
            self._trial.feed()
            finished = self._run_on_the_clock()
            self._unfinished = not finished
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
        steps_at, peak_at = int(Meter.STEPS), int(Meter.PEAK_BYTES)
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


def guess(
    trial: IoRun, rules: RunSettings, lines: list[str], expected: list[str], finished: bool
) -> tuple[Suggestion, ...]:
    machine = trial.machine
    project = machine.program.project
    scripts = survey_from(project, rules.plan.start)
    shown = {monitor.id for monitor in project.monitors if monitor.visible}

    def likeliest_first(slot: Slot) -> tuple[bool, int, int]:
        return project.sprites[slot.sprite].variables[slot.index].id not in shown, slot.sprite, -slot.index

    variables = {
        project.sprites[slot.sprite].variables[slot.index].name: machine.read_variable(slot)[:KEPT_CHARACTERS]
        for slot in sorted(scripts.variables_written, key=likeliest_first)
    }
    lists = {
        project.sprites[slot.sprite].lists[slot.index].name: machine.read_list(slot)
        for slot in sorted(scripts.lists_written)
        if len(machine.originals[slot.sprite].lists[slot.index]) <= len(expected) + _saved_length(project, slot)
    }
    speaks = bool(SPEECH & scripts.opcodes)
    run = FailedRun(rules.plan, rules.check, finished, speaks, lines, expected, trial.output.lines, variables, lists)
    return tuple(guess_at(run))


def _saved_length(project: Project, slot: Slot) -> int:
    return len(project.sprites[slot.sprite].lists[slot.index].items)
