"""Steps in words: each as the editor lists it, and what a check expected and saw.

A check is one whole clause, such as "the x position of Cat has grown", which a sentence about its time quotes.
"""

from collections.abc import Callable
from dataclasses import replace

from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.testing.actions import KEYS
from scratch_judge_gui.testing.names import COLOUR, thing_words
from scratch_judge_gui.testing.nocode import model, script_words
from scratch_judge_gui.testing.nocode.looking import Seen, Sight
from scratch_judge_gui.testing.nocode.matching import as_text
from scratch_judge_gui.testing.nocode.model import Change, Check, Motion, Relation, Step, Subject, ValueKind, When
from scratch_judge_gui.testing.nocode.script_words import LONGEST_TEXT, MOST_SHOWN
from scratch_judge_gui.testing.record import filled, pinned

_NumberText = Callable[[float], str]

# The other subjects are the sprite itself.
_SUBJECTS = {
    Subject.X: Message("check.x", "the x position of {name}", name=""),
    Subject.Y: Message("check.y", "the y position of {name}", name=""),
    Subject.DIRECTION: Message("check.direction", "the direction of {name}", name=""),
    Subject.SIZE: Message("check.size", "the size of {name}", name=""),
    Subject.COSTUME: Message("check.costume", "the costume of {name}", name=""),
    Subject.VISIBILITY: Message("check.visibility", "the visibility of {name}", name=""),
    Subject.CLONES: Message("check.clones", "the number of clones of {name}", name=""),
    Subject.VARIABLE: Message("check.variable", "the variable {name}", name=""),
    Subject.LIST: Message("check.list", "the list {name}", name=""),
    Subject.LENGTH: Message("check.length", "the length of the list {name}", name=""),
    Subject.BACKDROP: Message("check.backdrop", "the backdrop"),
    Subject.X_SPEED: Message("check.x-speed", "the sideways step of {name} in a frame", name=""),
    Subject.Y_SPEED: Message("check.y-speed", "the upward step of {name} in a frame", name=""),
}
_BLANKS = dict.fromkeys(("subject", "sprite", "value"), "")
_BY_RELATION = {
    Relation.IS: Message("check.is", "{subject} is {value}", **_BLANKS),
    Relation.IS_NOT: Message("check.is-not", "{subject} is not {value}", **_BLANKS),
    Relation.ABOVE: Message("check.above", "{subject} is above {value}", **_BLANKS),
    Relation.BELOW: Message("check.below", "{subject} is below {value}", **_BLANKS),
    Relation.AT_LEAST: Message("check.at-least", "{subject} is at least {value}", **_BLANKS),
    Relation.AT_MOST: Message("check.at-most", "{subject} is at most {value}", **_BLANKS),
    Relation.CONTAINS: Message("check.contains", "{subject} contains {value}", **_BLANKS),
    Relation.WENT_UP_BY: Message("check.up", "{subject} went up by {value}", **_BLANKS),
    Relation.WENT_DOWN_BY: Message("check.down", "{subject} went down by {value}", **_BLANKS),
    Relation.TOUCHES: Message("check.touches", "{sprite} touches {value}", **_BLANKS),
    Relation.DOES_NOT_TOUCH: Message("check.no-touch", "{sprite} does not touch {value}", **_BLANKS),
}
_SAYINGS = {
    Relation.IS: Message("check.says", "{sprite} says {value}", **_BLANKS),
    Relation.IS_NOT: Message("check.says-not", "{sprite} says something other than {value}", **_BLANKS),
    Relation.CONTAINS: Message("check.says-with", "{sprite} says something with {value} in it", **_BLANKS),
}
_BY_CHOICE: dict[object, Message] = {
    model.SHOWN: Message("check.shown", "{sprite} is shown", **_BLANKS),
    model.HIDDEN: Message("check.hidden", "{sprite} is hidden", **_BLANKS),
    model.STOPPED: Message("check.stopped", "the game is stopped"),
    model.RUNNING: Message("check.running", "the game is running"),
    Motion.MOVED: Message("check.moved", "{sprite} has moved", **_BLANKS),
    Motion.KEPT_MOVING: Message("check.kept-moving", "{sprite} has kept moving", **_BLANKS),
    Motion.NOT_MOVED: Message("check.not-moved", "{sprite} has not moved", **_BLANKS),
    Motion.TURNED: Message("check.turned", "{sprite} has turned", **_BLANKS),
    Motion.GONE: Message("check.gone", "{sprite} has disappeared or leapt away", **_BLANKS),
    "solution": Message("check.solution", "the drawing is the same as my solution’s"),
    Change.GROWN: Message("check.grown", "{subject} has grown", **_BLANKS),
    Change.SHRUNK: Message("check.shrunk", "{subject} has shrunk", **_BLANKS),
    Change.CHANGED: Message("check.changed", "{subject} has changed", **_BLANKS),
    Change.NOT_CHANGED: Message("check.unchanged", "{subject} has not changed", **_BLANKS),
}
_STATES: dict[object, Message] = {
    model.SHOWN: Message("saw.shown", "The sprite was shown."),
    model.HIDDEN: Message("saw.hidden", "The sprite was hidden."),
    model.STOPPED: Message("saw.stopped", "The game had stopped."),
    model.RUNNING: Message("saw.running", "The game was running."),
}
# The file's own words, which stand where a name does.
_STAND_INS = {
    model.MOUSE_POINTER: Message("check.mouse", "the mouse pointer"),
    model.ANY_SPRITE: Message("check.any-sprite", "any sprite"),
    model.ANY_VARIABLE: Message("check.any-variable", "any variable"),
}


def sentence(step: Step, number_text: _NumberText) -> Message:
    """A step as the editor lists it."""
    if not isinstance(step, Check):
        values = {name: _field(name, value, number_text) for name, value in vars(step).items()}
        amount = vars(step).get("seconds") or vars(step).get("frames")
        return filled(step.wording, **values, **({"count": _count(amount)} if amount else {}))
    fact, seconds = _facts(step, number_text), step.seconds or 0
    count, timed = _count(seconds), {"fact": fact, "seconds": number_text(seconds)}
    match step.when, step.seconds:
        case When.NOW, _:
            return Message("check.now", "Check now: {fact}", fact=fact)
        case When.AT_END, _:
            return Message("check.at-end", "Check at the end: {fact}", fact=fact)
        case When.ALWAYS, None:
            return Message("check.always", "Always, from here on: {fact}", fact=fact)
        case When.NEVER, None:
            return Message("check.never", "Never, from here on: {fact}", fact=fact)
        case When.WITHIN, _:
            return Message.counted(
                "check.within",
                "Check within {seconds} second: {fact}",
                "Check within {seconds} seconds: {fact}",
                count,
                **timed,
            )
        case When.HAPPENS, _:
            return Message.counted(
                "check.happens",
                "Go on as soon as this happens, within {seconds} second: {fact}",
                "Go on as soon as this happens, within {seconds} seconds: {fact}",
                count,
                **timed,
            )
        case When.ALWAYS, _:
            return Message.counted(
                "check.always-for",
                "Always, for {seconds} second: {fact}",
                "Always, for {seconds} seconds: {fact}",
                count,
                **timed,
            )
    return Message.counted(
        "check.never-for", "Never, for {seconds} second: {fact}", "Never, for {seconds} seconds: {fact}", count, **timed
    )


def met(check: Check, sight: Sight, before: Seen) -> Message:
    """For the log."""
    return pinned("check.met", f"Expected {_english(check, sight, before)}: yes.", _expectation(check, sight))


def unmet(check: Check, sight: Sight, before: Seen, seconds: float, last_action: str) -> Message:
    seen, when = script_words.observation(check, sight), script_words.moment(seconds, last_action)
    english = f"Expected {_english(check, sight, before)}, but {seen} ({when})."
    words = (_expectation(check, sight), _observation(check, sight, before), moment(seconds, last_action))
    return pinned("check.failed", english, joined(words))


def moment(seconds: float, last_action: str = "") -> Message:
    """When a check failed. It would only crowd a pupil's page."""
    time = f"{round(seconds, 2):g}"
    if last_action:
        values = {"seconds": time, "action": last_action}
        return Message(
            "saw.after", "That was {seconds} s into the test (last action: {action}).", **values
        ).for_teacher()
    return Message("saw.moment", "That was {seconds} s into the test.", seconds=time).for_teacher()


def stand_in(name: str) -> str:
    """A name as a sentence has it, such as "the edge"."""
    return _STAND_INS.get(name) or thing_words(name)


def _english(check: Check, sight: Sight, before: Seen) -> str:
    others = (f", or {_fact(other, _plain_number)}" for other in check.alternatives)
    return script_words.expectation(check, sight.name, before) + "".join(others)


def _expectation(check: Check, sight: Sight) -> Message:
    """With the name that this project uses."""
    fact, seconds = _facts(replace(check, names=(sight.name,)), _plain_number), check.seconds or 0
    count, timed = _count(seconds), {"fact": fact, "seconds": _plain_number(seconds)}
    match check.when, check.seconds:
        case When.NOW, _:
            return Message("expected.now", "Expected: {fact}.", fact=fact)
        case When.AT_END, _:
            return Message("expected.at-end", "Expected at the end: {fact}.", fact=fact)
        case When.ALWAYS, _:
            return Message("expected.always", "Expected all the time: {fact}.", fact=fact)
        case When.NEVER, _:
            return Message("expected.never", "Expected never to happen: {fact}.", fact=fact)
    return Message.counted(
        "expected.within",
        "Expected within {seconds} second: {fact}.",
        "Expected within {seconds} seconds: {fact}.",
        count,
        **timed,
    )


def _observation(check: Check, sight: Sight, before: Seen) -> Message:
    if check.subject is Subject.TOUCHING:
        return Message("saw.touch", "They touched.") if sight.value else Message("saw.no-touch", "They did not touch.")
    if sight.name == model.ANY_VARIABLE or check.subject is Subject.MOTION:
        if check.when is When.NEVER:
            return Message("saw.so", "But it happened.")
        return Message("saw.not-so", "That was not so.")
    if check.subject in (Subject.VISIBILITY, Subject.GAME):
        return _STATES[sight.value]
    if check.subject is Subject.SPEECH:
        if sight.value:
            return Message("saw.words", "The words were {words}.", words=_shown(sight.value, _plain_number))
        return Message("saw.silence", "Nothing was said.")
    if sight.value == ():
        return Message("saw.empty", "The list was empty.")
    value = _shown(sight.value, _plain_number)
    if not check.is_relative or before == ():
        return Message("saw.value", "It was {value}.", value=value)
    if sight.value == before:
        return Message("saw.same", "It stayed at {value}.", value=value)
    return Message("saw.change", "It went from {before} to {value}.", before=_shown(before, _plain_number), value=value)


def _facts(check: Check, number_text: _NumberText) -> Message:
    words = _fact(check, number_text)
    for other in check.alternatives:
        words = Message("check.or-else", "{fact}, or {other}", fact=words, other=_fact(other, number_text))
    return words


def _fact(check: Check, number_text: _NumberText) -> Message:
    subject = sprite = _names(check.names)
    if check.subject in _SUBJECTS and check.names != (model.ANY_VARIABLE,):
        subject = filled(_SUBJECTS[check.subject], name=sprite)
    value, kind, is_equality = (
        check.value,
        model.value_kind(check.subject, check.relation),
        check.relation is Relation.IS,
    )
    if kind is ValueKind.CHOICE:
        words = filled(_BY_CHOICE[value], subject=subject, sprite=sprite)
    elif kind is ValueKind.RANGE and isinstance(value, tuple):
        low, high = (number_text(float(end)) for end in value)
        words = Message("check.between", "{subject} is between {low} and {high}", subject=subject, low=low, high=high)
    elif check.subject is Subject.SPEECH and value == "":
        silent = Message("check.silent", "{sprite} says nothing", sprite=sprite)
        words = silent if is_equality else Message("check.speaks", "{sprite} says something", sprite=sprite)
    elif value in ("", ()) and kind is not ValueKind.NAMES and check.relation is not Relation.CONTAINS:
        empty = Message("check.empty", "{subject} is empty", subject=subject)
        words = empty if is_equality else Message("check.not-empty", "{subject} is not empty", subject=subject)
    else:
        wanted = _shown(value, number_text)
        if kind is ValueKind.NAMES and isinstance(value, tuple):
            wanted = _names(tuple(map(str, value)))
        clause = (_SAYINGS if check.subject is Subject.SPEECH else _BY_RELATION)[check.relation]
        words = filled(clause, subject=subject, sprite=sprite, value=wanted)
    if check.tolerance:
        return Message(
            "check.tolerance", "{fact}, give or take {amount}", fact=words, amount=number_text(check.tolerance)
        )
    return words


def _count(amount: float) -> int:
    return int(amount) if amount == int(amount) else 2  # gettext counts only whole numbers.


def _plain_number(number: float) -> str:
    return as_text(script_words.rounded(number))


def _shown(value: Seen, number_text: _NumberText) -> str:
    if isinstance(value, tuple):
        return ", ".join([_shown(each, number_text) for each in value[:MOST_SHOWN]] + ["…"] * (len(value) > MOST_SHOWN))
    if isinstance(value, str):
        return f"“{value[:LONGEST_TEXT]}{'…' * (len(value) > LONGEST_TEXT)}”"
    return as_text(value) if isinstance(value, bool) else number_text(value)


def _field(name: str, value: object, number_text: _NumberText) -> str:
    if isinstance(value, tuple):
        return _names(value)
    if isinstance(value, int | float):
        return number_text(round(value, 1) if name in ("x", "y") else value)
    return KEYS.get(str(value), str(value)) if name == "key" else str(value)


def _names(names: model.Names) -> str:
    first, *others = [_name(name) for name in names] or ["…"]
    return Message("step.names", "{name} (or {others})", name=first, others=joined(others, ", ")) if others else first


def _name(name: str) -> str:
    return joined((stand_in(name), f"({name})")) if COLOUR.fullmatch(name) else stand_in(name)
