"""The tests as they stand in the editor. Its parts listen to this, and change them through it."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.testing.folder import NO_CODE_FILE
from scratch_judge_gui.testing.nocode import reading, writing
from scratch_judge_gui.testing.nocode.model import Check, GreenFlag, Scenario, Step, Suite


@dataclass(frozen=True)
class Content:
    tests: tuple[Scenario, ...] = ()
    solution: Path | None = None


@dataclass(frozen=True)
class Stored:
    """A folder's file as it was read. `text` is None if there is none."""

    folder: Path
    text: str | None
    suite: Suite

    @property
    def content(self) -> Content:
        solution = self.suite.solution
        return Content(self.suite.tests, Path(os.path.normpath(self.folder / solution)) if solution else None)


def read_stored(folder: Path) -> Stored:
    """Raises JudgeError, with the line, for a file that has a mistake."""
    file = folder / NO_CODE_FILE
    if not os.path.lexists(file):
        return Stored(folder, None, Suite())
    text = read_text(file)
    return Stored(folder, text, reading.parse(text, file))


def has_check(test: Scenario) -> bool:
    return any(isinstance(step, Check) for step in test.steps)


class Draft(QObject):
    """`current` is the place of the test on show, or -1. `stored` is None until there is a folder."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.stored: Stored | None = None
        self.content = Content()
        self.current = -1
        self.past: list[tuple[Content, int]] = []
        self.undone: list[tuple[Content, int]] = []
        self.is_renaming = False

    @property
    def tests(self) -> tuple[Scenario, ...]:
        return self.content.tests

    @property
    def test(self) -> Scenario | None:
        return self.tests[self.current] if self.current >= 0 else None

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.test.steps if self.test else ()

    @property
    def is_modified(self) -> bool:
        return self.content != self.stored.content if self.stored else bool(self.tests)

    def load(self, stored: Stored) -> None:
        self.stored, self.past, self.undone = stored, [], []
        self._show(stored.content, 0)

    def save_over(self, stored: Stored) -> None:
        """Raises JudgeError, and then nothing is written."""
        solution = stored.suite.solution
        if self.content.solution != stored.content.solution:
            solution = _path_from(stored.folder, self.content.solution) if self.content.solution else None
        writing.write(stored.folder / NO_CODE_FILE, Suite(self.tests, solution))
        self.stored = read_stored(stored.folder)
        self._show(self.stored.content, self.current)

    def join(self, stored: Stored) -> None:
        """Makes these tests an addition to the stored ones, with new names where they must."""
        other, self.stored = stored.content, stored
        tests = list(other.tests)
        for test in self.tests:
            tests.append(replace(test, name=_unused(test.name, [each.name for each in tests])))
        self.past, self.undone = [(other, 0)], []
        self._show(Content(tuple(tests), other.solution or self.content.solution), self.current + len(other.tests))

    def select(self, place: int) -> None:
        if place != self.current:
            self._show(self.content, place)

    def set_solution(self, solution: Path) -> None:
        self._change(replace(self.content, solution=solution), self.current)

    def add_test(self, name: str, steps: tuple[Step, ...] = (GreenFlag(),)) -> None:
        place, test = self.current + 1, Scenario(_unused(name, [each.name for each in self.tests]), steps)
        self._set_tests([*self.tests[:place], test, *self.tests[place:]], place)

    def remove_test(self) -> None:
        self._set_tests([test for test in self.tests if test is not self.test], self.current)

    def move_test(self, by: int) -> None:
        tests = list(self.tests)
        tests.insert(self.current + by, tests.pop(self.current))
        self._set_tests(tests, self.current + by)

    def rename_test(self, name: str) -> None:
        """Called for each letter, yet the whole name is one change to undo."""
        if self.test and name.strip():
            if not self.is_renaming:
                self._keep_for_undo()
            tests = list(self.tests)
            name = _unused(name.strip(), [each.name for each in tests if each is not self.test])
            tests[self.current] = replace(self.test, name=name)
            self._show(replace(self.content, tests=tuple(tests)), self.current, renaming=True)

    def set_steps(self, steps: Sequence[Step]) -> None:
        if self.test:
            changed = replace(self.test, steps=tuple(steps))
            self._set_tests([changed if each is self.test else each for each in self.tests], self.current)

    def undo(self) -> None:
        self.undone.append((self.content, self.current))
        self._show(*self.past.pop())

    def redo(self) -> None:
        self.past.append((self.content, self.current))
        self._show(*self.undone.pop())

    def _set_tests(self, tests: Sequence[Scenario], current: int) -> None:
        self._change(replace(self.content, tests=tuple(tests)), current)

    def _change(self, content: Content, current: int) -> None:
        if content != self.content:
            self._keep_for_undo()
            self._show(content, current)

    def _keep_for_undo(self) -> None:
        self.past.append((self.content, self.current))
        self.undone.clear()

    def _show(self, content: Content, current: int, *, renaming: bool = False) -> None:
        self.is_renaming = renaming
        self.content, self.current = content, min(max(current, 0), len(content.tests) - 1)
        self.changed.emit()


def _unused(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)


def _path_from(folder: Path, file: Path) -> str:
    """Relative, so that the two can be copied to another computer together."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # They are on different drives.
        return file.as_posix()
