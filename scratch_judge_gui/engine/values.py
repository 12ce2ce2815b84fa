"""Scratch's values and the casts between them, by JavaScript's rules. Every number is a float."""

import math
import re
from decimal import ROUND_HALF_UP, Decimal
from math import inf, nan
from typing import TypeAlias

from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.project import Value

Items: TypeAlias = list[Value]
# A block's parameter of this type acts differently on the number 1 and the text "1".
ExactValue: TypeAlias = Value

WHITESPACE = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
_DECIMAL = re.compile(r"[+-]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|Infinity)")
_RADIX = re.compile(r"0(?:[xX][0-9a-fA-F]+|[oO][0-7]+|[bB][01]+)")
_PLAIN_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
WORDS_OF_OTHER_TYPES = ("true", "false", "nan", "infinity", "-infinity")
_LARGEST_EXACT_INTEGER = 2.0**53
_MOST_REMEMBERED = 250_000
_LONGEST_REMEMBERED = 32


def from_model(value: Value) -> Value:
    return to_units(value) if isinstance(value, str) else value


def _parse(text: str) -> float:
    """NaN unless the text spells a number. A blank text spells none."""
    if text.isdigit() and text.isascii():
        return float(text)
    text = text.strip(WHITESPACE)
    if text[:1] not in "0123456789+-.I":
        return nan
    if _DECIMAL.fullmatch(text):
        return float(text)
    if _RADIX.fullmatch(text):
        try:
            return float(int(text, 0))
        except OverflowError:
            return inf
    return nan


class _ParsedTexts(dict[str | bool, float]):
    """Remembers what short texts spell: programs cast the same few again and again."""

    def __missing__(self, value: str | bool) -> float:
        if isinstance(value, bool):
            return float(value)
        number = _parse(value)
        if len(value) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[value] = number
        return number


SPELLED_NUMBER = _ParsedTexts()


def is_plain_whole(text: str) -> bool:
    """Whether it is a whole number, written just as Scratch would write it."""
    return _PLAIN_WHOLE.fullmatch(text) is not None


def from_line(text: str) -> Value:
    """A line of input, as a number if it is a plain whole one."""
    return float(text) if _PLAIN_WHOLE.fullmatch(text) else to_units(text)


def as_number_if_plain(value: Value) -> Value:
    return float(value) if isinstance(value, str) and _PLAIN_WHOLE.fullmatch(value) else value


def spelled_number(value: Value) -> float:
    """The number that a comparison sees in the value, or NaN."""
    return value if isinstance(value, float) else SPELLED_NUMBER[value]


def to_number(value: Value) -> float:
    number = value if isinstance(value, float) else SPELLED_NUMBER[value]
    return number if number == number else 0.0


def to_boolean(value: Value) -> bool:
    if isinstance(value, str):
        return value not in ("", "0") and (len(value) != 5 or value.lower() != "false")
    return value != 0 and value == value


def to_text(value: Value) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        if value.is_integer() and -_LARGEST_EXACT_INTEGER < value < _LARGEST_EXACT_INTEGER:
            return str(int(value))
        return _unusual_number_text(value)
    return "true" if value else "false"


def _unusual_number_text(number: float) -> str:
    if not math.isfinite(number):
        return "NaN" if number != number else "Infinity" if number > 0 else "-Infinity"
    # Both languages print the same shortest digits, but turn to an exponent at different sizes.
    mantissa, _, exponent = repr(number).partition("e")
    if not exponent:
        return mantissa.removesuffix(".0")
    if -7 < int(exponent) < 21:
        return format(Decimal(repr(number)), "f")
    return f"{mantissa}e{int(exponent):+d}"


def fixed_text(number: float, decimals: int) -> str:
    """JavaScript's `toFixed`, for a number below 1e16."""
    return str(Decimal(number).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP))


def equal(a: Value, b: Value) -> bool:
    x = a if isinstance(a, float) else SPELLED_NUMBER[a]
    y = b if isinstance(b, float) else SPELLED_NUMBER[b]
    if x == x and y == y:
        return x == y
    return to_text(a).lower() == to_text(b).lower()


def less(a: Value, b: Value) -> bool:
    x = a if isinstance(a, float) else SPELLED_NUMBER[a]
    y = b if isinstance(b, float) else SPELLED_NUMBER[b]
    if x == x and y == y:
        return x < y
    return to_text(a).lower() < to_text(b).lower()


def identical(a: Value, b: Value) -> bool:
    """Whether no block can tell the two apart. Python's `==` confuses true with 1, and 0 with -0."""
    if isinstance(a, float) and isinstance(b, float):
        return math.copysign(1.0, a) == math.copysign(1.0, b) if a == b else a != a and b != b
    return type(a) is type(b) and a == b
