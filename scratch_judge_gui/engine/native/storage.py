"""Copies values between Python and a sandbox's memory."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache
from itertools import accumulate, chain
from typing import TYPE_CHECKING, Any

from scratch_judge_gui.engine.native.runtime import layout
from scratch_judge_gui.engine.native.runtime.layout import (
    BOX_TAG,
    REGISTERS,
    TEXT_SIZE,
    Registers,
    Text,
    ValueList,
)
from scratch_judge_gui.engine.native.runtime.primitives import Pointer, wasm_type
from scratch_judge_gui.engine.native.sandbox import Sandbox
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.native.scripts import NativeScript

_FORMATS = {"i32": "i", "i64": "q", "f64": "d"}
_FIXED_VALUES: dict[int, Value] = {layout.NAN: float("nan"), layout.FALSE: False, layout.TRUE: True}
_WORDS_IN_TEXT = TEXT_SIZE // 4
_UNITS_AND_LENGTH, _UNITS_AT = struct.Struct("<ii"), Text.offset("units")
_FLOAT, _BITS = struct.Struct("<d"), struct.Struct("<q")
# A script goes back to Python once its data takes this share of the sandbox, which leaves room to collect it.
_SHARE_IN_USE = 8
# In the steps that Python would run meanwhile. A number costs one.
_COST_OF_TEXT = 12
_COST_OF_LIST = 120
_LETTERS_FOR_A_STEP = 32


def fields(kind: type[Pointer], first: str, last: str) -> struct.Struct:
    """Packs the fields from `first` to `last`."""
    names = list(kind.__annotations__)
    chosen = names[names.index(first) : names.index(last) + 1]
    return struct.Struct("<" + "".join(_FORMATS[wasm_type(kind.__annotations__[name])] for name in chosen))


# No two of their fields share a name.
_FIELDS = {
    name: (fields(kind, name, name), kind.offset(name))
    for kind in (Registers, ValueList)
    for name in kind.__annotations__
}


def _boxes(first_text: int, count: int) -> array[float]:
    bits = array("q", range(BOX_TAG + first_text, BOX_TAG + first_text + count * TEXT_SIZE, TEXT_SIZE))
    return array("d", bits.tobytes())


def _encoded(texts: Collection[str], units_at: int) -> tuple[bytes, bytes]:
    """A row of `Text`s, and their units."""
    words, lengths = array("i", bytes(len(texts) * TEXT_SIZE)), array("i", map(len, texts))
    starts = accumulate(chain([0], lengths[:-1]))
    words[_UNITS_AT // 4 :: _WORDS_IN_TEXT] = array("i", [units_at + 2 * start for start in starts])
    words[_UNITS_AT // 4 + 1 :: _WORDS_IN_TEXT] = lengths
    return words.tobytes(), "".join(texts).encode("utf-16-le", "surrogatepass")


@cache
def _fixed_memory() -> bytes:
    """All that lies below the lists, as a run begins."""
    memory = bytearray(layout.LISTS)
    texts = [*layout.FIXED_WORDS, *map(chr, range(layout.LETTER_COUNT))]
    image = b"".join(_encoded(texts, len(texts) * TEXT_SIZE))
    assert len(image) <= REGISTERS
    memory[: len(image)] = image
    for address, value in _FIXED_VALUES.items():
        _FLOAT.pack_into(memory, address + Text.offset("number"), float(value))
        memory[address + Text.offset("parsed")] = True
    units = array("I", range(0x10000))
    units[ord("İ")] = units[ord("Σ")] = 0
    lowered = units.tobytes().decode("utf-32-le", "surrogatepass").lower()
    memory[layout.LOWER_CASE : layout.LISTS] = lowered.encode("utf-16-le", "surrogatepass")
    return bytes(memory)


class Storage:
    """A sandbox's memory, in terms of Python's values. `effort` adds up what copying lists has cost, in steps."""

    def __init__(self, script: NativeScript, most_bytes: int, call_python: Callable[[], None]) -> None:
        self.effort = 0
        self._heap_start = script.heap_start
        self.sandbox = Sandbox(script.compiled, most_bytes, call_python)
        self._allocate = self.sandbox.function("allocate_bytes", takes=1, gives=1)
        self.plan_collection = self.sandbox.function("plan_collection")
        self.sandbox.bytes[: layout.LISTS] = _fixed_memory()

    def empty(self) -> None:
        """Forgets all lists and texts."""
        self.sandbox.bytes[REGISTERS : layout.LOWER_CASE] = bytes(layout.LOWER_CASE - REGISTERS)
        self.sandbox.bytes[layout.LISTS : self._heap_start] = bytes(self._heap_start - layout.LISTS)
        start = self._heap_start
        self.set(REGISTERS, heap_start=start, heap_top=start, heap_end=start)
        self.set(REGISTERS, most_live=self.sandbox.most_bytes // _SHARE_IN_USE)

    def get(self, owner: Registers | ValueList, name: str) -> int:
        packing, offset = _FIELDS[name]
        number: int = packing.unpack_from(self.sandbox.bytes, owner + offset)[0]
        return number

    def set(self, owner: Registers | ValueList, **numbers: int) -> None:
        for name, number in numbers.items():
            packing, offset = _FIELDS[name]
            packing.pack_into(self.sandbox.bytes, owner + offset, number)

    def put_list(self, values: ValueList, items: Sequence[Value], most_items: int, at: int | None = None) -> None:
        """Its items go to the heap, unless their place is fixed."""
        boxed = self._boxed(items)
        self.effort += len(items)
        start = self._new_bytes(len(boxed)) if at is None else at
        self.sandbox.bytes[start : start + len(boxed)] = boxed
        self.set(values, items=start, length=len(items), capacity=min(len(items), most_items), unedited=len(items))

    def put(self, address: int, value: Value) -> None:
        if isinstance(value, bool):
            _BITS.pack_into(self.sandbox.bytes, address, BOX_TAG + (layout.TRUE if value else layout.FALSE))
        elif isinstance(value, str):
            text = self._new_bytes(TEXT_SIZE + 2 * len(value))
            image = bytes(TEXT_SIZE) + value.encode("utf-16-le", "surrogatepass")
            self.sandbox.bytes[text : text + len(image)] = image
            _UNITS_AND_LENGTH.pack_into(self.sandbox.bytes, text + _UNITS_AT, text + TEXT_SIZE, len(value))
            _BITS.pack_into(self.sandbox.bytes, address, BOX_TAG + text)
        else:
            _FLOAT.pack_into(self.sandbox.bytes, address, value)

    def take(self, address: int) -> Value:
        number: float = _FLOAT.unpack_from(self._through(address + 8), address)[0]
        return number if number == number else self._unboxed(_BITS.unpack_from(self.sandbox.bytes, address)[0] % 2**32)

    def take_list(self, values: ValueList, first: int = 0) -> list[Value]:
        """Its items from that index on."""
        start, end = (self.get(values, "items") + 8 * index for index in (first, self.get(values, "length")))
        cells = self._through(end)[start:end]
        numbers: list[Any] = cells.cast("d").tolist()
        self.effort += _COST_OF_LIST + len(numbers)
        if (total := sum(numbers)) == total:
            return numbers
        unboxed = cache(self._unboxed)
        return [n if n == n else unboxed(text) for n, text in zip(numbers, cells.cast("i")[::2].tolist(), strict=True)]

    def _boxed(self, items: Sequence[Value]) -> bytes:
        types = set(map(type, items))
        values: Iterable[Value] = items
        if str in types:
            texts: dict[Any, None] = dict.fromkeys(
                items if len(types) == 1 else [item for item in items if type(item) is str]
            )
            boxes = dict(zip(texts, self._new_texts(texts), strict=True))
            values = map(boxes.get, items, items)
        if bool in types:
            truths = _boxes(layout.FALSE, 2)
            values = (truths[value] if type(value) is bool else value for value in values)
        return array("d", list(values)).tobytes()  # type: ignore[type-var]

    def _new_texts(self, texts: Collection[str]) -> array[float]:
        self.effort += _COST_OF_TEXT * len(texts)
        size = len(texts) * TEXT_SIZE
        start = self._new_bytes(size + 2 * sum(map(len, texts)))
        image = b"".join(_encoded(texts, start + size))
        self.sandbox.bytes[start : start + len(image)] = image
        return _boxes(start, len(texts))

    def _unboxed(self, text: int) -> Value:
        if text < layout.FIRST_TEXT:
            return _FIXED_VALUES[text]
        units, length = _UNITS_AND_LENGTH.unpack_from(self._through(text + TEXT_SIZE), text + _UNITS_AT)
        self.effort += _COST_OF_TEXT + length // _LETTERS_FOR_A_STEP
        end = units + 2 * length
        return to_units(str(self._through(end)[units:end], "utf-16-le", "surrogatepass"))

    def _new_bytes(self, size: int) -> int:
        start = self._allocate(min(size, self.sandbox.most_bytes))
        self._through(start + size)
        return start

    def _through(self, end: int) -> memoryview:
        if end > len(self.sandbox.bytes):
            self.sandbox.see_growth()
        return self.sandbox.bytes
