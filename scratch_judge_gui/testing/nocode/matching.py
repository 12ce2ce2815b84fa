"""Decides whether what was seen is what a check expects."""

import math

from scratch_judge_gui.engine.values import spelled_number
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.testing.nocode.looking import Seen
from scratch_judge_gui.testing.nocode.model import Change, Check, Motion, Relation, Subject
from scratch_judge_gui.testing.tracking import MOVES_OF_MOTION

# Ten times 0.1 is not quite 1, and no pupil should lose a mark for that.
_DUST = 1e-6


def holds(check: Check, seen: Seen, before: Seen = 0) -> bool:
    """`before` is what a relative check compares with."""
    tolerance = (check.tolerance or 0) + _DUST
    match check.relation:
        case Relation.IS:
            return _is(check, seen, tolerance)
        case Relation.IS_NOT:
            return not _is(check, seen, tolerance)
        case Relation.CONTAINS if check.subject is Subject.LIST:
            return any(_equal(item, check.value) for item in _each(seen))
        case Relation.CONTAINS:
            return any(loosely(as_text(check.value)) in loosely(as_text(text)) for text in _each(seen))
        case Relation.TOUCHES | Relation.DOES_NOT_TOUCH:
            return bool(seen) == (check.relation is Relation.TOUCHES)
        case Relation.HAS if check.subject is Subject.MOTION:
            frames = _number(seen) - _number(before)
            if check.value == Motion.NOT_MOVED:
                return not frames
            return frames >= (MOVES_OF_MOTION if check.value == Motion.KEPT_MOVING else 1)
        case Relation.HAS if check.value in (Change.CHANGED, Change.NOT_CHANGED):
            return _equal(seen, before) == (check.value == Change.NOT_CHANGED)
        case Relation.HAS:
            rise = _gap(check, _number(seen), _start(before))
            return rise > _DUST if check.value == Change.GROWN else rise < -_DUST
        case Relation.WENT_UP_BY | Relation.WENT_DOWN_BY:
            rise = _number(check.value) * (1 if check.relation is Relation.WENT_UP_BY else -1)
            return abs(_gap(check, _number(seen), _start(before) + rise)) <= tolerance
    number, bounds = _number(seen), [_number(bound) for bound in _each(check.value)]
    return {
        Relation.ABOVE: number > bounds[0] + _DUST,
        Relation.BELOW: number < bounds[0] - _DUST,
        Relation.AT_LEAST: number >= bounds[0] - _DUST,
        Relation.AT_MOST: number <= bounds[0] + _DUST,
        Relation.BETWEEN: bounds[0] - _DUST <= number <= bounds[-1] + _DUST,
    }[check.relation]


def as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _is(check: Check, seen: Seen, tolerance: float) -> bool:
    match check.subject:
        case Subject.SPEECH:
            return any(_equal(text, check.value) for text in _each(seen) or ("",))
        case Subject.COSTUME | Subject.BACKDROP:
            return any(loosely(str(name)) == loosely(str(seen)) for name in _each(check.value))
    return _equal(seen, check.value) or abs(_gap(check, _number(seen), _number(check.value))) <= tolerance


def _equal(a: object, b: object) -> bool:
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_equal, a, b))
    return abs(_number(a) - _number(b)) <= _DUST or loosely(as_text(a)) == loosely(as_text(b))


def _gap(check: Check, a: float, b: float) -> float:
    """Between directions, the short way round."""
    return (a - b + 180) % 360 - 180 if check.subject is Subject.DIRECTION else a - b


def _number(value: object) -> float:
    """NaN, which fails every comparison, for what is no number."""
    if isinstance(value, str):
        return spelled_number(value)
    return float(value) if isinstance(value, int | float) else math.nan


def _start(value: object) -> float:
    """Scratch's "change by" counts on from 0 when a variable is empty or holds a word."""
    return 0.0 if math.isnan(number := _number(value)) else number


def _each(value: object) -> tuple[object, ...]:
    return value if isinstance(value, tuple) else (value,)
