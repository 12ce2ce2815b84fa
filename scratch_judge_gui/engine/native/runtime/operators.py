"""The blocks that work on numbers and truths."""

from __future__ import annotations

from math import inf, nan, pi

from scratch_judge_gui.engine.dice import MODULUS, MULTIPLIER
from scratch_judge_gui.engine.native.runtime.boxes import in_python, unbox
from scratch_judge_gui.engine.native.runtime.casts import hash_of_number, to_number
from scratch_judge_gui.engine.native.runtime.layout import MEMO_COUNT, MEMO_SIZE, MEMOS, REGISTERS, Errand, Memo
from scratch_judge_gui.engine.native.runtime.primitives import (
    Boxed,
    Number,
    bits_of,
    ceil,
    copysign,
    floor,
    inline,
    nearest_even,
    sqrt,
    truncate,
)

_EXACT_QUOTIENTS = 2.0**52
_LARGEST_LONG = 2.0**63
# A right angle in two parts, the first so short that its multiples are exact.
_RIGHT_ANGLE = 1.5707963267341256
_RIGHT_ANGLE_REST = 6.077100506506192e-11


@inline
def add(a: Number, b: Number) -> float:
    return a + b


@inline
def subtract(a: Number, b: Number) -> float:
    return a - b


@inline
def multiply(a: Number, b: Number) -> float:
    return a * b


@inline
def divide(a: Number, b: Number) -> float:
    return a / b


@inline
def modulo(a: Number, b: Number) -> float:
    if 0.0 < a < _EXACT_QUOTIENTS and 0.0 < b < _EXACT_QUOTIENTS and floor(a) == a and floor(b) == b:
        return a - floor(a / b) * b
    return _any_modulo(a, b)


@inline
def modulo_by_halving(a: Number, b: Number, inverse: Number) -> float:
    """For a `b` that is a power of two, since dividing is slow."""
    return a - floor(a * inverse) * b if 1.0 <= a < _EXACT_QUOTIENTS else _any_modulo(a, b)


def _any_modulo(a: Number, b: Number) -> float:
    if b == 0.0 or abs(a) == inf:
        return nan
    rest = copysign(_remainder(abs(a), abs(b)), a)
    return rest + b if rest / b < 0.0 else rest


def _remainder(a: Number, b: Number) -> Number:
    if a < b:
        return a
    if a < _LARGEST_LONG and floor(a) == a and floor(b) == b:
        return float(truncate(a) % truncate(b))
    step = b
    while step * 2.0 <= a:
        step *= 2.0
    while step >= b:  # long division in binary, in which no subtraction rounds
        if a >= step:
            a -= step
        step *= 0.5
    return a


@inline
def round_nearest(number: Number) -> Number:
    below = floor(number)
    return copysign(below + 1.0 if number - below >= 0.5 else below, number)


@inline
def round_down(number: Number) -> Number:
    return floor(number)


@inline
def round_up(number: Number) -> Number:
    return ceil(number)


@inline
def absolute(number: Number) -> Number:
    return abs(number)


@inline
def square_root(number: Number) -> float:
    return sqrt(number)


def function_in_python(errand: int, number: Number) -> float:
    """For one whose last digit is up to the maths library. Scripts ask for the same few, so the latest are kept."""
    memo = Memo(MEMOS + ((hash_of_number(number) + errand) & (MEMO_COUNT - 1)) * MEMO_SIZE)
    if memo.errand != errand or memo.given != bits_of(number):
        memo.result = in_python(errand, number)
        memo.errand = errand
        memo.given = bits_of(number)
    return memo.result


def power_of_ten(exponent: Number) -> float:
    if not (0.0 <= exponent <= 22.0 and floor(exponent) == exponent):
        return function_in_python(Errand.POWER_OF_TEN, exponent)
    power = 1.0
    for _ in range(int(exponent)):
        power *= 10.0
    return power


@inline
def sine(angle: Number) -> float:
    return 0.0 if angle == 0.0 else _wave(angle, 0, Errand.SINE)


@inline
def cosine(angle: Number) -> float:
    return _wave(angle, 1, Errand.COSINE)


def _wave(angle: Number, right_angles_ahead: int, errand: int) -> float:
    """Scratch keeps ten decimals, so a series gives the same as any library, except very near a tie or zero."""
    turned = pi * angle / 180.0
    right_angles = nearest_even(turned / _RIGHT_ANGLE)
    rest = turned - right_angles * _RIGHT_ANGLE - right_angles * _RIGHT_ANGLE_REST
    quarter = int(right_angles) + right_angles_ahead
    power = 16.0 if quarter & 1 else 17.0
    series = 1.0
    while power > 1.0:
        series = 1.0 - series * (rest * rest / (power * (power - 1.0)))
        power -= 2.0
    size = series if quarter & 1 else series * rest
    scaled = (-size if quarter & 2 else size) * 1e10
    if abs(turned) < 1e5 and abs(size) > 1e-18 and abs(scaled - nearest_even(scaled)) < 0.499:
        return nearest_even(scaled) / 1e10
    return function_in_python(errand, angle)


@inline
def roll() -> Number:
    REGISTERS.changed = True
    REGISTERS.dice = REGISTERS.dice * MULTIPLIER % MODULUS
    return float(REGISTERS.dice) / MODULUS


def pick_random(first: Boxed, second: Boxed) -> float:
    a = to_number(first)
    b = to_number(second)
    if a == b:
        return a
    low = a if a < b else b
    high = b if a < b else a
    if _looks_whole(first) and _looks_whole(second):
        return low + floor(roll() * (high + 1.0 - low))
    return roll() * (high - low) + low


@inline
def _looks_whole(value: Boxed) -> bool:
    if value == value:
        return floor(value) == value and abs(value) < 1e21
    text = unbox(value)
    index = 0
    while index < text.length and text.units[index] != ord("."):
        index += 1
    return index == text.length


@inline
def both(a: bool, b: bool) -> bool:
    return a & b


@inline
def either(a: bool, b: bool) -> bool:
    return a | b


@inline
def negate(holds: bool) -> bool:
    return not holds
