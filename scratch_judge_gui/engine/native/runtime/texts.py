"""The blocks that work on text."""

from __future__ import annotations

from scratch_judge_gui.engine.native.runtime.boxes import box, in_python, unbox_boolean
from scratch_judge_gui.engine.native.runtime.heap import allocate, copy_units, describe, new_text
from scratch_judge_gui.engine.native.runtime.layout import (
    BLANK,
    LETTER_COUNT,
    LETTERS,
    LOWER_CASE,
    REGISTERS,
    TEXT_SIZE,
    Errand,
    Text,
)
from scratch_judge_gui.engine.native.runtime.primitives import Number, Units, inline, is_index, quick_int

_LEAST_ROOM = 8
_LONGEST_SIMPLE_SEARCH = 32


def join(a: Text, b: Text) -> Text:
    """A text that grows at either end is seldom copied, since the result takes over the room beside it."""
    length = a.length + b.length
    if length > REGISTERS.longest_text:
        in_python(Errand.REFUSE_TEXT, float(length))
    if not a.length:
        return b
    if not b.length:
        return a
    if b.length <= a.room_after:
        copy_units(Units(a.units + 2 * a.length), b)
        return _grown(a, 0, b.length)
    if a.length <= b.room_before:
        copy_units(Units(b.units - 2 * a.length), a)
        return _grown(b, a.length, 0)
    room = _LEAST_ROOM + length // 4
    joined = new_text(length, room, room)
    copy_units(joined.units, a)
    copy_units(Units(joined.units + 2 * a.length), b)
    return joined


@inline
def _grown(text: Text, before: int, after: int) -> Text:
    grown = Text(allocate(TEXT_SIZE))
    length = before + text.length + after
    describe(grown, Units(text.units - 2 * before), length, text.room_before - before, text.room_after - after)
    text.room_before = 0
    text.room_after = 0
    return grown


@inline
def letter(position: Number, text: Text) -> Text:
    index = quick_int(position) - 1
    return text_of_unit(text.units[index]) if is_index(index, text.length) else BLANK


@inline
def text_of_unit(unit: int) -> Text:
    return Text(LETTERS + unit * TEXT_SIZE) if unit < LETTER_COUNT else _new_letter(unit)


def _new_letter(unit: int) -> Text:
    text = new_text(1, 0, 0)
    text.units[0] = unit
    return text


@inline
def text_length(text: Text) -> Number:
    return float(text.length)


def text_contains(text: Text, part: Text) -> bool:
    if part.length > _LONGEST_SIMPLE_SEARCH or not (_has_simple_case(text) and _has_simple_case(part)):
        return unbox_boolean(in_python(Errand.CONTAINS, box(text), box(part)))
    for start in range(text.length - part.length + 1):
        matched = 0
        while matched < part.length and LOWER_CASE[text.units[start + matched]] == LOWER_CASE[part.units[matched]]:
            matched += 1
        if matched == part.length:
            return True
    return False


def _has_simple_case(text: Text) -> bool:
    index = 0
    while index < text.length and LOWER_CASE[text.units[index]]:
        index += 1
    return index == text.length


def compare_texts(a: Text, b: Text) -> int:
    """Below, at or above zero, whatever the case of the letters."""
    index = 0
    while index < a.length and index < b.length:
        x = LOWER_CASE[a.units[index]]
        y = LOWER_CASE[b.units[index]]
        if not (x and y):
            return int(in_python(Errand.COMPARE, box(a), box(b)))
        if x != y:
            return x - y
        index += 1
    return a.length - b.length


def same_text(a: Text, b: Text) -> bool:
    """Here case counts."""
    if a.length != b.length:
        return False
    index = a.length if a.units == b.units else 0
    while index < a.length and a.units[index] == b.units[index]:
        index += 1
    return index == a.length
