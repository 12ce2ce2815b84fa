"""Work as it stands in an editor, with its undo. The editor's parts listen to this, and change it through it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from PySide6.QtCore import QObject, Signal


class OnDisk(Protocol):
    """A folder's files as they were read. Two are equal if nothing has changed between the readings."""

    @property
    def folder(self) -> Path: ...

    @property
    def content(self) -> Any: ...

    @property
    def is_empty(self) -> bool: ...

    def overwritten(self, content: Any) -> Self:
        """Saves, and reads again. Raises JudgeError, and then nothing is written."""


_Content = TypeVar("_Content")
_Stored = TypeVar("_Stored", bound=OnDisk)


class BaseDraft(QObject, Generic[_Content, _Stored]):
    """An editor's work. `current` is the place of the test on show, or -1. `stored` is None until there is a folder."""

    changed = Signal()
    stepped = Signal()  # `past` has grown
    reloaded = Signal()  # `past` has begun anew
    # Tests or items came, went or moved: each old one's new place or None, and how many there are now.
    rearranged = Signal(list, int)

    def __init__(self, content: _Content, parent: QObject) -> None:
        super().__init__(parent)
        self.stored: _Stored | None = None
        self.content = content
        self.current = -1
        self.past: list[tuple[_Content, int]] = []
        self.undone: list[tuple[_Content, int]] = []
        self.typing_in = ""

    @property
    def solution(self) -> Path | None:
        raise NotImplementedError

    @property
    def is_empty(self) -> bool:
        raise NotImplementedError

    @property
    def worths(self) -> list[float]:
        """Of each test or item, in order."""
        raise NotImplementedError

    @property
    def folder(self) -> Path | None:
        return self.stored.folder if self.stored else None

    @property
    def is_unused(self) -> bool:
        """Whether there is nothing in it, and nothing of it in the folder."""
        return self.is_empty and (self.stored is None or self.stored.is_empty)

    @property
    def is_modified(self) -> bool:
        return not self.is_unused and (self.stored is None or self.content != self.stored.content)

    def set_solution(self, solution: Path) -> None:
        raise NotImplementedError

    def borrow_solution(self, solution: Path) -> None:
        """Takes it up with nothing to undo."""
        past, undone, self.typing_in = list(self.past), list(self.undone), ""
        self.set_solution(solution)
        self.past, self.undone = past, undone

    def load(self, stored: _Stored) -> None:
        self._begin_anew(stored, [])
        self._show(stored.content, 0)

    def note_saved(self, content: _Content, stored: _Stored) -> None:
        """What was changed while `content` was being written stays."""
        self.stored = stored
        self._show(stored.content if self.content == content else self.content, self.current)

    def undo(self) -> None:
        self.undone.append((self.content, self.current))
        self._show(*self.past.pop())

    def redo(self) -> None:
        self.past.append((self.content, self.current))
        self._show(*self.undone.pop())

    def _begin_anew(self, stored: _Stored, past: list[tuple[_Content, int]]) -> None:
        self.stored, self.past, self.undone = stored, past, []
        self.reloaded.emit()

    def _change(self, content: _Content, current: int, typing_in: str = "") -> None:
        """Changes in a row that name the same field are one change to undo."""
        if content != self.content:
            if not typing_in or typing_in != self.typing_in:
                self.past.append((self.content, self.current))
                self.undone.clear()
                self.stepped.emit()
            self._show(content, current, typing_in)

    def _tell_of_places(self, before: Sequence[object], after: Sequence[object]) -> None:
        """One that was edited is another object in the same place, so that alone is no news."""
        new = {id(each): place for place, each in enumerate(after)}
        places = [new.get(id(each)) for each in before]
        if len(before) != len(after) or any(place not in (old, None) for old, place in enumerate(places)):
            self.rearranged.emit(places, len(after))

    def _show(self, content: _Content, current: int, typing_in: str = "") -> None:
        self.content, self.current, self.typing_in = content, current, typing_in
        self.changed.emit()
