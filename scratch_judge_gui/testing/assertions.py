"""Each assertion records one result, and returns whether it passed."""

from itertools import islice

from scratch_judge_gui.testing.comparing import differences, loosely_equal, show, strictly_equal
from scratch_judge_gui.testing.suite import current_session

_MOST_DIFFERENCES = 20


def comment(text: object) -> None:
    """Only logs."""
    current_session().note("comment", str(text))


def ok(value: object, message: object = "") -> bool:
    passed = bool(value)
    current_session().add_result(passed, str(message) or f"ok: the value is {show(value)}")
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
        comment(difference)
    return not found


def _record(kind: str, passed: bool, actual: object, expected: object, message: object) -> bool:
    wanted = f"anything but {show(expected)}" if kind.startswith("not") else show(expected)
    current_session().add_result(passed, f"{str(message) or kind}: expected {wanted}, got {show(actual)}")
    return passed
