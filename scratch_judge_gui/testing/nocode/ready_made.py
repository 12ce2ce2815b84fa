"""Tests that most games need, and that ask only for roles. `READY_MADE` lists them for the editor."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from scratch_judge_gui.messages import Message, translated
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.actions import ReactsToTouch, StartGame
from scratch_judge_gui.testing.nocode.model import (
    SHOWN,
    Change,
    Check,
    Motion,
    Relation,
    Scenario,
    Step,
    Subject,
    When,
)
from scratch_judge_gui.testing.nocode.wording import stand_in
from scratch_judge_gui.testing.playing.throws import PATIENCE_SECONDS

_REACTION_SECONDS = 3.0


def moves_by_itself(sprite: str) -> Scenario:
    name = Message("ready.moves", "{sprite} moves by itself", sprite=sprite)
    return _test(name, _has(Subject.MOTION, sprite, Motion.KEPT_MOVING, PATIENCE_SECONDS))


def can_be_steered(sprite: str) -> Scenario:
    return _test(Message("ready.steered", "{sprite} can be steered", sprite=sprite), actions.Steerable((sprite,)))


def bounces_off(sprite: str, other: str) -> Scenario:
    name = Message("ready.bounces", "{sprite} bounces off {other}", sprite=sprite, other=stand_in(other))
    return _test(name, actions.Bounces((sprite,), (other,)))


def score_goes_up_when_they_touch(score: str, sprite: str, other: str) -> Scenario:
    values = {"score": score, "sprite": sprite, "other": stand_in(other)}
    name = Message("ready.touch-scores", "{score} goes up when {sprite} touches {other}", **values)
    return _test(
        name, ReactsToTouch((sprite,), (other,)), _has(Subject.VARIABLE, score, Change.GROWN, _REACTION_SECONDS)
    )


def score_goes_up_in_play(score: str, ball: str, player: str) -> Scenario:
    name = Message("ready.scores", "{score} goes up in play", score=score)
    return _test(name, actions.ScoresInPlay((score,), (ball,), (player,)))


def game_ends_when(sprite: str, other: str) -> Scenario:
    name = Message("ready.ends", "The game ends when {sprite} touches {other}", sprite=sprite, other=stand_in(other))
    return _test(name, actions.EndsGame((sprite,), (other,)))


def a_miss_counts(ball: str, player: str) -> Scenario:
    name = Message("ready.miss", "It counts when {player} misses {ball}", ball=ball, player=player)
    return _test(name, actions.MissCounts((ball,), (player,)))


def counts_down(variable: str) -> Scenario:
    name = Message("ready.counts-down", "{variable} counts down", variable=variable)
    return _test(name, *_counts(variable, Change.SHRUNK))


def counts_up(variable: str) -> Scenario:
    return _test(
        Message("ready.counts-up", "{variable} counts up", variable=variable), *_counts(variable, Change.GROWN)
    )


def _counts(variable: str, change: Change) -> tuple[Step, ...]:
    """The first change may be only the variable's being set, so two are asked for."""
    first, later = (_has(Subject.VARIABLE, variable, change, each) for each in (PATIENCE_SECONDS, _REACTION_SECONDS))
    return actions.WaitFrames(2), actions.Remember(), first, actions.Remember(), later


def reacts_to_touch(sprite: str, other: str) -> Scenario:
    name = Message("ready.reacts", "{sprite} reacts when it touches {other}", sprite=sprite, other=stand_in(other))
    return _test(name, ReactsToTouch((sprite,), (other,)))


def reacts_to_click(sprite: str) -> Scenario:
    name = Message("ready.clicked", "{sprite} reacts to a click", sprite=sprite)
    return _test(name, actions.ReactsToClick((sprite,)))


def score_goes_up_on_click(score: str, sprite: str) -> Scenario:
    name = Message("ready.click-scores", "{score} goes up when {sprite} is clicked", score=score, sprite=sprite)
    shows = Check(When.WITHIN, Subject.VISIBILITY, (sprite,), Relation.IS, SHOWN, PATIENCE_SECONDS)
    rises = _has(Subject.VARIABLE, score, Change.GROWN, _REACTION_SECONDS)
    return _test(name, actions.WaitFrames(2), shows, actions.Click((sprite,)), rises)


def chases(sprite: str, other: str) -> Scenario:
    name = Message("ready.chases", "{sprite} chases {other}", sprite=sprite, other=other)
    return _test(name, actions.Chases((sprite,), (other,)))


def can_jump(sprite: str) -> Scenario:
    return _test(Message("ready.jumps", "{sprite} can jump", sprite=sprite), actions.Jumps((sprite,)))


def turns_by_itself(sprite: str) -> Scenario:
    """The first turn may be only its being pointed."""
    first, later = (_has(Subject.MOTION, sprite, Motion.TURNED, each) for each in (PATIENCE_SECONDS, _REACTION_SECONDS))
    name = Message("ready.turns", "{sprite} turns by itself", sprite=sprite)
    return _test(name, actions.WaitFrames(2), actions.Remember(), first, actions.Remember(), later)


def disappears_when_caught(sprite: str, catcher: str) -> Scenario:
    name = Message("ready.disappears", "{sprite} disappears when {catcher} catches it", sprite=sprite, catcher=catcher)
    return _test(
        name, ReactsToTouch((sprite,), (catcher,)), _has(Subject.MOTION, sprite, Motion.GONE, _REACTION_SECONDS)
    )


def starts_in_place(sprite: str) -> Scenario:
    name = Message("ready.in-place", "{sprite} starts in its place", sprite=sprite)
    return Scenario(str(translated(name)), (actions.StartsInPlace((sprite,)),))


def _test(name: Message, *steps: Step) -> Scenario:
    return Scenario(str(translated(name)), (StartGame(), *steps))


def _has(subject: Subject, name: str, what: str, seconds: float) -> Check:
    return Check(When.WITHIN, subject, (name,), Relation.HAS, what, seconds)


class Wanted(Enum):
    """What may fill a blank."""

    SPRITE = auto()
    VARIABLE = auto()
    SPRITE_OR_EDGE = auto()  # or one of `names.EDGES`
    ANYTHING_TO_TOUCH = auto()  # or one of those, or a colour such as "#ff0000"


class Blank(NamedTuple):
    label: Message
    wanted: Wanted


class ReadyMade(NamedTuple):
    """`make` takes a name for each of the `blanks`, in their order."""

    title: Message
    blanks: tuple[Blank, ...]
    make: Callable[..., Scenario]


_SPRITE = Blank(Message("blank.sprite", "Sprite"), Wanted.SPRITE)
_BALL = Blank(Message("blank.ball", "What flies or falls"), Wanted.SPRITE)
_PLAYER = Blank(Message("blank.player", "What the player steers"), Wanted.SPRITE)
_SCORE = Blank(Message("blank.score", "Score"), Wanted.VARIABLE)
_TOUCHED = Blank(Message("blank.touched", "Touches"), Wanted.ANYTHING_TO_TOUCH)
_WALL = Blank(Message("blank.wall", "Bounces off"), Wanted.SPRITE_OR_EDGE)
_CHASED = Blank(Message("blank.chased", "Chases"), Wanted.SPRITE)
_TIMER = Blank(Message("blank.timer", "Variable"), Wanted.VARIABLE)

READY_MADE = (
    ReadyMade(Message("ready.moves.title", "Moves by itself"), (_SPRITE,), moves_by_itself),
    ReadyMade(Message("ready.steered.title", "Can be steered"), (_PLAYER,), can_be_steered),
    ReadyMade(Message("ready.bounces.title", "Bounces off"), (_BALL, _WALL), bounces_off),
    ReadyMade(Message("ready.scores.title", "Score goes up in play"), (_SCORE, _BALL, _PLAYER), score_goes_up_in_play),
    ReadyMade(Message("ready.miss.title", "A miss counts"), (_BALL, _PLAYER), a_miss_counts),
    ReadyMade(
        Message("ready.touch-scores.title", "Score goes up when they touch"),
        (_SCORE, _SPRITE, _TOUCHED),
        score_goes_up_when_they_touch,
    ),
    ReadyMade(Message("ready.ends.title", "Game ends when"), (_SPRITE, _TOUCHED), game_ends_when),
    ReadyMade(Message("ready.reacts.title", "Reacts when it touches"), (_SPRITE, _TOUCHED), reacts_to_touch),
    ReadyMade(
        Message("ready.click-scores.title", "Score goes up on a click"), (_SCORE, _SPRITE), score_goes_up_on_click
    ),
    ReadyMade(Message("ready.clicked.title", "Reacts to a click"), (_SPRITE,), reacts_to_click),
    ReadyMade(Message("ready.chases.title", "Chases another sprite"), (_SPRITE, _CHASED), chases),
    ReadyMade(Message("ready.jumps.title", "Can jump"), (_PLAYER,), can_jump),
    ReadyMade(Message("ready.turns.title", "Turns by itself"), (_SPRITE,), turns_by_itself),
    ReadyMade(Message("ready.counts-up.title", "Counts up"), (_TIMER,), counts_up),
    ReadyMade(Message("ready.counts-down.title", "Counts down"), (_TIMER,), counts_down),
    ReadyMade(Message("ready.disappears.title", "Disappears when caught"), (_BALL, _PLAYER), disappears_when_caught),
    ReadyMade(Message("ready.in-place.title", "Starts in place"), (_SPRITE,), starts_in_place),
)
