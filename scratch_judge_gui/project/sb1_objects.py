"""The table of Squeak objects that a Scratch 1.4 file is."""

import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project.errors import CUT_SHORT, MAX_SB_VALUES, NO_STAGE, Damaged, TooLarge

_TABLE_MARK = b"ObjS\x01Stch\x01"
_SIGNATURE_BYTES = 10
# Scratch writes every object at the top of the table, and only numbers and references inside one.
_DEEPEST_INLINE = 20
_REFERENCE = 99
_CONSTANTS = {1: None, 2: True, 3: False}
_NUMBERS = {4: struct.Struct(">i"), 5: struct.Struct(">h"), 8: struct.Struct(">d")}
_FIELD_COUNTS = {32: 2, 33: 4, 34: 5, 35: 6}


class ObjectKind(IntEnum):
    FORM = 34
    COLOUR_FORM = 35
    SPRITE = 124
    STAGE = 125
    IMAGE = 162
    SOUND = 164


@dataclass(slots=True, eq=False, repr=False)
class Record:
    """An object with numbered fields. Collections are plain lists, and a dictionary is a list of keys and values."""

    kind: int
    fields: list[Any]


@dataclass(frozen=True, slots=True)
class Colour:
    red: int
    green: int
    blue: int
    alpha: int


@dataclass(frozen=True, slots=True)
class Words:
    """A form's pixels without compression."""

    content: bytes


class LargeInteger:
    """A whole number of more than 31 bits. The editor reads each as 0."""


@dataclass(frozen=True, slots=True)
class _Reference:
    index: int


def field(record: object, index: int) -> Any:
    """None for a field that is not there: early versions wrote fewer."""
    return record.fields[index] if isinstance(record, Record) and index < len(record.fields) else None


def is_a(value: object, *kinds: ObjectKind) -> bool:
    return isinstance(value, Record) and value.kind in kinds


def read_stage(content: bytes) -> Record:
    """The stage, from which everything else is reached. The objects may form rings."""
    stage = next(iter(_Reader(content).table()), None)
    if not isinstance(stage, Record) or stage.kind != ObjectKind.STAGE:
        raise Damaged(NO_STAGE)
    return stage


class _Reader:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._position = _SIGNATURE_BYTES
        self._values_left = MAX_SB_VALUES
        self._holders: list[list[Any]] = []

    def table(self) -> list[Any]:
        self._take(self._unsigned(4))  # the author, the notes and a thumbnail
        if self._take(len(_TABLE_MARK)) != _TABLE_MARK:
            raise Damaged(Message("project.no_table", "its table of objects is not where it should be"))
        table = self._values(self._unsigned(4), 0)
        objects = [None if isinstance(value, _Reference) else value for value in table]
        for holder in self._holders:
            for place, value in enumerate(holder):
                if isinstance(value, _Reference):
                    holder[place] = objects[value.index - 1] if 0 < value.index <= len(objects) else None
        return objects

    def _values(self, count: int, depth: int) -> list[Any]:
        if count > len(self._content) - self._position:
            raise Damaged(CUT_SHORT)
        if depth > _DEEPEST_INLINE:
            raise Damaged(Message("project.deep_objects", "its objects are nested far deeper than a project's"))
        self._values_left -= count
        if self._values_left < 0:
            raise TooLarge(Message("project.many_values", "it holds more than {most:,} values", most=MAX_SB_VALUES))
        values = [self._value(depth + 1) for _ in range(count)]
        self._holders.append(values)
        return values

    def _value(self, depth: int) -> object:
        kind = self._unsigned(1)
        if kind == _REFERENCE:
            return _Reference(self._unsigned(3))
        if kind > _REFERENCE:
            _version, count = self._take(2)
            return Record(kind, self._values(count, depth))
        if kind in _CONSTANTS:
            return _CONSTANTS[kind]
        if kind in _NUMBERS:
            return float(_NUMBERS[kind].unpack(self._take(_NUMBERS[kind].size))[0])
        if kind in _FIELD_COUNTS:
            return Record(kind, self._values(_FIELD_COUNTS[kind], depth))
        match kind:
            case 6 | 7:
                self._take(self._unsigned(2))
                return LargeInteger()
            case 9 | 10:
                return self._take(self._unsigned(4)).decode("latin-1")
            case 14:
                return self._take(self._unsigned(4)).decode("utf-8-sig", errors="replace")
            case 11:
                return self._take(self._unsigned(4))
            case 12:
                return self._take(2 * self._unsigned(4))
            case 13:
                return Words(self._take(4 * self._unsigned(4)))
            case 20 | 21 | 22 | 23:
                return self._values(self._unsigned(4), depth)
            case 24 | 25:
                return self._values(2 * self._unsigned(4), depth)
            case 30 | 31:
                return self._colour(translucent=kind == 31)
        return None

    def _colour(self, translucent: bool) -> Colour:
        packed = self._unsigned(4)
        if translucent:
            self._take(1)
        # The editor skips the byte that holds the alpha, and takes the colour's first byte for it.
        return Colour(packed >> 22 & 255, packed >> 12 & 255, packed >> 2 & 255, packed >> 24 if translucent else 255)

    def _unsigned(self, size: int) -> int:
        return int.from_bytes(self._take(size))

    def _take(self, size: int) -> bytes:
        start = self._position
        self._position += size
        if self._position > len(self._content):
            raise Damaged(CUT_SHORT)
        return self._content[start : self._position]
