"""Assertions, and the comparisons behind them. Each records one result, and returns whether it passed."""

import reprlib
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import partial
from itertools import islice
from typing import Any

from scratch_judge_gui.engine import values
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.messages import Message
from scratch_judge_gui.project import Value
from scratch_judge_gui.testing.session import current_session

_MOST_DIFFERENCES = 20


def comment(text: object) -> None:
    """Only logs."""
    current_session().note("comment", str(text))


def ok(value: object, message: object = "") -> bool:
    passed = bool(value)
    current_session().add_result(passed, str(message) or partial(_value_is, show(value)))
    return passed


def equal(actual: object, expected: object, message: object = "") -> bool:
    return _record("equal", loosely_equal(actual, expected), actual, expected, message)


def notEqual(actual: object, expected: object, message: object = "") -> bool:
    return _record("notEqual", not loosely_equal(actual, expected), actual, expected, message)


def strictEqual(actual: object, expected: object, message: object = "") -> bool:
    return _record("strictEqual", strictly_equal(actual, expected), actual, expected, message)


def notStrictEqual(actual: object, expected: object, message: object = "") -> bool:
    return _record("notStrictEqual", not strictly_equal(actual, expected), actual, expected, message)


def deepEqual(actual: object, expected: object, message: object = "") -> bool:
    return _record("deepEqual", _log_differences(actual, expected, similar=False), actual, expected, message)


def notDeepEqual(actual: object, expected: object, message: object = "") -> bool:
    return _record("notDeepEqual", any(differences(actual, expected, similar=False)), actual, expected, message)


def similarTo(actual: object, expected: object, message: object = "") -> bool:
    return _record("similarTo", _log_differences(actual, expected, similar=True), actual, expected, message)


def notSimilarTo(actual: object, expected: object, message: object = "") -> bool:
    return _record("notSimilarTo", any(differences(actual, expected, similar=True)), actual, expected, message)


def _log_differences(actual: object, expected: object, similar: bool) -> bool:
    """Whether there are none."""
    found = list(islice(differences(actual, expected, similar), _MOST_DIFFERENCES))
    for difference in found:
        current_session().note("comment", difference)
    return not found


def _record(kind: str, passed: bool, actual: object, expected: object, message: object) -> bool:
    words = partial(_compared, str(message) or kind, kind.startswith("not"), show(expected), show(actual))
    current_session().add_result(passed, words)
    return passed


_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 200
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxdict = 20
show = _SHORT.repr


class _Marker(Enum):
    FOUND = "FOUND"
    NOT_FOUND = "NOT_FOUND"

    def __repr__(self) -> str:
        return self.value


FOUND, NOT_FOUND = _Marker.FOUND, _Marker.NOT_FOUND


def _value_is(value: str) -> Message:
    return Message("assert.ok", "ok: the value is {value}", value=value)


def _compared(label: str, negated: bool, expected: str, actual: str) -> Message:
    values = {"label": label, "expected": expected, "actual": actual}
    if negated:
        return Message("assert.unequal", "{label}: expected anything but {expected}, got {actual}", **values)
    return Message("assert.equal", "{label}: expected {expected}, got {actual}", **values)


def loosely_equal(a: object, b: object) -> bool:
    """Scratch's `=`, and item by item for lists."""
    if isinstance(a, str | int | float) and isinstance(b, str | int | float):
        return values.equal(_as_value(a), _as_value(b))
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(loosely_equal, a, b))
    return bool(a == b)


def strictly_equal(a: object, b: object) -> bool:
    """Scratch has one type of number, so 5 is 5.0. It is neither "5" nor, for 1, True."""
    return (type(a) is type(b) or {type(a), type(b)} == {int, float}) and bool(a == b)


def differences(actual: object, expected: object, similar: bool) -> Iterator[str]:
    """With `similar`, only what is expected counts, and loosely. No recursion, so any depth will do."""
    pending: list[tuple[str, object, object]] = [("", actual, expected)]
    seen: set[tuple[int, int]] = set()
    while pending:
        path, got, wanted = pending.pop()
        parts, wanted_parts = _parts(got), _parts(wanted)
        if parts is None or wanted_parts is None or isinstance(got, Mapping) != isinstance(wanted, Mapping):
            if not (loosely_equal if similar else strictly_equal)(got, wanted):
                place = path or Message("assert.value", "The value")
                yield Message("assert.differs", "{place} is {a}, not {b}.", place=place, a=show(got), b=show(wanted))
            continue
        if (id(got), id(wanted)) in seen:
            continue
        seen.add((id(got), id(wanted)))
        inner = []
        for key, part in wanted_parts.items():
            place = f"{path}[{show(key)}]"
            if similar and part is NOT_FOUND:
                if key in parts:
                    yield _surplus(place)
            elif key not in parts:
                yield Message("assert.missing", "{place} is missing.", place=place)
            elif not (similar and part is FOUND):
                inner.append((place, parts[key], part))
        pending += reversed(inner)
        if not similar:
            yield from (_surplus(f"{path}[{show(key)}]") for key in parts if key not in wanted_parts)


def _surplus(place: str) -> Message:
    return Message("assert.surplus", "{place} should not be there.", place=place)


def _parts(value: object) -> Mapping[Any, object] | None:
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else None


def _as_value(value: str | float) -> Value:
    if isinstance(value, str):
        return to_units(value)
    return value if isinstance(value, bool) else float(value)
