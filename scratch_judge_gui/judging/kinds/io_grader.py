"""Runs points of input and output, inside a worker."""

import gc
import traceback
from dataclasses import replace
from functools import partial, reduce
from time import perf_counter

from scratch_judge_gui.engine import OutOfMemory, Slot, UnknownBlock
from scratch_judge_gui.engine.cast_tables import forget_casts
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.kinds.io_run import IoRun, Programs, pieces_of
from scratch_judge_gui.judging.pool.parsed import take_parsed
from scratch_judge_gui.judging.pool.protocol import IoRequest, Reply
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.judging.scratch_limits import limit_notes
from scratch_judge_gui.judging.stopwatch import Stopwatch, settle
from scratch_judge_gui.judging.verdicts import Verdict
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import KEPT_CHARACTERS, Plan, Point
from scratch_judge_gui.problem.compare.comparison import LineCredit, WholeOutput
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.io.plan import Handling
from scratch_judge_gui.problem.io.planner import SPEECH, survey_from
from scratch_judge_gui.project import Project
from scratch_judge_gui.stage import Artwork, Stage
from scratch_judge_gui.workers.shared_readings import Meter, SharedReadings

# What a script that only waits is charged in about half an hour of game time.
_MOST_IDLE_STEPS = 1_400_000_000


class _Compiled:
    def __init__(self, project_content: bytes, plan: Plan, readings: SharedReadings) -> None:
        with readings.loading():
            self.project = take_parsed(project_content)
            self.programs, self.artwork = Programs(plan, self.project), Artwork(self.project)
        self.programs.compiling = readings.loading


class IoGrader:
    """Grades one project's points. It compiles the project once for each plan that they come with."""

    def __init__(self, project_content: bytes, readings: SharedReadings) -> None:
        self._content, self._readings = project_content, readings
        self._compiled: dict[Plan, _Compiled] = {}

    def grade(self, request: IoRequest) -> Reply:
        point, plan = request.point, request.settings.plan
        try:
            compiled = self._compiled.get(_as_compiled(plan)) or self._compile(point, plan)
            compiled.artwork.forget_poses()
            forget_casts()
            gc.collect()  # No point pays for clearing up after the one before.
            return _TimedRun(compiled, request, self._readings).judge()
        except JudgeError as error:
            return Reply(verdicts.runtime_error("UnreadableFile", error.message).on(point))

    def _compile(self, point: Point, plan: Plan) -> _Compiled:
        compiled = self._compiled[_as_compiled(plan)] = _Compiled(self._content, plan, self._readings)
        compiled.programs.for_input(pieces_of(plan, point.read_input()))
        settle(self._readings)
        return compiled


def _as_compiled(plan: Plan) -> Plan:
    """Plans that differ only in how the project is worked share their programs."""
    return replace(plan, handling=Handling(stock_answers=plan.handling.stock_answers)) if plan.handling else plan


class _TimedRun:
    """One point on a fresh machine, under its limits."""

    def __init__(self, compiled: _Compiled, request: IoRequest, readings: SharedReadings) -> None:
        settings = self._settings = request.settings
        programs, artwork, self._project = compiled.programs, compiled.artwork, compiled.project
        self._request = request
        self._readings = readings.values
        self._seconds = 0.0
        self._unfinished = False
        self._credit = 0.0
        self._stopwatch = Stopwatch(readings)
        artwork.untimed = self._stopwatch.paused
        self._lines, self._expected = request.point.read_input(), request.point.read_expected()
        pieces = pieces_of(settings.plan, self._lines)
        self._io_run = programs.new_run(settings, pieces, self._expected, partial(Stage, artwork))
        self._machine = self._io_run.machine
        self._machine.tier.untimed = self._stopwatch.paused

    def judge(self) -> Reply:
        verdict = self._verdict(self._run())
        observation, notes = self._io_run.observation(), limit_notes(self._machine)
        result = verdict.on(
            self._request.point,
            self._seconds,
            self._machine.memory.peak,
            output=self._io_run.output.lines,
            output_cut=self._io_run.output.cut,
            steps=self._machine.steps,
            busy_steps=self._machine.busy_steps,
            unfinished=self._unfinished,
            partial_credit=self._credit if verdict.status is Status.WA else 0.0,
            # A run that is only watched gets its verdict later.
            warnings=(*self._project.warnings, *self._machine.tier.warnings, *(notes if observation else ())),
        )
        if verdict.status is not Status.AC:
            result = reduce(Result.with_message, notes, result)
        return Reply(result, self._guesses(verdict), observation=observation)

    def _verdict(self, failure: Verdict | None) -> Verdict:
        difference = self._io_run.finish()
        if failure and (self._settings.must_finish or failure.status is Status.RE):
            return failure
        if isinstance(comparison := self._io_run.output.comparison, LineCredit):
            self._credit = comparison.credit
        verdict = (
            verdicts.wrong_answer(difference, self._io_run.answers.unanswered) if difference else self._ask_checker()
        )
        return failure if failure and verdict.status is Status.WA else verdict

    def _ask_checker(self) -> Verdict:
        if not isinstance(output := self._io_run.output.comparison, WholeOutput):
            return verdicts.ACCEPTED
        from scratch_judge_gui.judging.pool.watchdog import CHECKER_SECONDS
        from scratch_judge_gui.problem.compare.checkers import CheckerFailed, run_checker

        texts = "\n".join(self._lines), "\n".join(self._expected), output.text()
        self._readings[Meter.CHECKING] = True
        try:
            opinion = run_checker(self._settings.check, *texts, CHECKER_SECONDS)
        except CheckerFailed as failure:
            return verdicts.checker_failed(self._settings.check, failure.args[0])
        finally:
            self._readings[Meter.CHECKING] = False
        self._credit = opinion.credit
        return verdicts.ACCEPTED if opinion.accepted else verdicts.rejected_by_checker(opinion.message)

    def _guesses(self, verdict: Verdict) -> tuple[Suggestion, ...]:
        is_endless = verdict.status is Status.TLE and self._unfinished
        if not (self._request.wants_guesses and (verdict.status is Status.WA or is_endless)):
            return ()
        # Without `must_finish`, the limit is not what stands in the way.
        finished = not (is_endless and self._settings.must_finish)
        return _guess(self._io_run, self._settings, self._lines, self._expected, finished)

    def _run(self) -> Verdict | None:
        """The failure that ended the run, if any. RE and MLE come before TLE, as they are the same on any machine."""
        try:
            self._io_run.feed()
            finished = self._run_on_the_clock()
            self._unfinished = not finished
            self._machine.memory.measure()
        except (OutOfMemory, MemoryError):
            return verdicts.OUT_OF_MEMORY
        except UnknownBlock as error:
            return verdicts.runtime_error("UnknownBlock", error.args[0])
        except Exception as error:
            traceback.print_exc()
            return verdicts.own_fault(error)
        if self._is_out_of_steps():
            return verdicts.out_of_steps(self._settings.steps or 0)
        return None if finished and self._seconds * 1000 <= self._settings.milliseconds else verdicts.OUT_OF_TIME

    def _is_out_of_steps(self) -> bool:
        machine, limit = self._machine, self._settings.steps
        if limit is None:
            return False
        # Waiting is free, but a project that waits for ever must end too.
        return machine.busy_steps > limit or machine.steps > limit + _MOST_IDLE_STEPS

    def _run_on_the_clock(self) -> bool:
        """Whether the project came to its end."""
        machine, memory, readings, stopwatch = self._machine, self._machine.memory, self._readings, self._stopwatch
        steps_at, peak_at = int(Meter.STEPS), int(Meter.PEAK_BYTES)
        limit, has_step_limit = self._settings.milliseconds / 1000, self._settings.steps is not None
        # The CPU clock is dear to read, and it cannot pass the limit before the wall clock has.
        next_look = perf_counter() + limit

        def has_time_left() -> bool:
            nonlocal next_look
            readings[steps_at] = machine.steps
            readings[peak_at] = memory.peak
            if has_step_limit and self._is_out_of_steps():
                return False
            if (now := perf_counter()) <= next_look:
                return True
            next_look = now + limit - stopwatch.cpu_seconds()
            return next_look >= now

        stopwatch.start()
        try:
            self._io_run.start()
            return self._io_run.run(has_time_left)
        finally:
            self._seconds = stopwatch.stop()
            readings[steps_at] = machine.steps


def _guess(
    io_run: IoRun, settings: RunSettings, lines: list[str], expected: list[str], finished: bool
) -> tuple[Suggestion, ...]:
    """The settings under which a failed run might pass."""
    from scratch_judge_gui.problem.compare.near_misses import FailedRun, guess_at

    machine = io_run.machine
    project = machine.program.project
    scripts = survey_from(project, settings.plan.start)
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
    run = FailedRun(
        settings.plan, settings.check, finished, speaks, lines, expected, io_run.output.lines, variables, lists
    )
    return tuple(guess_at(run))


def _saved_length(project: Project, slot: Slot) -> int:
    return len(project.sprites[slot.sprite].lists[slot.index].items)
