"""What `scj` and the Python API say of a check. It is English in every release, so it may be glued from phrases.

Teachers and pupils get the whole sentences of `wording` instead.
"""

from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.looking import Seen, Sight
from scratch_judge_gui.testing.nocode.matching import as_text
from scratch_judge_gui.testing.nocode.model import Change, Check, Motion, Relation, Subject, When

MOST_SHOWN = 10
LONGEST_TEXT = 80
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
    Subject.X_SPEED: "the sideways step of {} in a frame",
    Subject.Y_SPEED: "the upward step of {} in a frame",
    Subject.GAME: "the game",
}
_CLAIMS: dict[object, str] = {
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
    Motion.MOVED: "move",
    Motion.KEPT_MOVING: "keep moving",
    Motion.NOT_MOVED: "stand still",
    Motion.TURNED: "turn",
    Motion.GONE: "disappear or leap away",
    Change.GROWN: "grow from {}",
    Change.SHRUNK: "shrink from {}",
    Change.CHANGED: "change from {}",
    Change.NOT_CHANGED: "stay {}",
}
_SAYINGS = {
    Relation.IS: "say {}",
    Relation.IS_NOT: "say something other than {}",
    Relation.CONTAINS: "say something with {} in it",
}


def expectation(check: Check, name: str, before: Seen) -> str:
    """As in: the x position of Cat to grow from 5 within 1 second."""
    subject = name if name == model.ANY_VARIABLE else _SUBJECTS.get(check.subject, "{}").format(name)
    is_standing = check.when in (When.ALWAYS, When.NEVER)
    words = f"{subject} {f'{check.when} ' * is_standing}to {_claim(check, before)}"
    if check.seconds is None:
        return words + " at the end" * (check.when is When.AT_END)
    seconds = str(check.seconds).removesuffix(".0")
    return f"{words} {'for' if is_standing else 'within'} {seconds} second{'s' * (check.seconds != 1)}"


def observation(check: Check, sight: Sight) -> str:
    """As in: it was 5."""
    if check.subject is Subject.TOUCHING:
        return "they touched" if sight.value else "they did not touch"
    if sight.name == model.ANY_VARIABLE:
        return "one did" if check.when is When.NEVER else "none did"
    if check.subject is Subject.MOTION:
        return "it moved" if check.value == Motion.NOT_MOVED else "it did" if check.when is When.NEVER else "it did not"
    if check.subject is not Subject.SPEECH:
        return f"it was {_value(check, sight.value)}"
    return f"the words were {_shown(sight.value, ' and ')}" if sight.value else "nothing was said"


def moment(seconds: float, last_action: str = "") -> str:
    return f"{round(seconds, 2):g} s into the test" + f"; last action: {last_action}" * bool(last_action)


def rounded(number: float) -> float:
    return round(number, 2 if abs(number) >= 1 else 4) + 0.0


def _claim(check: Check, before: Seen) -> str:
    if check.relation is Relation.HAS:
        return _CLAIMS[check.value].format(_value(check, before))
    if check.subject is Subject.SPEECH:
        if check.value != "":
            return _SAYINGS[check.relation].format(_shown(check.value))
        return "be silent" if check.relation is Relation.IS else "say something"
    claim = _CLAIMS[check.relation].format(_value(check, check.value))
    if check.tolerance:
        claim += f" (give or take {_shown(check.tolerance)})"
    return f"{claim} from {_shown(before)}" if check.is_relative else claim


def _value(check: Check, value: Seen) -> str:
    if check.subject in (Subject.VISIBILITY, Subject.GAME):
        return str(value)
    if check.subject is Subject.LIST and isinstance(value, tuple):
        return f"[{_shown(value, ', ')}]" if value else "empty"
    return _shown(value, " and " if check.relation is Relation.BETWEEN else " or ")


def _shown(value: Seen, between: str = "") -> str:
    if isinstance(value, tuple):
        rest = [f"{len(value) - MOST_SHOWN} more"] * (len(value) > MOST_SHOWN)
        return between.join([*map(_shown, value[:MOST_SHOWN]), *rest])
    if isinstance(value, str):
        return f'"{value[:LONGEST_TEXT]}{"…" * (len(value) > LONGEST_TEXT)}"'
    return as_text(rounded(value) if isinstance(value, float) else value)
