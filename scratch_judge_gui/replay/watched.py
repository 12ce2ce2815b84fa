"""Variables and lists that log their changes. Blocks work on them as on any list, so none needs to know."""

from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

from scratch_judge_gui.project import Value
from scratch_judge_gui.replay import events
from scratch_judge_gui.replay.events import Event

_SHORT_TEXT = 64


class EventLog:
    """The events of the open stretch. `bulk` counts the characters of the long texts among them."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.bulk = 0


class Variables(list[Value]):
    __slots__ = ("_log", "_owner")

    def __init__(self, values: Iterable[Value], log: EventLog, owner: int) -> None:
        super().__init__(values)
        self._log, self._owner = log, owner

    def __setitem__(self, index: Any, value: Any) -> None:
        if value.__class__ is str and len(value) > _SHORT_TEXT:
            self._log_long_text(index, value)
        else:
            self._log.events.append((events.SET, self._owner, index, value))
        list.__setitem__(self, index, value)

    def _log_long_text(self, index: int, text: str) -> None:
        """A text that is built up by `join` is logged by its new part, or the log would grow with its square."""
        old = self[index]
        change: tuple[str] | tuple[str, bool] = (text,)
        if isinstance(old, str) and text.startswith(old):
            change = text[len(old) :], True
        elif isinstance(old, str) and text.endswith(old):
            change = text[: len(text) - len(old)], False
        self._log.events.append((events.SET, self._owner, index, *change))
        self._log.bulk += len(change[0])


class Items(list[Value]):
    __slots__ = ("_index", "_log", "_owner")

    def __init__(self, values: Iterable[Value], log: EventLog, owner: int, index: int) -> None:
        super().__init__(values)
        self._log, self._owner, self._index = log, owner, index

    def _stored(self, kind: int, position: int, value: Value) -> None:
        self._log.events.append((kind, self._owner, self._index, position, value))
        if value.__class__ is str and len(value) > _SHORT_TEXT:
            self._log.bulk += len(value)

    def __setitem__(self, position: Any, value: Any) -> None:
        list.__setitem__(self, position, value)
        if not isinstance(position, slice):  # which only fills the list before the run
            self._stored(events.REPLACE, position % len(self), value)

    def __delitem__(self, position: Any) -> None:
        self._log.events.append((events.DELETE, self._owner, self._index, position % len(self)))
        list.__delitem__(self, position)

    def append(self, value: Value) -> None:
        self._stored(events.INSERT, len(self), value)
        list.append(self, value)

    def insert(self, position: SupportsIndex, value: Value) -> None:
        self._stored(events.INSERT, int(position), value)
        list.insert(self, position, value)

    def pop(self, position: SupportsIndex = -1) -> Value:
        value = self[position]
        del self[position]
        return value

    def clear(self) -> None:
        self._log.events.append((events.CLEAR, self._owner, self._index))
        list.clear(self)


class InputItems(Items):
    """Also reports how far it has been read, allowing for items deleted from its front."""

    __slots__ = ("_dropped", "_furthest", "on_progress")

    def __init__(self, values: Iterable[Value], log: EventLog, owner: int, index: int) -> None:
        super().__init__(values, log, owner, index)
        self._dropped = self._furthest = 0
        self.on_progress: Callable[[int], None] = lambda lines: None

    def __getitem__(self, position: Any) -> Any:
        if isinstance(position, int) and (reached := position % len(self) + self._dropped + 1) > self._furthest:
            self._furthest = reached
            self.on_progress(reached)
        return list.__getitem__(self, position)

    def __delitem__(self, position: Any) -> None:
        self._dropped += position == 0
        super().__delitem__(position)


class OutputItems(Items):
    __slots__ = ("on_write",)
    on_write: Callable[[], None]

    def _stored(self, kind: int, position: int, value: Value) -> None:
        self.on_write()
        super()._stored(kind, position, value)
