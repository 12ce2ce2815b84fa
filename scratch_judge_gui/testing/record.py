"""What a test leaves behind, as plain data."""

from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

EntryKind: TypeAlias = Literal["action", "pass", "fail", "comment"]

_MOST_ENTRIES = 2000
_LONGEST_MESSAGE = 1000


class Conclusion(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    TIMED_OUT = "timed out"
    RAISED = "raised"
    HUNG = "hung"
    TOO_SLOW = "too slow"
    OUT_OF_MEMORY = "out of memory"


class Outcome(NamedTuple):
    """`position` is the moment that settled it. `error_name` is the class of what was raised."""

    ending: Conclusion
    reason: str
    position: int = 0
    error_name: str = ""


class LogEntry(NamedTuple):
    """`position` counts blocks and frames' ends, as the debugger does."""

    seconds: float
    kind: EntryKind
    message: str
    position: int


class Action(NamedTuple):
    """Something that a test told the player to do, once `frame` frames had begun. `kind` is a method of `game`."""

    frame: int
    kind: str
    words: tuple[str, ...] = ()
    x: float = 0.0
    y: float = 0.0


class RecordedInput(NamedTuple):
    """All that is needed to run a test's game again. `decided_at` is the position that settled the verdict.

    `sprite` is the index of the one that a failed check looked at, and `variable` that of its variable, if any.
    """

    turbo: bool
    actions: tuple[Action, ...]
    frames: int
    decided_at: int
    sprite: int | None = None
    variable: int | None = None


class Log:
    """A long log keeps its beginning and its end, where the failure is."""

    def __init__(self) -> None:
        self._entries: list[LogEntry] = []
        self._dropped = 0

    def add(self, seconds: float, kind: EntryKind, message: str, position: int) -> None:
        self._entries.append(LogEntry(round(seconds, 3), kind, message[:_LONGEST_MESSAGE], position))
        if len(self._entries) > _MOST_ENTRIES:
            del self._entries[_MOST_ENTRIES // 2]
            self._dropped += 1

    def entries(self) -> list[LogEntry]:
        entries, middle = list(self._entries), _MOST_ENTRIES // 2
        if self._dropped:
            note = entries[middle]._replace(kind="comment", message=f"{self._dropped:,} entries are left out here.")
            entries.insert(middle, note)
        return entries
