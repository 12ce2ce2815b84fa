"""The steps in which a test does something. Each class says how it is written, worded and done.

The file, the editor's form and the log all go by these classes, so a new action whose fields are known ones needs
only its class. Their order is that of the editor's list.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.messages import Message
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.testing.names import EDGES, find_sprite
from scratch_judge_gui.testing.record import Action, logged

KEYS = {
    "space": Message("key.space", "space"),
    "enter": Message("key.enter", "enter"),
    "left arrow": Message("key.left", "left arrow"),
    "right arrow": Message("key.right", "right arrow"),
    "up arrow": Message("key.up", "up arrow"),
    "down arrow": Message("key.down", "down arrow"),
}
KINDS: dict[str, type["ActionStep"]] = {}


@dataclass(frozen=True)
class ActionStep:
    word: ClassVar[str]  # in the file
    more_keys: ClassVar[tuple[str, ...]] = ()  # in the file, for the fields after the first
    orders: ClassVar[tuple[str, ...]] = ()  # for the `InputDriver`
    wording: ClassVar[Message]  # the log's words, and plainly the editor's, with a blank for each field
    title: ClassVar[str] = ""  # in the editor's list, if the wording has blanks
    explanation: ClassVar[str] = ""  # what a teacher may not guess

    def __init_subclass__(cls, word: str = "", more_keys: tuple[str, ...] = (), orders: tuple[str, ...] = ()) -> None:
        if word:
            cls.word, cls.more_keys, cls.orders = word, more_keys, orders
            KINDS[" ".join((word, *more_keys))] = cls


@dataclass(frozen=True)
class KeyAction(ActionStep):
    key: str


@dataclass(frozen=True)
class PointAction(ActionStep):
    x: float
    y: float


class Hold(KeyAction, word="hold", orders=("key_down",)):
    wording = Message("step.hold", "Hold {key}", key="").plainly("Hold down the {key} key")
    title = Message("step.hold.title", "Hold down a key")
    explanation = Message("step.hold.note", "The key stays down while the next steps go on, until you let go of it.")


class Release(KeyAction, word="release", orders=("key_up",)):
    wording = Message("step.release", "Release {key}", key="").plainly("Let go of the {key} key")
    title = Message("step.release.title", "Let go of a key")


class Press(KeyAction, word="press", orders=("press",)):
    wording = Message("step.press", "Press {key}", key="").plainly("Press the {key} key")
    title = Message("step.press.title", "Press a key once")


class GreenFlag(ActionStep, word="green flag", orders=("green_flag",)):
    wording = Message("step.green-flag", "Green flag").plainly("Click the green flag")


class StopSign(ActionStep, word="stop sign", orders=("stop",)):
    wording = Message("step.stop-sign", "Stop sign").plainly("Click the stop sign")


@dataclass(frozen=True)
class Click(ActionStep, word="click", orders=("click",)):
    sprite: tuple[str, ...]
    wording = Message("step.click", "Click {sprite}", sprite="")
    title = Message("step.click.title", "Click a sprite")


class ClickAt(PointAction, word="click_at", orders=("mouse_to", "click")):
    wording = Message("step.click-at", "Click at {x}, {y}", x="", y="").plainly("Click at x: {x}  y: {y}")
    title = Message("step.click-at.title", "Click a place on the stage")


class MoveMouse(PointAction, word="mouse_to", orders=("mouse_to",)):
    wording = Message("step.mouse-to", "Mouse to {x}, {y}", x="", y="").plainly("Move the mouse to x: {x}  y: {y}")
    title = Message("step.mouse-to.title", "Move the mouse")


class MouseDown(ActionStep, word="mouse down", orders=("mouse_down",)):
    wording = Message("step.mouse-down", "Mouse button down").plainly("Hold down the mouse button")


class MouseUp(ActionStep, word="mouse up", orders=("mouse_up",)):
    wording = Message("step.mouse-up", "Mouse button up").plainly("Let go of the mouse button")


@dataclass(frozen=True)
class Answer(ActionStep, word="answer", orders=("answer",)):
    text: str
    wording = Message("step.answer", 'Answer "{text}"', text="").plainly("Answer “{text}”")
    title = Message("step.answer.title", "Answer a question")
    explanation = Message("step.answer.note", "The test waits until the project asks a question.")


@dataclass(frozen=True)
class Wait(ActionStep, word="wait"):
    seconds: float
    wording = Message.counted("step.wait", "Wait {seconds} second", "Wait {seconds} seconds", 1, seconds="")
    title = Message("step.wait.title", "Wait some seconds")
    explanation = Message("step.wait.note", "This is game time. Judging runs it much faster.")


@dataclass(frozen=True)
class WaitFrames(ActionStep, word="wait_frames"):
    """Recordings count frames, because a busy frame lasts longer than a thirtieth of a second."""

    frames: int
    wording = Message.counted("step.wait-frames", "Wait {frames} frame", "Wait {frames} frames", 1, frames="")
    title = Message("step.wait-frames.title", "Wait some frames")
    explanation = Message("step.wait-frames.note", "A game has 30 frames a second.")


class WaitUntilFinished(ActionStep, word="wait until finished"):
    wording = Message("step.wait-to-end", "Wait until the project has finished")
    explanation = Message("step.wait-to-end.note", "Until no script runs or a question is asked, for a minute at most.")


class Remember(ActionStep, word="remember"):
    wording = Message("step.remember", "Remember how things are now")
    explanation = Message("step.remember.note", "Later checks such as “has grown” compare with this moment.")


@dataclass(frozen=True)
class PlayStep(ActionStep):
    """A step that goes by how this very game works. These came with format 2.

    `sprite` and `variable` hold names. So does `other`, which may also be one of the class's `stand_ins`, and with
    `takes_colour` a colour such as "#ff0000".
    """

    stand_ins: ClassVar[tuple[str, ...]] = ()
    takes_colour: ClassVar[bool] = False


@dataclass(frozen=True)
class SpriteStep(PlayStep):
    sprite: tuple[str, ...]


@dataclass(frozen=True)
class PairStep(SpriteStep):
    other: tuple[str, ...]


class StartGame(PlayStep, word="start the game"):
    wording = Message("step.start", "Start the game")
    explanation = Message("step.start.note", "The green flag, and then whatever key or button this pupil’s game needs.")


@dataclass(frozen=True)
class PutAt(SpriteStep, word="put", more_keys=("at",)):
    x: float
    y: float
    wording = Message("step.put-at", "Put {sprite} at x: {x}  y: {y}", sprite="", x="", y="")
    title = Message("step.put-at.title", "Put a sprite at a place")


class PutOn(PairStep, word="put", more_keys=("on",)):
    stand_ins, takes_colour = EDGES, True
    wording = Message("step.put-on", "Put {sprite} on {other}", sprite="", other="")
    title = Message("step.put-on.title", "Put a sprite on something")
    explanation = Message("step.put-on.note", "They touch at once, so the test need not wait for luck.")


@dataclass(frozen=True)
class SetVariable(PlayStep, word="set", more_keys=("to",)):
    variable: tuple[str, ...]
    value: str
    wording = Message("step.set", "Set {variable} to {value}", variable="", value="")
    title = Message("step.set.title", "Set a variable")


class KeepInPlace(SpriteStep, word="keep_in_place"):
    wording = Message("step.keep", "Keep {sprite} in place", sprite="")
    title = Message("step.keep.title", "Keep a sprite in place")
    explanation = Message("step.keep.note", "This keeps the game going while the next steps test something else.")


class KeepAway(PairStep, word="keep", more_keys=("away_from",)):
    stand_ins = EDGES
    wording = Message("step.keep-away", "Keep {sprite} away from {other}", sprite="", other="")
    title = Message("step.keep-away.title", "Keep a sprite away from something")
    explanation = KeepInPlace.explanation


class Follow(PairStep, word="steer", more_keys=("follow",)):
    wording = Message("step.follow", "Steer {sprite} to follow {other}", sprite="", other="")
    title = Message("step.follow.title", "Steer a sprite to follow another")
    explanation = Message("step.follow.note", "With this pupil’s own keys or the mouse, while the next steps go on.")


class Avoid(PairStep, word="steer", more_keys=("avoid",)):
    wording = Message("step.avoid", "Steer {sprite} to avoid {other}", sprite="", other="")
    title = Message("step.avoid.title", "Steer a sprite to avoid another")
    explanation = Follow.explanation


class LetGo(SpriteStep, word="let_go"):
    wording = Message("step.let-go", "Stop keeping or steering {sprite}", sprite="")
    title = Message("step.let-go.title", "Stop keeping or steering a sprite")


class Trial(PlayStep):
    """A step that makes a situation in the game, and checks what comes of it."""


class Steerable(SpriteStep, Trial, word="can_be_steered"):
    wording = Message("step.steerable", "Check that {sprite} can be steered", sprite="")
    title = Message("step.steerable.title", "Check that a sprite can be steered")
    explanation = Message("step.steerable.note", "Any keys or the mouse will do, if it goes there and back.")


class Bounces(PairStep, Trial, word="bounces", more_keys=("off",)):
    stand_ins = EDGES
    wording = Message("step.bounces", "Check that {sprite} bounces off {other}", sprite="", other="")
    title = Message("step.bounces.title", "Check that a sprite bounces off something")
    explanation = Message("step.bounces.note", "The test sends it there, and it must turn back.")


@dataclass(frozen=True)
class ScoresInPlay(Trial, word="goes_up", more_keys=("playing", "with")):
    variable: tuple[str, ...]
    sprite: tuple[str, ...]
    other: tuple[str, ...]
    wording = Message(
        "step.scores", "Check that {variable} goes up as {other} plays {sprite}", variable="", sprite="", other=""
    )
    title = Message("step.scores.title", "Check that a score goes up in play")
    explanation = Message("step.scores.note", "It may rise for a hit, for a goal or for reaching another sprite.")


class MissCounts(PairStep, Trial, word="miss_counts", more_keys=("past",)):
    wording = Message("step.miss", "Check that it counts when {sprite} gets past {other}", sprite="", other="")
    title = Message("step.miss.title", "Check that a miss counts")
    explanation = Message("step.miss.note", "The game must end or say so, or a score or the lives must change.")


class EndsGame(PairStep, Trial, word="ends_the_game", more_keys=("touching",)):
    stand_ins, takes_colour = EDGES, True
    wording = Message("step.ends", "Check that the game ends when {sprite} touches {other}", sprite="", other="")
    title = Message("step.ends.title", "Check that a touch ends the game")
    explanation = Message("step.ends.note", "It must end sooner than it would without the touch.")


class ReactsToTouch(PairStep, Trial, word="reacts", more_keys=("touching",)):
    stand_ins, takes_colour = EDGES, True
    wording = Message("step.reacts", "Check that something happens when {sprite} touches {other}", sprite="", other="")
    title = Message("step.reacts.title", "Check that a touch makes something happen")
    explanation = Message("step.reacts.note", "Anything that can be seen or heard will do, if this is what causes it.")


class ReactsToClick(SpriteStep, Trial, word="reacts_to_click"):
    wording = Message("step.clicked", "Check that something happens when {sprite} is clicked", sprite="")
    title = Message("step.clicked.title", "Check that a click makes something happen")
    explanation = ReactsToTouch.explanation


class Chases(PairStep, Trial, word="chases", more_keys=("after",)):
    wording = Message("step.chases", "Check that {sprite} chases {other}", sprite="", other="")
    title = Message("step.chases.title", "Check that a sprite chases another")
    explanation = Message("step.chases.note", "It must head for the other, wherever that is.")


class Jumps(SpriteStep, Trial, word="jumps"):
    wording = Message("step.jumps", "Check that {sprite} can jump", sprite="")
    title = Message("step.jumps.title", "Check that a sprite can jump")
    explanation = Message("step.jumps.note", "Some key must take it up, and it must come down by itself.")


class StartsInPlace(SpriteStep, Trial, word="starts_in_place"):
    wording = Message("step.in-place", "Start the game, and check that {sprite} goes to its place", sprite="")
    title = Message("step.in-place.title", "Check that a sprite starts in its place")
    explanation = Message("step.in-place.note", "Any place will do, if it does not matter where the sprite was left.")


def orders_for(step: ActionStep, machine: Machine) -> tuple[Callable[[], str], list[Action]]:
    """What words the step for the log, and what the player is to do."""
    words: tuple[str, ...] = ()
    x = y = 0.0
    shown: dict[str, str] = {}
    match step:
        case PointAction(x, y):
            shown = {"x": f"{x:g}", "y": f"{y:g}"}
        case KeyAction(key):
            words, shown = (_key_name(key),), {"key": KEYS.get(key, key)}
        case Click(words):
            shown = {"sprite": (name := find_sprite(machine, words).name)}
            words = (name, *words)
        case Answer(text):
            words, shown = (text,), {"text": text}
    return partial(logged, step.wording, **shown), [Action(machine.frames, kind, words, x, y) for kind in step.orders]


def _key_name(key: object) -> str:
    """As the engine's keyboard spells it."""
    text = "space" if key == " " else loosely(str(key))
    if len(text) == 1:
        return text.upper() if len(text.upper()) == 1 else text
    for name in (text, f"{text} arrow"):
        if name in NAMED_KEYS:
            return name
    unknown = Message("game.no-key", "Scratch has no key {key}.", key=repr(key))
    raise ValueError(unknown.advising("Use one character, or one of: {keys}.", keys=", ".join(NAMED_KEYS)))
