"""A cache that is limited in bytes."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import Generic, TypeVar

_Value = TypeVar("_Value")

_BYTES_FOR_AN_ENTRY = 1024


class Cache(Generic[_Value]):
    """Forgets what was used longest ago, but never the newest entry."""

    def __init__(self, megabytes: int) -> None:
        self._most_bytes = megabytes * 1024 * 1024
        self._bytes = 0
        self._entries: OrderedDict[Hashable, tuple[_Value, int]] = OrderedDict()

    def get(self, key: Hashable) -> _Value | None:
        if (entry := self._entries.get(key)) is None:
            return None
        self._entries.move_to_end(key)
        return entry[0]

    def add(self, key: Hashable, value: _Value, size: int) -> _Value:
        size += _BYTES_FOR_AN_ENTRY
        while self._entries and self._bytes + size > self._most_bytes:
            self._bytes -= self._entries.popitem(last=False)[1][1]
        self._entries[key] = value, size
        self._bytes += size
        return value

    def clear(self) -> None:
        self._entries.clear()
        self._bytes = 0
