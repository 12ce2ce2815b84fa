"""The part of the memory account that needs the values themselves, as in engine/memory.py."""

from __future__ import annotations

from scratch_judge_gui.engine.memory import ASCII_CHARACTER_BYTES, CHARACTER_BYTES, TEXT_BYTES
from scratch_judge_gui.engine.native.runtime.boxes import is_text, unbox
from scratch_judge_gui.engine.native.runtime.heap import allocate_bytes
from scratch_judge_gui.engine.native.runtime.layout import (
    FIRST_COUNTED_LIST,
    LIST_SIZE,
    LISTS,
    REGISTERS,
    Text,
    ValueList,
)
from scratch_judge_gui.engine.native.runtime.primitives import Ints, Long, Longs, fill_bytes, widen
from scratch_judge_gui.engine.native.runtime.texts import same_text

_MIXER = 0x1E37_79B9_7F4A_7C15
_ASCII_BITS = 0x007F_007F_007F_007F
# The low bits of a text's hash.
_HASHED = 1
_ASCII = 2


def take_account() -> int:
    """Gives the number of values, and leaves the bytes of their different texts in `text_bytes`."""
    count = 0
    texts = 0
    for number in range(FIRST_COUNTED_LIST, REGISTERS.list_count):
        values = ValueList(LISTS + number * LIST_SIZE)
        items = values.items
        count += values.length
        for index in range(values.length):
            texts += items[index] != items[index]
    REGISTERS.text_bytes = 0
    if texts:
        _charge_texts(texts)
    return count


def _charge_texts(most: int) -> None:
    size = 8
    while size < 2 * most:
        size *= 2
    seen = Ints(allocate_bytes(4 * size))
    fill_bytes(seen, 0, 4 * size)
    for number in range(FIRST_COUNTED_LIST, REGISTERS.list_count):
        values = ValueList(LISTS + number * LIST_SIZE)
        for index in range(values.length):
            if is_text(values.items[index]):
                _charge_if_new(unbox(values.items[index]), seen, size - 1)
    REGISTERS.heap_top = seen


def _charge_if_new(text: Text, seen: Ints, mask: int) -> None:
    if not text.hash:
        text.hash = _hash(text)
    slot = text.hash >> 2 & mask
    while seen[slot]:
        other = Text(seen[slot])
        if other == text or (other.hash == text.hash and same_text(other, text)):
            return
        slot = (slot + 1) & mask
    seen[slot] = text
    width = ASCII_CHARACTER_BYTES if text.hash & _ASCII else CHARACTER_BYTES
    REGISTERS.text_bytes += widen(TEXT_BYTES + width * text.length)


def _hash(text: Text) -> int:
    code: Long = 1
    all_bits: Long = 0
    fours = text.length // 4
    for index in range(fours):
        bits = Longs(text.units)[index]
        all_bits |= bits
        code = (code ^ code >> 32 ^ bits) * _MIXER
    for index in range(4 * fours, text.length):
        bits = widen(text.units[index])
        all_bits |= bits
        code = (code ^ code >> 32 ^ bits) * _MIXER
    mixed = int(((code ^ code >> 32) * _MIXER) >> 32)
    return mixed << 2 | _HASHED | (_ASCII if all_bits & _ASCII_BITS == all_bits else 0)
