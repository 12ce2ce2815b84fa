"""The rubric as it stands in the editor, and its file."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject

from scratch_judge_gui.files.test_folder import RUBRIC_FILE
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.gui.editors.common.draft import BaseDraft
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.places import path_from
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.rubric import reading, writing
from scratch_judge_gui.rubric.model import ByEye, Item, Keeps, Rubric, Thinking


@dataclass(frozen=True)
class RubricContent:
    """The two projects are known by their full paths, so that they are still found from another folder."""

    items: tuple[Item, ...] = ()
    starter: Path | None = None
    solution: Path | None = None


@dataclass(frozen=True)
class RubricOnDisk:
    """A folder's file as it was read. `text` is None if there is none."""

    folder: Path
    text: str | None
    rubric: Rubric

    @property
    def content(self) -> RubricContent:
        return RubricContent(self.rubric.items, self._path(self.rubric.starter), self._path(self.rubric.solution))

    @property
    def is_empty(self) -> bool:
        return self.text is None

    def overwritten(self, content: RubricContent) -> "RubricOnDisk":
        starter = self._name(content.starter, self.rubric.starter)
        solution = self._name(content.solution, self.rubric.solution)
        writing.write(self.folder / RUBRIC_FILE, Rubric(content.items, starter, solution))
        return read_stored(self.folder)

    def _path(self, name: str | None) -> Path | None:
        return Path(os.path.normpath(self.folder / name)) if name else None

    def _name(self, path: Path | None, as_written: str | None) -> str | None:
        if path == self._path(as_written):
            return as_written
        return path_from(self.folder, path) if path else None


def read_stored(folder: Path) -> RubricOnDisk:
    """Raises JudgeError, with the line, for a file that has a mistake."""
    file = folder / RUBRIC_FILE
    if not os.path.lexists(file):
        return RubricOnDisk(folder, None, Rubric())
    text = read_text(file)
    return RubricOnDisk(folder, text, reading.parse(text, file))


class RubricDraft(BaseDraft[RubricContent, RubricOnDisk]):
    """`sprites` are those of the solution and the starter, as far as they have been read."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(RubricContent(), parent)
        self.sprites: tuple[str, ...] = ()

    @property
    def items(self) -> tuple[Item, ...]:
        return self.content.items

    @property
    def item(self) -> Item | None:
        return self.items[self.current] if self.current >= 0 else None

    @property
    def solution(self) -> Path | None:
        return self.content.solution

    @property
    def is_empty(self) -> bool:
        return not self.items

    @property
    def worths(self) -> list[float]:
        return [item.worth for item in self.items]

    @property
    def dropped_by_eye(self) -> list[str]:
        """The saved items by eye that are no longer there by that name, which is what their marks go by."""
        kept = {item.name for item in self.items if item.levels}
        saved = self.stored.content.items if self.stored else ()
        return [item.name for item in saved if item.levels and item.name not in kept]

    def fault_in(self, item: Item) -> str:
        """What keeps the item from being marked, in the form's own words. Empty if nothing does."""
        match item.criterion:
            case ByEye(levels) if not 2 <= len(levels) <= reading.MOST_LEVELS:
                return tr("Give 2 to {most} levels, one on each line.", most=reading.MOST_LEVELS)
            case ByEye(levels) if len(set(map(loosely, levels))) < len(levels):
                return tr("Two levels have the same words. Change one.")
            case Keeps() if self.content.starter is None:
                return tr("Choose the starter project, which the pupils began with.")
            case Thinking(()):
                return tr("Tick at least one skill.")
        if item.sprite and self.sprites and loosely(item.sprite) not in map(loosely, (*self.sprites, "Stage")):
            return tr("Neither your solution nor the starter project has a sprite “{name}”.", name=item.sprite)
        return ""

    def join(self, stored: RubricOnDisk) -> None:
        """Makes these items an addition to the stored ones, with new names where they must."""
        other = stored.content
        items = _with_added(other.items, len(other.items), self.items)
        self._begin_anew(stored, [(other, 0)])
        content = RubricContent(items, other.starter or self.content.starter, other.solution or self.solution)
        self._show(content, self.current + len(other.items))

    def select(self, place: int) -> None:
        if place != self.current:
            self._show(self.content, place)

    def set_solution(self, solution: Path) -> None:
        self._change(replace(self.content, solution=solution), self.current)

    def set_starter(self, starter: Path | None) -> None:
        self._change(replace(self.content, starter=starter), self.current)

    def add_items(self, new: Sequence[Item]) -> None:
        """Below the one on show."""
        self._set_items(_with_added(self.items, self.current + 1, new), self.current + 1)

    def remove_item(self) -> None:
        self._set_items([item for item in self.items if item is not self.item], self.current)

    def move_item(self, by: int) -> None:
        items = list(self.items)
        items.insert(self.current + by, items.pop(self.current))
        self._set_items(items, self.current + by)

    def set_item(self, item: Item, typing_in: str = "") -> None:
        """In place of the one on show."""
        others = [each for each in self.items if each is not self.item]
        self._set_items(_with_added(others, self.current, [item]), self.current, typing_in)

    def _set_items(self, items: Sequence[Item], current: int, typing_in: str = "") -> None:
        before = self.items
        self._change(replace(self.content, items=tuple(items)), current, typing_in)
        self._tell_of_places(before, self.items)

    def _show(self, content: RubricContent, current: int, typing_in: str = "") -> None:
        super()._show(content, min(max(current, 0), len(content.items) - 1), typing_in)


def _with_added(old: Sequence[Item], first: int, new: Sequence[Item]) -> tuple[Item, ...]:
    items = list(old)
    for place, item in enumerate(new, first):
        items.insert(place, replace(item, name=_unused(item.name, {loosely(each.name) for each in items})))
    return tuple(items)


def _unused(name: str, taken: Collection[str]) -> str:
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if loosely(each) not in taken)
