"""How a test is run and decided."""

import math
from dataclasses import dataclass
from typing import Literal, Self

_DEFAULT_SECONDS = 60


@dataclass(frozen=True, slots=True)
class CaseMode:
    """`results` is the number needed, if any. `session` is the name that an appended unit goes to."""

    kind: Literal["ANY", "EXPECT", "ASYNCH", "APPEND"]
    seconds: float = 0.0
    results: int | None = None
    session: str = ""

    def __call__(self) -> Self:
        """`Test.ANY()` is `Test.ANY`."""
        return self


def expect(numResults: int) -> CaseMode:
    """One unit, with exactly that many results."""
    return CaseMode("EXPECT", results=_count(numResults))


def asynch(gameSeconds: float | None = _DEFAULT_SECONDS, numResults: int | None = None) -> CaseMode:
    """A session that lasts until it has its results, or for that much game time."""
    seconds = _DEFAULT_SECONDS if gameSeconds is None else gameSeconds
    if finite_number(seconds, "The game seconds") <= 0:
        raise ValueError(f"The game seconds must be above 0, but they are {seconds!r}.")
    return CaseMode("ASYNCH", float(seconds), None if numResults is None else _count(numResults))


def finite_number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(f"{what} must be a number, not {value!r}.")
    if not math.isfinite(value):
        raise ValueError(f"{what} must be a finite number, not {value!r}.")
    return float(value)


def _count(value: object) -> int:
    number = finite_number(value, "The number of results")
    if number < 0 or not number.is_integer():
        raise ValueError(f"The number of results must be a whole number, 0 or more, but it is {value!r}.")
    return int(number)
