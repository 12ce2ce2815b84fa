"""Takes one project through a test's steps."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import dropwhile, takewhile
from typing import TypeAlias, TypeVar

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.actions import ActionStep
from scratch_judge_gui.testing.causes import Failed, find_cause, standstill
from scratch_judge_gui.testing.errors import Unplayed
from scratch_judge_gui.testing.names import find_sprite, find_variable
from scratch_judge_gui.testing.nocode import model, script_words, wording
from scratch_judge_gui.testing.nocode.concerns import concern_of
from scratch_judge_gui.testing.nocode.looking import Eyes, Seen, Sight
from scratch_judge_gui.testing.nocode.matching import holds
from scratch_judge_gui.testing.nocode.model import Check, Relation, Scenario, Step, Subject, When
from scratch_judge_gui.testing.playing import reactions, trials
from scratch_judge_gui.testing.playing.places import Thing, find_thing
from scratch_judge_gui.testing.playing.player import Player, Playing
from scratch_judge_gui.testing.playing.starting import LONGEST_OPENING_SECONDS
from scratch_judge_gui.testing.playing.study import Study
from scratch_judge_gui.testing.record import SLACK_SECONDS, Words, logged, pinned

# Yields whenever the next frame is to be played.
Frames: TypeAlias = Iterator[None]

_Result = TypeVar("_Result")

_QUESTION_SECONDS = 30
_FINISHING_SECONDS = 60
_FRAMES_OF_A_TAP = 2
# A frame with a script that runs without screen refresh lasts half a second.
_LONG_FRAME_SECONDS = 0.6


@dataclass
class _Moment:
    """What relative checks compare with. It is filled late if the green flag has yet to set things up."""

    frame: int
    values: dict[Check, list[Seen]] | None = None


@dataclass
class _Watch:
    """A check under way."""

    check: Check
    moment: _Moment
    last: Sight | None = None
    last_words: Sight | None = None

    @property
    def before(self) -> Seen:
        return next(iter((self.moment.values or {}).get(self.check, ())), 0)


@dataclass(frozen=True)
class Audience:
    """Who hears of each passed check, and is asked to look at the drawing."""

    drawing: Callable[[Check], None]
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
        case actions.StartGame() | actions.Trial():
            return LONGEST_OPENING_SECONDS + trials.LONGEST_TRIAL_SECONDS * isinstance(step, actions.Trial)
        case actions.PutOn():
            return trials.SHOWING_SECONDS
    return _QUESTION_SECONDS if isinstance(step, actions.Answer) else 0


class Performance:
    """Raises `Failed` at the first check that is not met. With `clones_count`, a clone may stand for its sprite."""

    def __init__(
        self, scenario: Scenario, player: Player, study: Study, audience: Audience, clones_count: bool
    ) -> None:
        self._steps, self._player, self._study, self._audience = scenario.steps, player, study, audience
        self._play, self._machine = player.play, player.machine
        self._relative = [option for check in scenario.checks for option in check.options if option.is_relative]
        self._eyes = Eyes(player.play, scenario.checks, clones_count)
        self._standing: list[_Watch] = []
        self._last_action: Callable[[], str] | None = None
        self._remembering = False
        # The kinds of the actions that the project will only get in the next frame.
        self._pending: set[type] = set()
        self._tap_ends = self._intro_ends = 0
        self._moment = _Moment(0)
        self._mark_moment()

    def frames(self) -> Frames:
        at_end: list[_Watch] = []
        for place, step in enumerate(self._steps):
            if not isinstance(step, Check):
                yield from self._sit_out_intro()
                if actions.GreenFlag in self._pending and _must_follow_the_flag(step, self._steps[place + 1 :]):
                    yield from self._frame()
                yield from self._act(step)
            elif step.when is When.AT_END:
                at_end.append(_Watch(step, self._moment))
            elif step.when in (When.ALWAYS, When.NEVER) and step.seconds is None:
                self._standing.append(_Watch(step, self._moment))
            else:
                yield from self._check(_Watch(step, self._moment))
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
            case actions.StartGame():
                yield from self._start()
            case actions.Trial():
                yield from self._settle()
                self._audience.passed((yield from self._played(self._trial(action))))
            case actions.KeepInPlace() | actions.KeepAway() | actions.LetGo():
                with suppress(Unplayed):  # What is not there needs no keeping out of the way.
                    self._keep(action)
            case actions.Follow(sprite, other) | actions.Avoid(sprite, other):
                follows = isinstance(action, actions.Follow)
                self._study.steer(self._player, self._sprite(sprite), self._sprite(other), follows=follows)
            case actions.PlayStep():
                yield from self._arrange(action)
            case _:
                yield from self._give(action)

    def _sprite(self, names: model.Names) -> int:
        return find_sprite(self._machine, names).data.index

    def _played(self, playing: Playing[_Result]) -> Playing[_Result]:
        """Plays it with the standing checks looking on."""
        while True:
            try:
                next(playing)
            except StopIteration as end:
                result: _Result = end.value
                return result
            yield from self._frame()

    def _start(self) -> Frames:
        self._intro_ends = self._machine.frames + self._study.opening.intro_ends
        yield from self._played(self._study.start(self._player))
        self._last_action = partial(logged, actions.StartGame.wording)
        if not self._remembering:
            self._mark_moment()

    def _sit_out_intro(self, until: Callable[[], bool] = lambda: False) -> Frames:
        """A pupil's greeting or countdown uses up none of the time that a step has."""
        while self._machine.frames < self._intro_ends and not until():
            yield from self._frame()

    def _trial(self, step: actions.Trial) -> Playing[str]:
        player, machine = self._player, self._machine
        match step:
            case actions.Steerable(sprite):
                return trials.can_be_steered(player, self._study, self._sprite(sprite))
            case actions.Bounces(sprite, other):
                return trials.bounces(player, self._sprite(sprite), find_thing(machine, other))
            case actions.EndsGame(sprite, other):
                return trials.ends_the_game(player, self._study, self._sprite(sprite), find_thing(machine, other))
            case actions.MissCounts(sprite, other):
                return trials.miss_counts(player, self._sprite(sprite), self._sprite(other))
            case actions.ScoresInPlay(variable, sprite, other):
                score = find_variable(machine, variable)
                return trials.scores_in_play(player, score, self._sprite(sprite), self._sprite(other))
            case actions.ReactsToTouch(sprite, other):
                return self._reaction(self._sprite(sprite), find_thing(machine, other))
            case actions.ReactsToClick(sprite):
                return reactions.to_click(player, self._sprite(sprite))
            case actions.Chases(sprite, other):
                return reactions.chases(player, self._study, self._sprite(sprite), self._sprite(other))
            case actions.Jumps(sprite):
                return reactions.jumps(player, self._study, self._sprite(sprite))
        assert isinstance(step, actions.StartsInPlace)
        return trials.starts_in_place(player, self._study, self._sprite(step.sprite))

    def _reaction(self, sprite: int, other: Thing) -> Playing[str]:
        """The next checks compare with the moment before the touch."""
        yield from reactions.ready_to_touch(self._player, self._study, sprite, other)
        if not self._remembering:
            self._mark_moment()
        return (yield from reactions.to_touch(self._player, sprite, other))

    def _keep(self, step: actions.SpriteStep) -> None:
        sprite = self._sprite(step.sprite)
        if isinstance(step, actions.KeepAway):
            self._player.keep_away(sprite, find_thing(self._machine, step.other))
        elif isinstance(step, actions.KeepInPlace):
            self._player.keep_in_place(sprite)
        else:
            self._player.let_go(sprite)

    def _arrange(self, step: actions.PlayStep) -> Frames:
        player, lead = self._player, self._play.tracker.lead
        match step:
            case actions.SetVariable(variable, value):
                player.set_variable(find_variable(self._machine, variable), value)
            case actions.PutAt(sprite, x, y):
                player.put(lead(self._sprite(sprite)), (x, y))
            case actions.PutOn(sprite, other):
                index, thing = self._sprite(sprite), find_thing(self._machine, other)
                yield from self._settle()
                yield from self._played(trials.in_play(player, self._study, index, thing))
                player.put_on(index, thing)
        self._pending.add(type(step))
        self._last_action = None
        if not self._remembering:
            with player.foreseen():
                self._mark_moment()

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
                raise Failed(self._no_question(action.text), standstill(self._play))
        self._pending.add(type(action))
        if not (self._remembering or isinstance(action, actions.Release | actions.MouseUp)):
            self._mark_moment()
        if is_tap:
            self._tap_ends = self._machine.frames + _FRAMES_OF_A_TAP
        self._last_action, orders = actions.orders_for(action, self._machine)
        self._player.note(self._last_action)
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
        elif check.when is When.HAPPENS:
            yield from self._await(watch, check.seconds)
        else:
            self._standing.append(watch)
            yield from self._wait(check.seconds)
            self._standing.pop()
        self._insist(watch)
        self._pass(watch)

    def _await(self, watch: _Watch, seconds: float) -> Frames:
        """Leaves as the moment the last one at which it had not yet happened."""

        def has_happened() -> bool:
            if not self._pending and self._holds(watch):
                return True
            with self._player.foreseen():
                self._mark_moment()
            return False

        yield from self._wait(seconds, has_happened)

    def _wait(self, seconds: float, until: Callable[[], bool] = lambda: False) -> Frames:
        yield from self._sit_out_intro(until)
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
        if self._moment.values is None:
            self._fill_moment()
        for watch in self._standing:
            self._insist(watch)

    def _mark_moment(self) -> None:
        if self._moment.values is not None:
            self._moment = _Moment(self._machine.frames)
        if actions.GreenFlag not in self._pending:
            self._fill_moment()

    def _fill_moment(self) -> None:
        self._moment.values = {}
        for check in self._relative:
            with suppress(Unplayed):  # The check itself will say so, if it comes to that.
                self._moment.values[check] = [sight.value for sight in self._eyes.look(check)]

    def _holds(self, watch: _Watch) -> bool:
        check, watch.last = watch.check, None
        for option in check.options:
            try:
                sights = self._eyes.look(option)
            except Unplayed:
                if option is check and not check.alternatives:
                    raise
                sights = []
            if option is check:
                watch.last = self._eyes.summary(check, sights)
                if check.subject is Subject.SPEECH and watch.last.value:
                    watch.last_words = watch.last
            befores = (watch.moment.values or {}).get(option) or [0] * len(sights)
            for sight, before in zip(sights, befores, strict=False):
                passing = sight.passing if check.when in (When.WITHIN, When.HAPPENS) else ()
                if any(holds(option, value, before) for value in (sight.value, *passing)):
                    return True
        return False

    def _insist(self, watch: _Watch) -> None:
        check = watch.check
        if self._holds(watch) == (check.when is When.NEVER):
            # The wrong words tell more than the silence that followed them.
            sight = (check.when is When.WITHIN and watch.last_words) or watch.last
            assert sight and watch.last
            words = wording.unmet(check, sight, watch.before, *self._when())
            concern = concern_of(self._play, check, sight, watch.moment.frame)
            variable = None if sight.variable is None or sight.sprite is None else Slot(sight.sprite, sight.variable)
            raise Failed(
                joined((words, check.hint.rstrip())), find_cause(self._play, concern), concern.sprites, variable
            )

    def _pass(self, watch: _Watch) -> None:
        assert watch.last
        self._audience.passed(partial(wording.met, watch.check, watch.last, watch.before))

    def _when(self) -> tuple[float, str]:
        return self._machine.seconds, self._last_action() if self._last_action else ""

    def _no_question(self, text: str) -> Message:
        english = f'Expected a question to answer with "{text}", but none came ({script_words.moment(*self._when())}).'
        words = Message("step.no-question", 'No question came to answer with "{text}".', text=text)
        return pinned(words.code, english, joined((words, wording.moment(*self._when()))))


def _must_follow_the_flag(action: ActionStep, later: tuple[Step, ...]) -> bool:
    """Whether it has to wait for the green flag's frame, which would undo it, or hide its effect from a check."""
    if isinstance(action, actions.PlayStep):
        return True
    if not isinstance(action, actions.MoveMouse | actions.MouseDown | actions.Hold):
        return False
    waits = actions.Wait | actions.WaitFrames | actions.WaitUntilFinished | actions.Release | actions.MouseUp | Check
    after_inputs = dropwhile(lambda step: not isinstance(step, waits | actions.Remember), later)
    checks = [step for step in takewhile(lambda step: isinstance(step, waits), after_inputs) if isinstance(step, Check)]
    # How far a held key has got must stay what it was for tests that count on it.
    return any(c.relation is Relation.HAS or (c.is_relative and not isinstance(action, actions.Hold)) for c in checks)
