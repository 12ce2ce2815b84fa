"""Loads a folder's behaviour tests and runs them, inside a worker."""

import os
import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from scratch_judge_gui.engine import MemoryLimit, OutOfMemory
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.pool.parsed import take_parsed
from scratch_judge_gui.judging.pool.protocol import BehaviourRequest, Reply
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.judging.scratch_limits import limit_notes
from scratch_judge_gui.judging.stopwatch import Stopwatch, settle
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem import Point
from scratch_judge_gui.testing.errors import place_of_frame
from scratch_judge_gui.testing.facts import GameFacts
from scratch_judge_gui.testing.loading import load_suite, loading_error
from scratch_judge_gui.testing.play import CompiledGame
from scratch_judge_gui.testing.playing.casting import Cast, Troupe
from scratch_judge_gui.testing.playing.study import Study
from scratch_judge_gui.testing.record import Conclusion, Outcome
from scratch_judge_gui.testing.reviewing import Doubt, doubt_about, facts_of
from scratch_judge_gui.testing.session import GameSession
from scratch_judge_gui.testing.suite import Suite
from scratch_judge_gui.workers.process import Parent
from scratch_judge_gui.workers.shared_readings import Meter

_TOO_SLOW = Message("behaviour.too-slow", "The test has used up its CPU time.")
_LOOK_EVERY_SECONDS = 0.1
# Code that sleeps, or waits for something, uses no CPU time. A busy computer still gives running code some.
_LONGEST_IDLE_SECONDS = 5.0
_IDLE_SHARE = 0.01


class BehaviourGrader:
    """Runs the tests on one project. If one has to be left running, the worker ends after its reply."""

    def __init__(self, project_content: bytes, parent: Parent) -> None:
        self._content, self._parent, self._readings = project_content, parent, parent.readings
        self._stopwatch = Stopwatch(parent.readings)
        self._suite: Suite | None = None
        self._troupe: Troupe | None = None
        self._cast: tuple[object, Cast] | None = None

    def grade(self, request: BehaviourRequest) -> Reply:
        try:
            suite = self._suite = self._suite or self._load(request)
            if request.only_lists:
                return Reply(verdicts.ACCEPTED.on(request.point), defined=_defined(suite, after=0))
            return self._run(suite, request)
        except JudgeError as error:
            return Reply(_not_loaded(request.point, error))

    def _compiled(self, settings: RunSettings) -> Troupe:
        if self._troupe is None:
            limit = MemoryLimit(settings.memory_bytes, settings.count_saved)
            with self._readings.loading():
                game = CompiledGame(take_parsed(self._content), limit)
            game.artwork.untimed = self._stopwatch.paused
            self._troupe = Troupe(Study(game, self._stopwatch.paused))
            settle(self._readings)
        return self._troupe

    def _cast_for(self, suite: Suite, request: BehaviourRequest) -> Cast | None:
        if suite.solution is None or not suite.tests[request.point.name].has_roles:
            return None
        corrections = request.corrections.get("roles", {})
        if self._cast is None or self._cast[0] != corrections:
            aliases = {name: names for _, names in suite.role_names for name in names}
            self._cast = corrections, Cast(suite.solution, self._compiled(request.settings), aliases, corrections)
        self._cast[1].asked.clear()
        return self._cast[1]

    def _load(self, request: BehaviourRequest) -> Suite:
        def give_up(place: str | None) -> None:
            self._leave(_not_loaded(request.point, loading_error(request.folder, _hangs(place))))

        if request.only_lists:
            self._stopwatch.start()  # For the watchdog, in case the code hangs where no other thread can run.
        with watch_for_hangs(request.folder, request.call_seconds, lambda: 0, lambda: False, give_up):
            return load_suite(request.folder, request.run_python)

    def _run(self, suite: Suite, request: BehaviourRequest) -> Reply:
        point, stopwatch, readings = request.point, self._stopwatch, self._readings.values
        if point.name not in suite.tests:
            gone = Message("behaviour.gone", 'The test "{name}" is no longer defined.', name=point.name)
            raise JudgeError(gone.advising("Judge the project again."))
        suite.alone = request.alone
        for name in request.passed.keys() & suite.tests.keys():
            suite.tests[name].state = "passed" if request.passed[name] else "failed"
        known, limit = len(suite.tests), request.settings.milliseconds / 1000
        test, study = suite.tests[point.name], self._compiled(request.settings).study
        cast = self._cast_for(suite, request)
        session = GameSession(suite, test, study, cast)
        machine = session.play.machine

        def result(outcome: Outcome, seconds: float) -> Result:
            return verdicts.of_behaviour(outcome).on(
                point,
                seconds,
                machine.memory.peak,
                steps=machine.steps,
                log=session.log.entries(),
                picture=session.picture,
                recorded_input=session.recorded_input(),
                facts=facts_of(session, cast).to_json(),
            )

        def passes_with(other: Cast) -> bool:
            return GameSession(suite, replace(test, state="pending"), study, other).run().ending is Conclusion.PASSED

        def give_up(place: str | None) -> None:
            session.decide(Conclusion.HUNG if place else Conclusion.TOO_SLOW, _hangs(place) if place else _TOO_SLOW)
            assert session.outcome is not None
            self._leave(result(session.outcome, stopwatch.cpu_seconds()))

        def progress() -> object:
            # The stopwatch stands while costumes are decoded, which is no hang either.
            return (session.beats, readings[Meter.CLOCK_START]) if readings[Meter.CLOCK_RUNNING] else object()

        def is_late() -> bool:
            return bool(readings[Meter.CLOCK_RUNNING]) and stopwatch.cpu_seconds() > limit

        stopwatch.start()
        try:
            with watch_for_hangs(suite.folder, request.call_seconds, progress, is_late, give_up):
                outcome = session.run()
        finally:
            seconds = stopwatch.stop()
        with suppress(OutOfMemory):  # A short test may have ended before the first account. Its verdict stands.
            machine.memory.measure()
        final = result(outcome, seconds)
        for note in limit_notes(machine) if final.failed else ():
            final = final.with_message(note)
        is_judged = outcome.ending in (Conclusion.PASSED, Conclusion.FAILED, Conclusion.TIMED_OUT)
        if cast and is_judged and not request.corrections.get("settled"):
            may_repeat = test.is_repeatable and not (suite.listening or suite.at_start or suite.at_finish)
            if doubt := doubt_about(cast, final.status is Status.AC, passes_with if may_repeat else None):
                final = _asking(final, doubt)
        return Reply(final, defined=_defined(suite, after=known))

    def _leave(self, result: Result) -> None:
        self._parent.send(Reply(replace(result, killed=True)))
        os._exit(0)


def _asking(result: Result, doubt: Doubt) -> Result:
    """Until the teacher has answered, the point earns nothing."""
    if result.status is Status.AC:
        unsure = verdicts.rejected(Message("behaviour.unsure", "The test passes, if the roles are right."))
        result = replace(result, status=unsure.status, details=unsure.details)
    facts = replace(GameFacts.of(result.facts), proposal={"roles": doubt.roles})
    return replace(result, review=doubt.question, facts=facts.to_json())


def _hangs(place: str | None) -> Message:
    return Message("behaviour.hangs", "{place}: This code does not end.", place=place).advising(
        "To wait for the game, use on.after or on.when instead of a loop or a sleep."
    )


def _defined(suite: Suite, after: int) -> tuple[tuple[str, float, float], ...]:
    return tuple((test.name, test.mode.seconds, test.worth) for test in islice(suite.tests.values(), after, None))


def _not_loaded(point: Point, error: JudgeError) -> Result:
    return verdicts.runtime_error("TestsNotLoaded", error.message).on(point)


@contextmanager
def watch_for_hangs(
    folder: Path,
    call_seconds: float,
    progress: Callable[[], Hashable],
    is_late: Callable[[], bool],
    give_up: Callable[[str | None], None],
) -> Iterator[None]:
    """Notices a test that will not end. Unlike the watchdog, it can name the line.

    `progress` gives a new value as long as the teacher's code keeps returning.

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

    thread = threading.Thread(target=watch, name="watch for hangs", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _cpu_of_other_threads() -> float:
    return time.process_time() - time.thread_time()
