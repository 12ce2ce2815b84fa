"""Takes one project through a test's steps."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.actions import ActionStep
from scratch_judge_gui.testing.errors import Abort
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.looking import Eyes, Seen, Sight
from scratch_judge_gui.testing.nocode.matching import holds
from scratch_judge_gui.testing.nocode.model import Check, Scenario, Subject, When
from scratch_judge_gui.testing.nocode.wording import expectation, moment, observation
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.record import Words, filled
from scratch_judge_gui.testing.session import SLACK_SECONDS

# Yields whenever the next frame is to be played.
Frames: TypeAlias = Iterator[None]

_QUESTION_SECONDS = 30
_FINISHING_SECONDS = 60
_FRAMES_OF_A_TAP = 2
# A frame with a script that runs without screen refresh lasts half a second.
_LONG_FRAME_SECONDS = 0.6
_UNMET = Message("check.unmet", "Expected {expected}, but {seen} ({when}).", expected="", seen="", when="")
_NO_QUESTION = Message(
    "step.no-question", 'Expected a question to answer with "{text}", but none came ({when}).', text="", when=""
)


class Failed(Abort):
    """A check is not met."""

    def __init__(self, message: str, sight: Sight | None = None) -> None:
        super().__init__(message)
        self.sight = sight


@dataclass
class _Watch:
    """A check under way. `before` is shared, and is filled late if the green flag has yet to set things up."""

    check: Check
    before: dict[Check, Seen]
    last: Sight | None = None
    last_words: Sight | None = None


@dataclass(frozen=True)
class Audience:
    """Who hears of each action and each passed check, and is asked to look at the drawing."""

    drawing: Callable[[Check], None]
    acted: Callable[[Words], object] = field(default=lambda words: None)
    passed: Callable[[Words], object] = field(default=lambda words: None)


def longest_seconds(scenario: Scenario) -> float:
    """More game time than the steps can take."""
    return 5 + sum(_longest_wait(step) + 2 * _FRAMES_OF_A_TAP * _LONG_FRAME_SECONDS for step in scenario.steps)


def _longest_wait(step: model.Step) -> float:
    match step:
        case actions.WaitUntilFinished() | Check(subject=Subject.DRAWING):
            return _FINISHING_SECONDS
        case actions.Wait(seconds=seconds) | Check(seconds=seconds):
            return seconds or 0
        case actions.WaitFrames(frames):
            return frames * _LONG_FRAME_SECONDS
    return _QUESTION_SECONDS if isinstance(step, actions.Answer) else 0


class Performance:
    """Raises `Failed` at the first check that is not met."""

    def __init__(self, scenario: Scenario, play: Play, audience: Audience) -> None:
        self._steps, self._play, self._machine, self._audience = scenario.steps, play, play.machine, audience
        self._relative = [check for check in scenario.checks if check.is_relative]
        self._eyes = Eyes(play, scenario.checks)
        self._standing: list[_Watch] = []
        self._last_action: Callable[[], str] | None = None
        self._remembering = False
        # The kinds of the actions that the project will only get in the next frame.
        self._pending: set[type] = set()
        self._tap_ends = 0
        self._before: dict[Check, Seen] = {}
        self._mark_moment()

    def frames(self) -> Frames:
        at_end: list[_Watch] = []
        for step in self._steps:
            if not isinstance(step, Check):
                yield from self._act(step)
            elif step.when is When.AT_END:
                at_end.append(_Watch(step, self._before))
            elif step.when in (When.ALWAYS, When.NEVER) and step.seconds is None:
                self._standing.append(_Watch(step, self._before))
            else:
                yield from self._check(_Watch(step, self._before))
        yield from self._settle()
        if any(watch.last is None for watch in self._standing):
            yield from self._frame()
        for watch in at_end:
            yield from self._check(watch)
        for watch in self._standing:
            self._pass(watch)

    def _act(self, action: ActionStep) -> Frames:
        match action:
            case actions.Wait(seconds):
                yield from self._wait(seconds)
            case actions.WaitFrames(frames):
                for _ in range(frames):
                    yield from self._frame()
            case actions.WaitUntilFinished():
                yield from self._finish()
            case actions.Remember():
                yield from self._settle()
                self._remembering = True
                self._mark_moment()
            case _:
                yield from self._give(action)

    def _give(self, action: ActionStep) -> Frames:
        is_tap = isinstance(action, actions.Press | actions.Click | actions.ClickAt)
        if is_tap or isinstance(action, actions.Answer):
            while self._pending & {actions.GreenFlag, actions.Answer}:
                yield from self._frame()
        while self._machine.frames < self._tap_ends:
            yield from self._frame()
        if isinstance(action, actions.Answer):
            yield from self._wait(_QUESTION_SECONDS, until=lambda: self._machine.questions.open is not None)
            if not self._machine.questions.open:
                raise Failed(filled(_NO_QUESTION, text=action.text, when=self._when()))
        self._pending.add(type(action))
        if not (self._remembering or isinstance(action, actions.Release | actions.MouseUp)):
            self._mark_moment()
        if is_tap:
            self._tap_ends = self._machine.frames + _FRAMES_OF_A_TAP
        self._last_action, orders = actions.orders_for(action, self._machine)
        self._audience.acted(self._last_action)
        self._play.order(*orders)

    def _check(self, watch: _Watch) -> Frames:
        check = watch.check
        if check.subject is Subject.DRAWING:
            yield from self._finish()
            self._audience.drawing(check)
            return
        if check.seconds is None:
            yield from self._settle()
        elif check.when is When.WITHIN:
            yield from self._wait(check.seconds, until=lambda: not self._pending and self._holds(watch))
        else:
            self._standing.append(watch)
            yield from self._wait(check.seconds)
            self._standing.pop()
        self._insist(watch)
        self._pass(watch)

    def _wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> Frames:
        due = self._machine.seconds + seconds - SLACK_SECONDS
        while self._machine.seconds < due and not until():
            yield from self._frame()

    def _settle(self) -> Frames:
        while self._pending or self._machine.frames < self._tap_ends:
            yield from self._frame()

    def _finish(self) -> Frames:
        machine = self._machine
        yield from self._settle()
        yield from self._wait(_FINISHING_SECONDS, lambda: bool(machine.questions.open) or not machine.scheduler.running)

    def _frame(self) -> Frames:
        self._eyes.begin_frame()
        yield
        self._pending.clear()
        if not self._before:
            self._fill_moment()
        for watch in self._standing:
            self._insist(watch)

    def _mark_moment(self) -> None:
        if self._before:
            self._before = {}
        if actions.GreenFlag not in self._pending:
            self._fill_moment()

    def _fill_moment(self) -> None:
        self._before.update({check: self._eyes.look(check).value for check in self._relative})

    def _holds(self, watch: _Watch) -> bool:
        watch.last = sight = self._eyes.look(watch.check)
        if watch.check.subject is Subject.SPEECH and sight.value:
            watch.last_words = sight
        return holds(watch.check, sight.value, watch.before.get(watch.check, 0))

    def _insist(self, watch: _Watch) -> None:
        check = watch.check
        if self._holds(watch) == (check.when is When.NEVER):
            # The wrong words tell more than the silence that followed them.
            sight = (check.when is When.WITHIN and watch.last_words) or watch.last
            assert sight and watch.last
            expected = expectation(check, watch.last, watch.before.get(check, 0))
            words = filled(_UNMET, expected=expected, seen=observation(check, sight), when=self._when())
            raise Failed(joined((words, check.hint.rstrip())), sight)

    def _pass(self, watch: _Watch) -> None:
        assert watch.last
        expected = partial(expectation, watch.check, watch.last, watch.before.get(watch.check, 0))
        self._audience.passed(lambda: Message("check.met", "Expected {expected}: yes.", expected=expected()))

    def _when(self) -> Message:
        now = moment(self._machine.seconds)
        if self._last_action is None:
            return now
        return Message("check.after", "{when}; last action: {action}", when=now, action=self._last_action())
