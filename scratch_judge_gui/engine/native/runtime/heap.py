"""Memory for texts and lists. It is handed out in order, and what is still in use is packed together now and then.

That happens only while the script has paused, so all its values are in the row of lists.
"""

from __future__ import annotations

from scratch_judge_gui.engine.native.runtime.boxes import box, in_python, unbox
from scratch_judge_gui.engine.native.runtime.layout import (
    LIST_SIZE,
    LISTS,
    NUMBER_TEXT_COUNT,
    NUMBER_TEXTS,
    REGISTERS,
    TEXT_SIZE,
    Errand,
    Text,
    ValueList,
)
from scratch_judge_gui.engine.native.runtime.primitives import (
    Boxes,
    Ints,
    Units,
    add_pages,
    copy_bytes,
    fill_bytes,
    greater,
    inline,
    is_index,
    lesser,
    page_count,
    widen,
)

PAGE = 0x10000
_SPARE_PAGES = 16
_LEAST_GARBAGE = 0x80000
_MOST_GARBAGE = 0x4000000
_MOVED = -1  # as a text's `parsed`; its `units` are then its new address


@inline
def allocate(size: int) -> int:
    size = (size + 7) & -8
    start = REGISTERS.heap_top
    if not is_index(size, REGISTERS.heap_end - start):
        _make_room(size)
    REGISTERS.heap_top = start + size
    return start


def allocate_bytes(size: int) -> int:
    return allocate(size)


def _make_room(size: int) -> None:
    lacking = int((widen(REGISTERS.heap_top) + widen(size)) // PAGE) + 1 - page_count()
    if lacking > 0 and add_pages(lacking + _SPARE_PAGES) < 0:
        in_python(Errand.RUN_OUT)
    REGISTERS.heap_end = page_count() * PAGE
    if REGISTERS.heap_top + size < REGISTERS.collect_at:
        REGISTERS.heap_end = lesser(REGISTERS.heap_end, REGISTERS.collect_at)
    else:
        REGISTERS.crowded = True
        REGISTERS.deepest = 0


@inline
def new_text(length: int, room_before: int, room_after: int) -> Text:
    """Its units are for the caller to write."""
    text = Text(allocate(TEXT_SIZE + 2 * (room_before + length + room_after)))
    describe(text, Units(text + TEXT_SIZE + 2 * room_before), length, room_before, room_after)
    return text


@inline
def describe(text: Text, units: Units, length: int, room_before: int, room_after: int) -> None:
    text.units = units
    text.length = length
    text.room_before = room_before
    text.room_after = room_after
    text.hash = 0
    text.parsed = False


def enlarge(values: ValueList, capacity: int) -> None:
    items = Boxes(allocate_bytes(8 * greater(capacity, values.length)))
    copy_bytes(items, values.items, 8 * values.length)
    values.items = items
    values.capacity = capacity


def collect() -> None:
    """Copies what is in use to above the heap, with the addresses that it will have, and slides it all down."""
    copies = REGISTERS.heap_top
    slide = copies - REGISTERS.heap_start
    for index in range(REGISTERS.list_count):
        _keep_list(ValueList(LISTS + index * LIST_SIZE), slide)
    copy_bytes(REGISTERS.heap_start, copies, REGISTERS.heap_top - copies)
    REGISTERS.heap_top -= slide
    plan_collection()


def plan_collection() -> None:
    """All that is in the heap now is taken to be in use."""
    live = REGISTERS.heap_top - REGISTERS.heap_start
    if live > REGISTERS.most_live:
        REGISTERS.too_large = True
    REGISTERS.collect_at = REGISTERS.heap_top + greater(4 * lesser(live, _MOST_GARBAGE // 4), _LEAST_GARBAGE)
    REGISTERS.heap_end = REGISTERS.heap_top
    REGISTERS.crowded = False
    fill_bytes(NUMBER_TEXTS, 0, 4 * NUMBER_TEXT_COUNT)


def _keep_list(values: ValueList, slide: int) -> None:
    items = values.items
    for index in range(values.length):
        value = items[index]
        if value != value and unbox(value) >= REGISTERS.heap_start:
            items[index] = box(_keep_text(unbox(value), slide))
    if items >= REGISTERS.heap_start:
        enlarge(values, lesser(values.capacity, 2 * values.length))
        values.items = Boxes(values.items - slide)
    if values.entered:
        table = allocate_bytes(8 * values.table_size)
        copy_bytes(table, values.table, 8 * values.table_size)
        values.table = Ints(table - slide)


def _keep_text(text: Text, slide: int) -> Text:
    if text.parsed != _MOVED:
        copy = new_text(text.length, 0, 0)
        copy_units(copy.units, text)
        copy.units = Units(copy.units - slide)
        copy.number = text.number
        copy.parsed = text.parsed
        copy.hash = text.hash
        text.parsed = _MOVED
        text.units = Units(copy - slide)
    return Text(text.units)


@inline
def copy_units(to: Units, text: Text) -> None:
    units = text.units
    if text.length == 1:
        to[0] = units[0]
    elif text.length > 12:
        copy_bytes(to, units, 2 * text.length)
    else:
        for index in range(text.length):
            to[index] = units[index]
