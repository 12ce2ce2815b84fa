"""Loads a folder's behaviour tests and runs them, inside a worker."""

import gc
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from scratch_judge_gui.engine import MemoryLimit, OutOfMemory
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.behaviour_limits import rules_for, seconds_for_one_call
from scratch_judge_gui.judging.pool.protocol import BehaviourRequest
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.judging.stopwatch import Stopwatch
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Point
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.testing.loading import load_suite, loading_error
from scratch_judge_gui.testing.places import place_of_frame
from scratch_judge_gui.testing.play import CompiledGame
from scratch_judge_gui.testing.record import Conclusion, Outcome
from scratch_judge_gui.testing.session import GameSession
from scratch_judge_gui.testing.suite import Suite
from scratch_judge_gui.workers.shared_readings import Meter, SharedReadings

_HANGS = "This code does not end. To wait for the game, use on.after or on.when instead of a loop or a sleep."
_TOO_SLOW = "The test has used up its CPU time."


class BehaviourGrader:
    """`reply` is for the result of a test that has to be left running. The process ends after it."""

    def __init__(
        self, rules: RunSettings, project_content: bytes, gauge: SharedReadings, reply: Callable[[Result], None]
    ) -> None:
        self._rules, self._content, self._gauge, self._reply = rules, project_content, gauge, reply
        self._stopwatch = Stopwatch(gauge)
        self._suite: Suite | None = None

    def judge(self, request: BehaviourRequest) -> Result:
        point = request.point
        try:
            suite = self._suite = self._suite or self._load(request)
            if request.only_lists:
                return verdicts.ACCEPTED.on(point, defined=_defined(suite, after=0))
            return self._run(suite, request)
        except OutOfMemory:
            return verdicts.OUT_OF_MEMORY.on(point, memory_bytes=self._rules.memory_bytes)
        except JudgeError as error:
            return _not_loaded(point, error)
        except Exception as error:
            traceback.print_exc()
            return verdicts.own_fault(error).on(point)

    @cached_property
    def _subject(self) -> CompiledGame:
        rules = self._rules
        subject = CompiledGame(parse_project(self._content), MemoryLimit(rules.memory_bytes, rules.count_saved))
        subject.artwork.untimed = self._stopwatch.paused
        gc.collect()
        gc.freeze()  # Later collections skip the program, however large it is.
        return subject

    def _load(self, request: BehaviourRequest) -> Suite:
        def give_up(place: str | None) -> None:
            self._leave(_not_loaded(request.point, loading_error(request.folder, f"{place}: {_HANGS}")))

        if request.only_lists:
            self._stopwatch.start()  # For the watchdog, in case the code hangs where no other thread can run.
        with watch_for_hangs(request.folder, seconds_for_one_call(self._rules), lambda: 0, lambda: False, give_up):
            return load_suite(request.folder, request.run_python)

    def _run(self, suite: Suite, request: BehaviourRequest) -> Result:
        point, stopwatch, gauge = request.point, self._stopwatch, self._gauge.values
        if point.name not in suite.tests:
            raise JudgeError(f'The test "{point.name}" is no longer defined. Judge the project again.')
        suite.alone = request.alone
        for name in request.passed.keys() & suite.tests.keys():
            suite.tests[name].state = "passed" if request.passed[name] else "failed"
        known, limit = len(suite.tests), rules_for(point, self._rules).milliseconds / 1000
        session = GameSession(suite, suite.tests[point.name], self._subject)
        machine = session.play.machine

        def result(outcome: Outcome, seconds: float) -> Result:
            return verdicts.of_behaviour(outcome).on(
                point,
                seconds,
                machine.memory.peak,
                steps=machine.steps,
                log=session.log.entries(),
                picture=session.picture,
                take=session.take(),
            )

        def give_up(place: str | None) -> None:
            session.decide(
                Conclusion.HUNG if place else Conclusion.TOO_SLOW, f"{place}: {_HANGS}" if place else _TOO_SLOW
            )
            assert session.outcome is not None
            self._leave(result(session.outcome, stopwatch.cpu_seconds()))

        def progress() -> object:
            # The stopwatch stands while costumes are decoded, which is no hang either.
            return (session.beats, gauge[Meter.CLOCK_START]) if gauge[Meter.CLOCK_RUNNING] else object()

        def is_late() -> bool:
            return bool(gauge[Meter.CLOCK_RUNNING]) and stopwatch.cpu_seconds() > limit

        stopwatch.start()
        try:
            with watch_for_hangs(suite.folder, seconds_for_one_call(self._rules), progress, is_late, give_up):
                outcome = session.run()
        finally:
            seconds = stopwatch.stop()
        with suppress(OutOfMemory):  # A short test may have ended before the first account. Its verdict stands.
            machine.memory.measure()
        return replace(result(outcome, seconds), defined=_defined(suite, after=known))

    def _leave(self, result: Result) -> None:
        self._reply(replace(result, killed=True))
        os._exit(0)


def _defined(suite: Suite, after: int) -> tuple[tuple[str, float], ...]:
    return tuple((test.name, test.mode.seconds) for test in islice(suite.tests.values(), after, None))


def _not_loaded(point: Point, error: JudgeError) -> Result:
    return verdicts.runtime_error("TestsNotLoaded", str(error)).on(point)


_LOOK_EVERY_SECONDS = 0.1
# Code that sleeps, or waits for something, uses no CPU time. A busy computer still gives running code some.
_LONGEST_IDLE_SECONDS = 5.0
_IDLE_SHARE = 0.01


@contextmanager
def watch_for_hangs(
    folder: Path,
    call_seconds: float,
    progress: Callable[[], Hashable],
    is_late: Callable[[], bool],
    give_up: Callable[[str | None], None],
) -> Iterator[None]:
    """`progress` gives a new value as long as the teacher's code keeps returning.

    `give_up` is called on another thread: with the place at which that code hangs, or with None once `is_late`.
    """
    watched_thread, over = threading.get_ident(), threading.Event()

    def watch() -> None:
        mark, cpu_start, idle = progress(), _cpu_of_other_threads(), 0.0
        last_cpu = cpu_start
        while not over.wait(_LOOK_EVERY_SECONDS):
            cpu = _cpu_of_other_threads()
            idle = idle + _LOOK_EVERY_SECONDS if cpu - last_cpu < _IDLE_SHARE * _LOOK_EVERY_SECONDS else 0.0
            last_cpu = cpu
            if (latest := progress()) != mark:
                mark, cpu_start, idle = latest, cpu, 0.0
            if cpu - cpu_start > call_seconds or idle > _LONGEST_IDLE_SECONDS:
                place = place_of_frame(sys._current_frames().get(watched_thread), folder)
                if place and progress() == mark:  # The code may have been called only just now.
                    return give_up(place)
                # It is the project, or the judge, that has taken this long.
                cpu_start, idle = cpu, 0.0
            if is_late():
                return give_up(None)

    thread = threading.Thread(target=watch, name="sentinel", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _cpu_of_other_threads() -> float:
    return time.process_time() - time.thread_time()
