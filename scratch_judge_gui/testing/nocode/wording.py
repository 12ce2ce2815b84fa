"""Steps in words: for the log, what a check expected and saw; for the editor, each step as a sentence.

Each part is declared once, with blanks. Its text is the log's, and its plain form the editor's.
"""

from collections.abc import Callable

from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.testing.actions import KEYS
from scratch_judge_gui.testing.names import AND, OR, STAND_IN_WORDS
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.looking import Seen, Sight
from scratch_judge_gui.testing.nocode.matching import as_text
from scratch_judge_gui.testing.nocode.model import Change, Check, Motion, Relation, Step, Subject, ValueKind, When
from scratch_judge_gui.testing.record import filled, logged, plain_form

_MOST_SHOWN = 10
_LONGEST_TEXT = 80
_EMPTY = Message("check.empty", "empty")
_SUBJECTS = {
    Subject.X: Message("check.x", "the x position of {name}", name=""),
    Subject.Y: Message("check.y", "the y position of {name}", name=""),
    Subject.DIRECTION: Message("check.direction", "the direction of {name}", name=""),
    Subject.SIZE: Message("check.size", "the size of {name}", name=""),
    Subject.COSTUME: Message("check.costume", "the costume of {name}", name=""),
    Subject.VISIBILITY: Message("check.visibility", "{name}", name="").plainly("the visibility of {name}"),
    Subject.SPEECH: Message("check.speech", "{name}", name="").plainly("what {name} says"),
    Subject.CLONES: Message("check.clones", "the number of clones of {name}", name=""),
    Subject.TOUCHING: Message("check.sprite", "{name}", name=""),
    Subject.VARIABLE: Message("check.variable", 'the variable "{name}"', name="").plainly("the variable {name}"),
    Subject.LIST: Message("check.list", 'the list "{name}"', name="").plainly("the list {name}"),
    Subject.LENGTH: Message("check.length", 'the length of the list "{name}"', name="").plainly(
        "the length of the list {name}"
    ),
    Subject.BACKDROP: Message("check.backdrop", "the backdrop"),
    Subject.DRAWING: Message("check.drawing", "the drawing"),
    Subject.MOTION: Message("check.motion", "{name}", name=""),
    Subject.X_SPEED: Message("check.x-speed", "the sideways step of {name} in a frame", name=""),
    Subject.Y_SPEED: Message("check.y-speed", "the upward step of {name} in a frame", name=""),
    Subject.GAME: Message("check.game", "the game"),
}
RELATIONS = {
    Relation.IS: Message("check.is", "be {value}", value="").plainly("is {value}"),
    Relation.IS_NOT: Message("check.is-not", "be other than {value}", value="").plainly("is not {value}"),
    Relation.ABOVE: Message("check.above", "be above {value}", value="").plainly("is above {value}"),
    Relation.BELOW: Message("check.below", "be below {value}", value="").plainly("is below {value}"),
    Relation.AT_LEAST: Message("check.at-least", "be at least {value}", value="").plainly("is at least {value}"),
    Relation.AT_MOST: Message("check.at-most", "be at most {value}", value="").plainly("is at most {value}"),
    Relation.BETWEEN: Message("check.between", "be between {value}", value="").plainly("is between {value}"),
    Relation.CONTAINS: Message("check.contains", "contain {value}", value="").plainly("contains {value}"),
    Relation.HAS: Message("check.has", "has {value}", value=""),
    Relation.WENT_UP_BY: Message("check.up", "go up by {value}", value="").plainly("went up by {value}"),
    Relation.WENT_DOWN_BY: Message("check.down", "go down by {value}", value="").plainly("went down by {value}"),
    Relation.TOUCHES: Message("check.touches", "touch {value}", value="").plainly("touches {value}"),
    Relation.DOES_NOT_TOUCH: Message("check.no", "keep clear of {value}", value="").plainly("does not touch {value}"),
    Relation.SAME_AS: Message("check.same", "is the same as {value}", value=""),
}
_SAYINGS = {
    Relation.IS: Message("check.says", "say {value}", value=""),
    Relation.IS_NOT: Message("check.says-not", "say something other than {value}", value=""),
    Relation.CONTAINS: Message("check.says-with", "say something with {value} in it", value=""),
}
# The file's own words, which stand where a name or a value does.
_STAND_INS = {
    **STAND_IN_WORDS,
    model.MOUSE_POINTER: Message("check.mouse", "mouse pointer").plainly("the mouse pointer"),
    model.ANY_SPRITE: Message("check.any-sprite", "any sprite"),
    model.ANY_VARIABLE: Message("check.any-variable", "any variable"),
}
WORDS: dict[object, Message] = {
    **dict(_STAND_INS.items()),
    model.SHOWN: Message("check.shown", "shown"),
    model.HIDDEN: Message("check.hidden", "hidden"),
    model.STOPPED: Message("check.stopped", "stopped"),
    model.RUNNING: Message("check.running", "running"),
    Motion.MOVED: Message("check.moved", "move").plainly("moved"),
    Motion.KEPT_MOVING: Message("check.kept-moving", "keep moving").plainly("kept moving"),
    Motion.NOT_MOVED: Message("check.not-moved", "stand still").plainly("not moved"),
    Motion.TURNED: Message("check.turned", "turn").plainly("turned"),
    Motion.GONE: Message("check.gone", "disappear or leap away").plainly("disappeared or leapt away"),
    "solution": Message("check.solution", "my solution’s"),
    Change.GROWN: Message("check.grown", "grow from {value}", value="").plainly("grown"),
    Change.SHRUNK: Message("check.shrunk", "shrink from {value}", value="").plainly("shrunk"),
    Change.CHANGED: Message("check.changed", "change from {value}", value="").plainly("changed"),
    Change.NOT_CHANGED: Message("check.unchanged", "stay {value}", value="").plainly("not changed"),
}
_TOLERANCE = Message("check.tolerance", "{claim} (give or take {amount})", claim="", amount="").plainly(
    "{claim}, give or take {amount}"
)


def expectation(check: Check, sight: Sight, before: Seen) -> Message:
    """As in: the x position of Cat to grow from 5 within 1 second."""
    subject = logged(_SUBJECTS[check.subject], name=_logged_name(check, sight.name))
    if sight.name == model.ANY_VARIABLE:
        subject = _STAND_INS[model.ANY_VARIABLE]
    time = _seconds(check.seconds or 0, lambda seconds: str(seconds).removesuffix(".0"))
    words = logged(_timing(check, subject, _claim(check, before), time))
    return _with_alternatives(words, check, _shown)


def observation(check: Check, sight: Sight) -> Message:
    """As in: it was 5."""
    if check.subject is Subject.TOUCHING:
        return Message("saw.touch", "they touched") if sight.value else Message("saw.no-touch", "they did not touch")
    if sight.name == model.ANY_VARIABLE:
        return Message("saw.one", "one did") if check.when is When.NEVER else Message("saw.none", "none did")
    if check.subject is Subject.MOTION:
        if check.value == Motion.NOT_MOVED:
            return Message("saw.motion", "it moved")
        return Message("saw.so", "it did") if check.when is When.NEVER else Message("saw.not-so", "it did not")
    if check.subject is not Subject.SPEECH:
        return Message("saw.value", "it was {value}", value=_value(check, sight.value))
    if sight.value:
        return Message("saw.words", "the words were {words}", words=_shown(sight.value, AND))
    return Message("saw.silence", "nothing was said")


def moment(seconds: float) -> Message:
    return Message("saw.moment", "{seconds} s into the test", seconds=f"{round(seconds, 2):g}")


def sentence(step: Step, number_text: Callable[[float], str]) -> Message:
    """A step as the editor lists it."""
    if not isinstance(step, Check):
        return filled(step.wording, **{name: _field(name, value, number_text) for name, value in vars(step).items()})
    words = _timing(step, *_subject_and_claim(step, number_text), _seconds(step.seconds or 0, number_text))
    return _with_alternatives(words, step, number_text)


def _with_alternatives(words: Message, check: Check, number_text: Callable[[float], str]) -> Message:
    for other in check.alternatives:
        subject, claim = (plain_form(part) for part in _subject_and_claim(other, number_text))
        words = Message("check.or-else", "{first}, or {subject} {claim}", first=words, subject=subject, claim=claim)
    return words


def _subject_and_claim(step: Check, number_text: Callable[[float], str]) -> tuple[str, str]:
    subject = _names(step.names)
    if (step.subject is not Subject.VISIBILITY or step.is_relative) and step.names != (model.ANY_VARIABLE,):
        subject = filled(_SUBJECTS[step.subject], name=subject)
    claim = filled(RELATIONS[step.relation], value=_wanted(step, number_text))
    if step.tolerance:
        claim = filled(_TOLERANCE, claim=claim, amount=number_text(step.tolerance))
    return subject, claim


def stand_in(name: str) -> str:
    """A name as a sentence has it, such as "the edge"."""
    return plain_form(_STAND_INS.get(name, name))


def _timing(check: Check, subject: str, claim: str, time: str) -> Message:
    parts = {"subject": subject, "claim": claim, "time": time}
    match check.when, check.seconds:
        case When.NOW, _:
            return Message("check.now", "{subject} to {claim}", **parts).plainly("Check now: {subject} {claim}")
        case When.AT_END, _:
            words = Message("check.at-end", "{subject} to {claim} at the end", **parts)
            return words.plainly("Check at the end: {subject} {claim}")
        case When.WITHIN, _:
            words = Message("check.within", "{subject} to {claim} within {time}", **parts)
            return words.plainly("Check within {time}: {subject} {claim}")
        case When.HAPPENS, _:
            words = Message("check.happens", "{subject} to {claim} within {time}", **parts)
            return words.plainly("When, within {time}, {subject} {claim}, then:")
        case When.ALWAYS, None:
            words = Message("check.always", "{subject} always to {claim}", **parts)
            return words.plainly("Always, from here on: {subject} {claim}")
        case When.ALWAYS, _:
            words = Message("check.always-for", "{subject} always to {claim} for {time}", **parts)
            return words.plainly("Always, for {time}: {subject} {claim}")
        case When.NEVER, None:
            words = Message("check.never", "{subject} never to {claim}", **parts)
            return words.plainly("Never, from here on: {subject} {claim}")
    words = Message("check.never-for", "{subject} never to {claim} for {time}", **parts)
    return words.plainly("Never, for {time}: {subject} {claim}")


def _seconds(seconds: float, number_text: Callable[[float], str]) -> Message:
    count = int(seconds) if seconds == int(seconds) else 2  # gettext counts only whole numbers.
    return Message.counted("step.seconds", "{amount} second", "{amount} seconds", count, amount=number_text(seconds))


def _claim(check: Check, before: Seen) -> Message:
    if check.relation is Relation.HAS:
        return logged(WORDS[check.value], value=_value(check, before))
    if check.subject is Subject.SPEECH:
        if check.value != "":
            return logged(_SAYINGS[check.relation], value=_shown(check.value))
        silent = check.relation is Relation.IS
        return Message("check.silent", "be silent") if silent else Message("check.speaks", "say something")
    claim = logged(RELATIONS[check.relation], value=_value(check, check.value))
    if check.tolerance:
        claim = logged(_TOLERANCE, claim=claim, amount=_shown(check.tolerance))
    if check.is_relative:
        return Message("check.from", "{claim} from {value}", claim=claim, value=_shown(before))
    return claim


def _logged_name(check: Check, name: str) -> str:
    return logged(_STAND_INS[name]) if name in _STAND_INS and check.subject in model.STAND_INS else name


def _value(check: Check, value: Seen) -> str:
    if check.subject in (Subject.VISIBILITY, Subject.GAME):
        return WORDS[value]
    if check.subject is Subject.LIST and isinstance(value, tuple):
        return joined(("[", _shown(value, ", "), "]"), "") if value else _EMPTY
    if check.subject is Subject.TOUCHING and isinstance(value, tuple):
        value = tuple(_logged_name(check, str(name)) for name in value)
    return _shown(value, AND if check.relation is Relation.BETWEEN else OR)


def _shown(value: Seen, between: str = "") -> str:
    if isinstance(value, tuple):
        rest = Message("check.more", "{count} more", count=len(value) - _MOST_SHOWN) if len(value) > _MOST_SHOWN else ""
        return joined([*map(_shown, value[:_MOST_SHOWN]), rest], between)
    if isinstance(value, Message):
        return joined(('"', value, '"'), "")
    if isinstance(value, str):
        return f'"{value[:_LONGEST_TEXT]}{"…" if len(value) > _LONGEST_TEXT else ""}"'
    return as_text(_rounded(value) if isinstance(value, float) else value)


def _rounded(number: float) -> float:
    return round(number, 2 if abs(number) >= 1 else 4) + 0.0


def _field(name: str, value: object, number_text: Callable[[float], str]) -> str:
    match name, value:
        case "key", str(key):
            return KEYS.get(key, key)
        case "seconds", float(seconds) | int(seconds):
            return _seconds(seconds, number_text)
        case "frames", int(frames):
            return Message.counted("step.frames", "{count} frame", "{count} frames", frames)
        case _, tuple(names):
            return _names(names)
    return number_text(round(value, 1)) if isinstance(value, int | float) else str(value)


def _wanted(check: Check, number_text: Callable[[float], str]) -> str:
    value, kind = check.value, model.value_kind(check.subject, check.relation)
    if kind is ValueKind.CHOICE:
        return WORDS[value]
    if isinstance(value, str):
        return f"“{value}”" if value else Message("check.nothing", "nothing")
    if not isinstance(value, tuple):
        return number_text(value)
    parts = tuple(part if isinstance(part, str) else number_text(part) for part in value)
    if kind is ValueKind.ITEMS:
        return ", ".join(f"“{part}”" for part in parts) or _EMPTY
    return joined(parts, AND) if kind is ValueKind.RANGE else _names(parts)


def _names(names: model.Names) -> str:
    first, *others = [_STAND_INS.get(name, name) for name in names] or ["…"]
    return Message("step.names", "{name} (or {others})", name=first, others=joined(others, ", ")) if others else first
