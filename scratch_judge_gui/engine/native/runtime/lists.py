"""The blocks that read and edit lists, as in blocks/data.py."""

from __future__ import annotations

from scratch_judge_gui.engine.native.runtime.boxes import box, in_python, is_text, unbox
from scratch_judge_gui.engine.native.runtime.casts import to_number, to_text
from scratch_judge_gui.engine.native.runtime.heap import copy_units, enlarge, new_text
from scratch_judge_gui.engine.native.runtime.layout import (
    ALL,
    ANY,
    BLANK,
    LAST,
    RANDOM,
    REGISTERS,
    Errand,
    Text,
    ValueList,
)
from scratch_judge_gui.engine.native.runtime.operators import roll
from scratch_judge_gui.engine.native.runtime.primitives import (
    Boxed,
    Boxes,
    Long,
    Number,
    Units,
    copy_bytes,
    inline,
    is_index,
    lesser,
    quick_int,
    widen,
)
from scratch_judge_gui.engine.native.runtime.texts import same_text

_NOWHERE = -1
_LEAST_CAPACITY = 16
_LONGEST_TEXT = 2**29  # its bytes would overflow


@inline
def _index(position: Boxed, length: int) -> int:
    index = quick_int(position) - 1  # never an index, if the position is no number
    if is_index(index, length):
        return index
    return _NOWHERE if position == position else _index_of_text(position, length)


def _index_of_text(position: Boxed, length: int) -> int:
    index = int(to_number(position)) - 1
    if is_index(index, length):
        return index
    if _is_word(position, LAST):
        return length - 1
    if length and (_is_word(position, RANDOM) or _is_word(position, ANY)):
        return int(roll() * float(length))
    return _NOWHERE


@inline
def _is_word(value: Boxed, word: Text) -> bool:
    return is_text(value) and same_text(unbox(value), word)


@inline
def _note_edit(values: ValueList) -> None:
    values.unedited = 0
    values.entered = 0


@inline
def item(values: ValueList, position: Boxed) -> Boxed:
    index = quick_int(position) - 1
    return values.items[index] if is_index(index, values.length) else _other_item(values, position)


def _other_item(values: ValueList, position: Boxed) -> Boxed:
    index = _index(position, values.length)
    return box(BLANK) if index == _NOWHERE else values.items[index]


@inline
def replace(values: ValueList, position: Boxed, value: Boxed) -> None:
    index = _index(position, values.length)
    if index != _NOWHERE:
        values.items[index] = value
        _note_edit(values)


@inline
def append(values: ValueList, value: Boxed) -> None:
    length = values.length
    if length < values.capacity or _make_room(values):
        values.items[length] = value
        values.length = length + 1


def _make_room(values: ValueList) -> bool:
    """For one more item at the end, unless the list is as long as a list may be."""
    if values.length >= REGISTERS.most_items:
        _overfill()
        return False
    enlarge(values, lesser(2 * values.length + _LEAST_CAPACITY, REGISTERS.most_items))
    return True


def _overfill() -> None:
    if not REGISTERS.overfilled:
        REGISTERS.overfilled = True
        in_python(Errand.OVERFILL)


def insert(values: ValueList, position: Boxed, value: Boxed) -> None:
    index = _index(position, values.length + 1)
    if index == _NOWHERE:
        return
    if values.length >= values.capacity and not _make_room(values):
        if index >= REGISTERS.most_items:
            return
        values.length -= 1
    place = values.items + 8 * index
    copy_bytes(place + 8, place, 8 * (values.length - index))
    values.items[index] = value
    values.length += 1
    _note_edit(values)


def delete(values: ValueList, position: Boxed) -> None:
    if _is_word(position, ALL):
        delete_all(values)
        return
    index = _index(position, values.length)
    if index == _NOWHERE:
        return
    values.length -= 1
    if index == 0 and values.length > _LEAST_CAPACITY:  # as in a queue
        values.items = Boxes(values.items + 8)
        values.capacity -= 1
    elif index < values.length:
        place = values.items + 8 * index
        copy_bytes(place, place + 8, 8 * (values.length - index))
    _note_edit(values)


@inline
def delete_all(values: ValueList) -> None:
    values.length = 0
    _note_edit(values)


@inline
def list_length(values: ValueList) -> Number:
    return float(values.length)


def list_text(values: ValueList) -> Text:
    total: Long = 0
    gap = 0
    for index in range(values.length):
        value = values.items[index]
        total += widen(to_text(value).length)
        if not is_text(value) or unbox(value).length != 1:
            gap = 1
    if total > widen(REGISTERS.longest_text):
        in_python(Errand.REFUSE_TEXT, float(total))
    if total > _LONGEST_TEXT:
        in_python(Errand.RUN_OUT)
    joined = new_text(int(total) + gap * (values.length - 1), 0, 1)
    end = joined.units
    for index in range(values.length):
        text = to_text(values.items[index])
        copy_units(end, text)
        end[text.length] = ord(" ")
        end = Units(end + 2 * (text.length + gap))
    return joined
