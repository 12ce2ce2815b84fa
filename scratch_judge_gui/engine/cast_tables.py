"""Casts as tables that fill themselves. Compiled code asks a dict several times faster than it calls a function."""

from collections.abc import Callable
from typing import Generic, TypeVar

from scratch_judge_gui.engine.values import spelled_number, to_number, to_text
from scratch_judge_gui.project import Value

_MOST_ENTRIES = 100_000
_LONGEST_TEXT = 32

_Result = TypeVar("_Result")


class _Table(dict[Value, _Result], Generic[_Result]):
    """Booleans are never kept, because as keys they are the same as 0 and 1."""

    def __init__(self, compute: Callable[[Value], _Result]) -> None:
        self._compute = compute

    def __missing__(self, value: Value) -> _Result:
        result = self._compute(value)
        if value == value if isinstance(value, float) else isinstance(value, str) and len(value) <= _LONGEST_TEXT:
            if len(self) >= _MOST_ENTRIES:
                self.clear()
            self[value] = result
        return result


def comparison_key(value: Value) -> Value:
    """Two values compare as their keys do, if those are both numbers or both texts."""
    number = spelled_number(value)
    return number if number == number else to_text(value).lower()


CAST_NUMBER = _Table(to_number)  # for any value but a float that is a number
NUMBER_TEXT = _Table(to_text)  # for floats
COMPARISON_KEY = _Table(comparison_key)  # a float that is a number is its own


def forget_casts() -> None:
    """Empties the tables, so that a run is charged the same time whichever runs came before it."""
    for table in (CAST_NUMBER, NUMBER_TEXT, COMPARISON_KEY):
        table.clear()
