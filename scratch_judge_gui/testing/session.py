"""One test from its first unit to its verdict."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from scratch_judge_gui.engine import OutOfMemory, UnknownBlock
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing.causes import cause
from scratch_judge_gui.testing.errors import Abort, Finish, Unplayed, describe_error, words_of
from scratch_judge_gui.testing.facts import Cause
from scratch_judge_gui.testing.names import Roles
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.playing.player import Player
from scratch_judge_gui.testing.playing.study import Study
from scratch_judge_gui.testing.record import (
    FAILED,
    SLACK_SECONDS,
    Conclusion,
    EntryKind,
    Log,
    Outcome,
    RecordedInput,
    Words,
    filled,
)
from scratch_judge_gui.testing.suite import Body, Case, Suite, current_suite

_PASSED = Message("test.passed", "Passed: {reason}", reason="")


class GameSession:
    """`depth` counts the calls of the teacher's code in progress. `beats` grows as long as none of them hangs."""

    def __init__(self, suite: Suite, test: Case, study: Study, roles: Roles | None = None) -> None:
        self.suite, self.test = suite, test
        self.study = study
        self.play = Play(study.game, test.turbo)
        self.play.machine.roles = roles
        self.cause: Cause | None = None
        self.log = Log()
        self.outcome: Outcome | None = None
        self.picture: bytes | None = None
        self.blamed: tuple[int | None, int | None] = None, None
        self.at_timeout: list[Callable[[], None]] = []
        self.depth = self.beats = 0
        self._listening = list(suite.listening)
        self._count = 0
        self._failure: Outcome | None = None
        self._units = 0

    @property
    def is_open(self) -> bool:
        return self.test.state == "running" and self.outcome is None

    @cached_property
    def player(self) -> Player:
        return Player(self.play, partial(self.note, "action"), self.beat)

    def beat(self) -> None:
        """Shows that long work inside one call is no hang."""
        self.beats += 1

    def run(self) -> Outcome:
        global _running
        suite, _running = self.suite, self
        try:
            if not suite.started:
                suite.started = True
                for handler in suite.at_start:
                    self._attempt(handler)
            if self.outcome is None:
                self._unit(_starts(self.test.name), self.test.body, self._review_first_unit)
            if self.is_open:
                self._play_on()
            if all(test.state != "pending" for test in suite.tests.values()):
                suite.started = False
                for finisher in suite.at_finish:
                    self._attempt_aside("on.finish", finisher, suite.totals())
        finally:
            _running = None
        assert self.outcome is not None
        return self.outcome

    def recorded_input(self) -> RecordedInput:
        play = self.play
        decided_at = self.outcome.position if self.outcome else play.observer.position
        return RecordedInput(play.turbo, tuple(play.actions), play.machine.frames, decided_at, *self.blamed)

    def note(self, kind: EntryKind, words: Words) -> None:
        self.log.add(self.play.machine.seconds, kind, words, self.play.observer.position)

    def add_result(self, passed: bool, words: Words) -> None:
        if passed and self.outcome is None:
            self._count += 1
            self.note("pass", words)
            return
        message = words if isinstance(words, str) else words()
        if self.outcome is not None:
            self.note("comment", Message("test.late", "After the verdict: {result}", result=message))
            return
        self._count += 1
        self.note("fail", message)
        self._failure = self._failure or Outcome(Conclusion.FAILED, message, self.play.observer.position)

    def append(self, session_name: str, label: str, body: Body) -> None:
        if self.is_open and session_name in ("^", self.test.name):
            self._unit(_starts(label), body, self._review)

    def listen(self, listening: Body) -> None:
        """For this test only."""
        if self.is_open:
            listening()
        else:
            self._listening.append(listening)

    def handle(self, handler: Callable[..., object], *details: Any) -> None:
        """Never raises, as it may be called from the middle of a block."""
        if self.is_open:
            self._attempt(handler, *details)
            self._review()

    def decide(self, ending: Conclusion, reason: str, error_name: str = "") -> None:
        self._settle(Outcome(ending, reason, self.play.observer.position, error_name))

    def _play_on(self) -> None:
        for listening in self._listening:
            self.handle(listening)
        machine, end = self.play.machine, self.test.mode.seconds - SLACK_SECONDS
        try:
            while self.outcome is None:
                self.play.step()
                if machine.seconds >= end:
                    self._time_out()
        except (OutOfMemory, MemoryError):
            self._break_off(Conclusion.OUT_OF_MEMORY, Message("test.memory", "The project used too much memory."))
        except UnknownBlock as error:
            self._break_off(Conclusion.RAISED, words_of(error), "UnknownBlock")

    def _time_out(self) -> None:
        for handler in self.at_timeout:
            self.handle(handler)
        if self.is_open:
            self._unit(Message("test.time-up", "The time is up."), lambda: None, lambda: self._conclude(timed_out=True))

    def _break_off(self, ending: Conclusion, reason: str, error_name: str = "") -> None:
        if self.is_open:
            self.decide(ending, reason, error_name)
            self._unit(Message("test.broken-off", "The run cannot go on."), lambda: None, lambda: None)

    def _unit(self, announcement: str, body: Body, review: Callable[[], None]) -> None:
        module = self.test.module
        self.note("comment", announcement)

        def with_setup() -> None:
            if module.setup:
                module.setup(self.test)
            body()

        self._units += 1
        self._attempt(with_setup)
        self._units -= 1
        review()
        if module.teardown:
            self._attempt_aside("teardown", module.teardown, self.test)

    def _attempt(self, code: Callable[..., object], *details: Any) -> None:
        match self._call(code, *details):
            case None:
                pass
            case Abort() as signal:
                if isinstance(signal, Unplayed):
                    self.cause = cause(Message("cause.no-role", "{words}", words=words_of(signal)))
                self.decide(Conclusion.FAILED, words_of(signal))
            case Finish() as signal:
                self.note("comment", f"FINISH: {signal}".removesuffix(": "))
                self._conclude()
            case error:
                self.decide(Conclusion.RAISED, describe_error(error, self.suite.folder), type(error).__name__)

    def _attempt_aside(self, what: str, code: Callable[..., object], *details: Any) -> None:
        """For code that has no say in the verdict."""
        if (error := self._call(code, *details)) is not None:
            cause = describe_error(error, self.suite.folder)
            self.note("comment", Message("test.aside", "In {code}: {cause}", code=what, cause=cause))

    def _call(self, code: Callable[..., object], *details: Any) -> BaseException | None:
        self.depth += 1
        self.beats += self.depth == 1
        try:
            code(*details)
        except BaseException as error:  # even sys.exit()
            return error
        finally:
            self.depth -= 1
        return None

    def _review_first_unit(self) -> None:
        if self.test.mode.kind != "ASYNCH":
            self._conclude()
        elif self.outcome is None:
            self.test.state = "running"
            self._review()

    def _review(self) -> None:
        needed = self.test.mode.results
        # A session that needs no results waits for its time-out: that is how "never" is written.
        if not self._units and (self._failure or (needed is not None and self._count >= max(needed, 1))):
            self._conclude()

    def _conclude(self, timed_out: bool = False) -> None:
        needed, count = self.test.mode.results, self._count
        if self._failure:
            self._settle(self._failure)
        elif needed is None or count == needed:
            reason = Message.counted("test.results", "It has {count} result.", "It has {count} results.", count)
            self.decide(Conclusion.PASSED, reason)
        elif timed_out and count < needed:
            self.decide(Conclusion.TIMED_OUT, _too_few(needed, count, self.test.mode.seconds))
        else:
            self.decide(Conclusion.FAILED, _miscount(needed, count))

    def _settle(self, outcome: Outcome) -> None:
        if self.outcome is None:
            self.outcome = outcome
            self.test.state = "passed" if outcome.ending is Conclusion.PASSED else "failed"
            self.note("comment", filled(_PASSED if self.test.state == "passed" else FAILED, reason=outcome.reason))


_running: GameSession | None = None


def running_session() -> GameSession | None:
    return _running


def current_session() -> GameSession:
    if _running is None:
        current_suite()  # Its error says more, if the file was not loaded by the judge.
        refusal = Message("test.none", "No test is running yet.").advising("Move this into a test or a handler.")
        raise RuntimeError(refusal)
    return _running


def _starts(name: str) -> Message:
    return Message("test.starts", '"{name}" starts.', name=name)


def _too_few(needed: int, got: int, seconds: float) -> Message:
    return Message.counted(
        "test.few",
        "After {time} game seconds the test has {got} of {count} result.",
        "After {time} game seconds the test has {got} of {count} results.",
        needed,
        time=format(seconds, "g"),
        got=got,
    )


def _miscount(needed: int, got: int) -> Message:
    return Message.counted(
        "test.count",
        "The test needs {count} result, but has {got}.",
        "The test needs {count} results, but has {got}.",
        needed,
        got=got,
    )
