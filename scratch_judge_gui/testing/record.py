"""What a test leaves behind, as plain data."""

from collections.abc import Callable
from enum import StrEnum
from typing import Literal, NamedTuple, TypeAlias

from scratch_judge_gui.messages import Message, Wording, with_texts

EntryKind: TypeAlias = Literal["action", "pass", "fail", "comment"]
# A test may log far more than is kept, so it can give a function that is asked only for the entries that stay.
Words: TypeAlias = str | Callable[[], str]

# Game time is counted in thirtieths, which floats do not hold exactly.
SLACK_SECONDS = 1e-9

FAILED = Message("test.failed", "Failed: {reason}", reason="")

_MOST_ENTRIES = 2000
_LONGEST_MESSAGE = 1000  # also in the template of `_cut`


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
    """Something that a test told the player to do, once `frame` frames had begun. `InputDriver` knows each `kind`."""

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
    """What a test did and saw. A long log keeps its beginning and its end, where the failure is."""

    def __init__(self) -> None:
        self._entries: list[tuple[float, EntryKind, Words, int]] = []
        self._dropped = 0

    def add(self, seconds: float, kind: EntryKind, words: Words, position: int) -> None:
        self._entries.append((seconds, kind, _cut(words) if isinstance(words, str) else words, position))
        if len(self._entries) > _MOST_ENTRIES:
            del self._entries[_MOST_ENTRIES // 2]
            self._dropped += 1

    def entries(self) -> list[LogEntry]:
        entries = [
            LogEntry(round(seconds, 3), kind, words if isinstance(words, str) else _cut(words()), position)
            for seconds, kind, words, position in self._entries[:]
        ]
        if self._dropped:
            gap = Message.counted(
                "log.gap", "{count:,} entry is left out here.", "{count:,} entries are left out here.", self._dropped
            )
            entries.insert(middle := _MOST_ENTRIES // 2, entries[middle]._replace(kind="comment", message=gap))
        return entries


def reason_of_failure(entry: LogEntry) -> str:
    """Why the test failed, if this is the entry that gives that verdict."""
    message = entry.message
    reason = message.values["reason"] if isinstance(message, Message) and message.code == FAILED.code else ""
    return reason if isinstance(reason, str) else ""


def filled(blank: Message, **values: object) -> Message:
    """A message that was declared with blanks, filled in."""
    return Message(blank.code, blank.wording, **values)


def logged(blank: Message, **values: object) -> Message:
    """Like `filled`, without the editor's words, so that a log reads the same for everyone."""
    return Message(blank.code, Wording(blank.wording.text), **{**blank.values, **values})


def pinned(code: str, english: str, words: str) -> Message:
    """`english` is what `scj` has always printed. Teachers and pupils get `words`, which can be translated."""
    return Message(code, Wording("{english}", plain="{words}"), english=english, words=words)


def _cut(text: str) -> str:
    if len(text) <= _LONGEST_MESSAGE:
        return text
    cut = with_texts(text, lambda own: own[:_LONGEST_MESSAGE])
    return Message("log.cut", "{text:.1000}", text=cut) if isinstance(cut, Message) else cut
