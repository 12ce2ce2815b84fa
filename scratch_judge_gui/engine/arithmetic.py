"""JavaScript's arithmetic, where Python's raises or rounds otherwise."""

import math
from math import inf, nan


def divide(a: float, b: float) -> float:
    if b:
        return a / b
    return nan if a == 0 or a != a else math.copysign(inf, a) * math.copysign(1.0, b)


def remainder(a: float, b: float) -> float:
    """JavaScript's `%`: the result has the sign of `a`."""
    return nan if b == 0 or math.isinf(a) else math.fmod(a, b)


def round_down(number: float) -> float:
    return number // 1.0 if math.isfinite(number) else number


def round_up(number: float) -> float:
    return -round_down(-number)


def round_nearest(number: float) -> float:
    """Halves go up, and what rounds to zero keeps its sign."""
    if 1.0 <= number < 1e15 or -1e15 < number <= -1.0:
        return (number + 0.5) // 1.0
    below = round_down(number)
    return math.copysign(below + 1.0 if number - below >= 0.5 else below, number)


def clamp(number: float, low: float, high: float) -> float:
    return min(max(number, low), high)


def wrap(number: float, low: float, high: float) -> float:
    """Brings the number into the range by whole turns of high - low + 1."""
    turn = high - low + 1
    return number - round_down((number - low) / turn) * turn


def radians(angle: float) -> float:
    # Not math.radians: the order of operations decides the last digit.
    return angle * math.pi / 180


def degrees(angle: float) -> float:
    return angle * 180 / math.pi
