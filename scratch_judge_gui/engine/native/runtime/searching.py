"""`item # of` and `contains`. As in engine/searching.py, a list gets a table once looking through it has cost as much.

The table has pairs of a hash and a position. A value has the hash of its number, or else of its text in lower case.
True, false and the infinities are equal to a word as well, so they have both.
"""

from __future__ import annotations

from math import inf

from scratch_judge_gui.engine.native.runtime.boxes import is_text
from scratch_judge_gui.engine.native.runtime.casts import equal, hash_of_number, spelled_number, to_text
from scratch_judge_gui.engine.native.runtime.heap import allocate_bytes
from scratch_judge_gui.engine.native.runtime.layout import LOWER_CASE, Text, ValueList
from scratch_judge_gui.engine.native.runtime.primitives import Boxed, Ints, Number, fill_bytes, inline, lesser

_SHORT_LIST = 12
_COST_OF_ENTRY = 16
_MOST_SEARCHED = 2**30
_MIXER = 0x0100_0193
_SMALL_SIGMA = 0x3C3


@inline
def list_contains(values: ValueList, wanted: Boxed) -> bool:
    return _find(values, wanted) > 0


@inline
def position_of(values: ValueList, wanted: Boxed) -> Number:
    return float(_find(values, wanted))


def _find(values: ValueList, wanted: Boxed) -> int:
    if values.length < _SHORT_LIST:
        return _look_through(values, wanted)
    if values.entered < values.length:
        if values.searched // _COST_OF_ENTRY < values.length - values.entered:
            position = _look_through(values, wanted)
            values.searched = lesser(values.searched + (position if position else values.length), _MOST_SEARCHED)
            return position
        _enter_new_items(values)
    number = spelled_number(wanted)
    by_number = _probe(values, wanted, hash_of_number(number))[1] if number == number else 0
    by_text = _probe(values, wanted, _hash_of_word(to_text(wanted)))[1] if _may_equal_word(wanted, number) else 0
    return lesser(by_number, by_text) if by_number and by_text else by_number + by_text


def _look_through(values: ValueList, wanted: Boxed) -> int:
    items = values.items
    for index in range(values.length):
        value = items[index]
        if not (value < wanted or value > wanted) and equal(value, wanted):
            return index + 1
    return 0


@inline
def _may_equal_word(value: Boxed, number: float) -> bool:
    return number != number or abs(number) == inf or (value != value and not is_text(value))


def _enter_new_items(values: ValueList) -> None:
    if not values.entered or 3 * values.length > values.table_size:
        values.table_size = 64
        while values.table_size < 4 * values.length:
            values.table_size *= 2
        values.table = Ints(allocate_bytes(8 * values.table_size))
        fill_bytes(values.table, 0, 8 * values.table_size)
        if not values.entered:
            values.searched = 0
        values.entered = 0
    for index in range(values.entered, values.length):
        value = values.items[index]
        number = spelled_number(value)
        if number == number:
            _enter(values, index, hash_of_number(number))
        if _may_equal_word(value, number):
            _enter(values, index, _hash_of_word(to_text(value)))
    values.entered = values.length


def _enter(values: ValueList, index: int, code: int) -> None:
    pair = _probe(values, values.items[index], code)
    if not pair[1]:
        pair[0] = code
        pair[1] = index + 1


def _probe(values: ValueList, wanted: Boxed, code: int) -> Ints:
    """The pair of the first equal item with that hash, or else the empty pair where it would be."""
    slot = code
    while True:
        pair = Ints(values.table + 8 * (slot & (values.table_size - 1)))
        if not pair[1] or (pair[0] == code and equal(values.items[pair[1] - 1], wanted)):
            return pair
        slot += 1


def _hash_of_word(text: Text) -> int:
    code = 1
    for index in range(text.length):
        unit = text.units[index]
        if unit == ord("İ"):  # in lower case, an i and a dot
            code = ((code ^ ord("i")) * _MIXER ^ 0x307) * _MIXER
        elif unit == ord("Σ") or unit == ord("ς"):
            code = (code ^ _SMALL_SIGMA) * _MIXER
        else:
            code = (code ^ LOWER_CASE[unit]) * _MIXER
    return code ^ code >> 15
