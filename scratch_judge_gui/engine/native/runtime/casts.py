"""Casts and comparisons, as in engine/values.py."""

from __future__ import annotations

from math import nan

from scratch_judge_gui.engine.native.runtime.boxes import box, in_python, is_text, unbox
from scratch_judge_gui.engine.native.runtime.heap import new_text
from scratch_judge_gui.engine.native.runtime.layout import (
    FALSE,
    FIRST_TEXT,
    LOWER_CASE,
    NUMBER_TEXT_COUNT,
    NUMBER_TEXTS,
    TRUE,
    Errand,
    Text,
)
from scratch_judge_gui.engine.native.runtime.primitives import (
    Boxed,
    Long,
    Number,
    Units,
    bits_of,
    floor,
    inline,
    is_index,
    nearest_even,
    special_case_of,
    truncate,
    widen,
)
from scratch_judge_gui.engine.native.runtime.texts import compare_texts, same_text, text_of_unit

_MOST_DIGITS = 18  # a Long holds them
_EXACT = 2**53
_LONGEST_WHOLE = 17
_LONGEST_DECIMAL = 24
_SHORT_DIGITS = 1e15
_SMALLEST_DECIMAL = 1e-5
_SMALL_LETTER = 0x20
_MIXER = 0x1E37_79B9_7F4A_7C15


@inline
def spelled_number(value: Boxed) -> float:
    return value if value == value else _spelled_by(unbox(value))


@inline
def _spelled_by(text: Text) -> float:
    if not text.parsed:
        _parse(text)
    return text.number


def _parse(text: Text) -> None:
    text.number = _read_decimal(text)
    text.parsed = True


def _read_decimal(text: Text) -> float:
    """Reads digits with a sign and a point, and rules out most words. Python has the rest."""
    units = text.units
    start = 0
    end = text.length
    while start < end and units[start] == ord(" "):
        start += 1
    while start < end and units[end - 1] == ord(" "):
        end -= 1
    negative = start < end and units[start] == ord("-")
    whole: Long = 0
    digits = 0
    has_point = False
    scale = 1.0
    for index in range(start + negative, end):
        unit = units[index]
        if is_index(unit - ord("0"), 10):
            whole = whole * 10 + widen(unit - ord("0"))
            digits += 1
            scale *= 10.0 if has_point else 1.0
        elif unit == ord(".") and not has_point:
            has_point = True
        elif _may_be_in_number(unit, digits, end - index) or _may_be_white_space(units[end - 1]):
            return in_python(Errand.SPELL, box(text))
        else:
            return nan
    if not digits:
        return nan
    if digits > _MOST_DIGITS or (has_point and whole > _EXACT):
        return in_python(Errand.SPELL, box(text))
    return -(float(whole) / scale) if negative else float(whole) / scale


def _may_be_white_space(unit: int) -> bool:
    """Other than a plain space."""
    return unit < ord(" ") or unit == 0xA0 or unit == 0x1680 or 0x2000 <= unit <= 0x3000 or unit == 0xFEFF


def _may_be_in_number(unit: int, digits: int, left: int) -> bool:
    """For the first unit that is not part of a plain decimal, after some `digits` and with `left` units to go."""
    if _may_be_white_space(unit):
        return True
    if not digits:
        return unit == ord("+") or (unit == ord("I") and left >= len("Infinity"))
    small = unit | _SMALL_LETTER
    return small == ord("e") or small == ord("x") or small == ord("o") or small == ord("b")


@inline
def to_number(value: Boxed) -> Number:
    return value if value == value else _number_of_text(unbox(value))


@special_case_of(to_number)
def _number_of_number(number: Number) -> Number:
    return number


@special_case_of(to_number)
def _number_of_text(text: Text) -> Number:
    number = _spelled_by(text)
    return number if number == number else 0.0


@inline
def to_text(value: Boxed) -> Text:
    if value == value:
        return _text_of_number(value)
    text = unbox(value)
    return text if text >= FIRST_TEXT else Text(text + FIRST_TEXT)


@special_case_of(to_text)
def _text_of_text(text: Text) -> Text:
    return text


@inline
def hash_of_number(number: Number) -> int:
    bits = bits_of(number + 0.0)  # without the sign of a zero
    return int(((bits ^ bits >> 32) * _MIXER) >> 32)


@inline
def _text_of_number(number: Number) -> Text:
    """Scripts take one number apart letter by letter, so the latest texts are kept."""
    slot = hash_of_number(number) & (NUMBER_TEXT_COUNT - 1)
    if Text(NUMBER_TEXTS[slot]).number != number:
        NUMBER_TEXTS[slot] = _write_number(number)
    return Text(NUMBER_TEXTS[slot])


def _write_number(number: Number) -> Text:
    if floor(number) != number:
        text = _write_fraction(number)
    elif abs(number) >= _EXACT:
        text = unbox(in_python(Errand.TEXT, number))
    elif 0.0 <= number <= 9.0:
        text = text_of_unit(ord("0") + int(number))
    else:
        text = new_text(0, _LONGEST_WHOLE, 0)
        _put_whole_in_front(text, truncate(abs(number)), number < 0.0)
    text.number = number + 0.0
    text.parsed = True
    return text


def _write_fraction(number: Number) -> Text:
    """No two decimals of 15 digits are the same float, so the first that gives the number back is its text."""
    size = abs(number)
    scale = 10.0
    decimals = 1
    while size >= _SMALLEST_DECIMAL and size * scale < _SHORT_DIGITS:
        if nearest_even(size * scale) / scale == size:
            text = new_text(0, _LONGEST_DECIMAL, 0)
            rest = truncate(nearest_even(size * scale))
            for _ in range(decimals):
                _put_in_front(text, ord("0") + int(rest % 10))
                rest //= 10
            _put_in_front(text, ord("."))
            if rest == 0:
                _put_in_front(text, ord("0"))
            _put_whole_in_front(text, rest, number < 0.0)
            return text
        scale *= 10.0
        decimals += 1
    return unbox(in_python(Errand.TEXT, number))


@inline
def _put_whole_in_front(text: Text, rest: Long, negative: bool) -> None:
    while rest != 0:
        _put_in_front(text, ord("0") + int(rest % 10))
        rest //= 10
    if negative:
        _put_in_front(text, ord("-"))


@inline
def _put_in_front(text: Text, unit: int) -> None:
    text.units = Units(text.units - 2)
    text.units[0] = unit
    text.length += 1
    text.room_before -= 1


def to_boolean(value: Boxed) -> bool:
    if value == value:
        return value != 0.0
    text = unbox(value)
    if text < FIRST_TEXT:
        return text == TRUE
    if text.length == 1:
        return text.units[0] != ord("0")
    return text.length > 0 and compare_texts(text, FALSE) != 0


@special_case_of(to_boolean)
def _boolean_of_boolean(holds: bool) -> bool:
    return holds


@inline
def equal(a: Boxed, b: Boxed) -> bool:
    return a == b if a == a and b == b else _equal_values(a, b)


def _equal_values(a: Boxed, b: Boxed) -> bool:
    if bits_of(a) == bits_of(b):
        return True
    x = spelled_number(a)
    y = spelled_number(b)
    if x == x and y == y:
        return x == y
    if a - a == 0.0 or b - b == 0.0:  # the text of a finite number always spells one
        return False
    return compare_texts(to_text(a), to_text(b)) == 0


@special_case_of(equal)
def _equal_texts(a: Text, b: Text) -> bool:
    if a.length == 1 and b.length == 1:
        x = LOWER_CASE[a.units[0]]
        y = LOWER_CASE[b.units[0]]
        if x and y:
            return x == y
    return _equal_values(box(a), box(b))


@special_case_of(equal)
def _equal_numbers(a: Number, b: Number) -> bool:
    return a == b


@inline
def less(a: Boxed, b: Boxed) -> bool:
    return a < b if a == a and b == b else _less_value(a, b)


def _less_value(a: Boxed, b: Boxed) -> bool:
    x = spelled_number(a)
    y = spelled_number(b)
    if x == x and y == y:
        return x < y
    # An item past a list's end is blank, and is often compared with a number.
    if b != b and not unbox(b).length:
        return False
    if a != a and not unbox(a).length:
        return True
    return compare_texts(to_text(a), to_text(b)) < 0


@special_case_of(less)
def _less_number(a: Number, b: Number) -> bool:
    return a < b


@inline
def more(a: Boxed, b: Boxed) -> bool:
    return less(b, a)


@special_case_of(more)
def _greater_number(a: Number, b: Number) -> bool:
    return a > b


def identical(a: Boxed, b: Boxed) -> bool:
    if a == a or b == b:
        return bits_of(a) == bits_of(b)
    return unbox(a) == unbox(b) or (is_text(a) and is_text(b) and same_text(unbox(a), unbox(b)))
