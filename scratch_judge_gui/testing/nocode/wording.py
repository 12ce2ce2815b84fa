"""Says in plain words what a check expected, and what was seen."""

from scratch_judge_gui.testing.nocode.looking import Seen, Sight
from scratch_judge_gui.testing.nocode.matching import as_text
from scratch_judge_gui.testing.nocode.model import Change, Check, Relation, Subject, When
from scratch_judge_gui.testing.nocode.steps import spell_when

_MOST_SHOWN = 10
_LONGEST_TEXT = 80
_SUBJECTS = {
    Subject.X: "the x position of {}",
    Subject.Y: "the y position of {}",
    Subject.DIRECTION: "the direction of {}",
    Subject.SIZE: "the size of {}",
    Subject.COSTUME: "the costume of {}",
    Subject.CLONES: "the number of clones of {}",
    Subject.VARIABLE: 'the variable "{}"',
    Subject.LIST: 'the list "{}"',
    Subject.LENGTH: 'the length of the list "{}"',
    Subject.BACKDROP: "the backdrop",
}
_PREDICATES = {
    Relation.IS: "be {}",
    Relation.IS_NOT: "be other than {}",
    Relation.ABOVE: "be above {}",
    Relation.BELOW: "be below {}",
    Relation.AT_LEAST: "be at least {}",
    Relation.AT_MOST: "be at most {}",
    Relation.BETWEEN: "be between {}",
    Relation.CONTAINS: "contain {}",
    Relation.WENT_UP_BY: "go up by {}",
    Relation.WENT_DOWN_BY: "go down by {}",
    Relation.TOUCHES: "touch {}",
    Relation.DOES_NOT_TOUCH: "keep clear of {}",
}
_SAYINGS = {
    Relation.IS: "say {}",
    Relation.IS_NOT: "say something other than {}",
    Relation.CONTAINS: "say something with {} in it",
}
_CHANGES: dict[object, str] = {
    Change.GROWN: "grow from {}",
    Change.SHRUNK: "shrink from {}",
    Change.CHANGED: "change from {}",
    Change.NOT_CHANGED: "stay {}",
}


def expectation(check: Check, sight: Sight, before: Seen) -> str:
    """As in: the x position of Cat to grow from 5 within 1 second."""
    subject = _SUBJECTS.get(check.subject, "{}").format(sight.name)
    lead = f"{check.when} to" if check.when in (When.ALWAYS, When.NEVER) else "to"
    time = spell_when(check).removeprefix("now").removeprefix("always").removeprefix("never").strip()
    return f"{subject} {lead} {_predicate(check, before)} {time}".rstrip()


def observation(check: Check, sight: Sight) -> str:
    """As in: it was 5."""
    if check.subject is Subject.TOUCHING:
        return "they touched" if sight.value else "they did not touch"
    if check.subject is Subject.SPEECH:
        return f"the words were {_shown(sight.value, ' and ')}" if sight.value else "nothing was said"
    return f"it was {_value(check, sight.value)}"


def moment(seconds: float) -> str:
    return f"{round(seconds, 2):g} s into the test"


def _predicate(check: Check, before: Seen) -> str:
    if check.relation is Relation.HAS:
        return _CHANGES[check.value].format(_value(check, before))
    if check.subject is Subject.SPEECH:
        if check.value == "":
            return "be silent" if check.relation is Relation.IS else "say something"
        return _SAYINGS[check.relation].format(_shown(check.value))
    words = _PREDICATES[check.relation].format(_value(check, check.value))
    if check.tolerance:
        words += f" (give or take {_shown(check.tolerance)})"
    return f"{words} from {_shown(before)}" if check.is_relative else words


def _value(check: Check, value: Seen) -> str:
    if check.subject is Subject.VISIBILITY:
        return str(value)
    if check.subject is Subject.LIST and isinstance(value, tuple):
        return f"[{_shown(value, ', ')}]" if value else "empty"
    return _shown(value, " and " if check.relation is Relation.BETWEEN else " or ")


def _shown(value: Seen, between: str = "") -> str:
    if isinstance(value, tuple):
        rest = [f"{len(value) - _MOST_SHOWN} more"] if len(value) > _MOST_SHOWN else []
        return between.join([*map(_shown, value[:_MOST_SHOWN]), *rest])
    if isinstance(value, str):
        return f'"{value[:_LONGEST_TEXT]}{"…" if len(value) > _LONGEST_TEXT else ""}"'
    return as_text(round(value, 6) if isinstance(value, float) else value)
