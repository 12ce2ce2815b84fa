"""The tests as they stand in the editor. Its parts listen to this, and change them through it."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from PySide6.QtCore import QObject

from scratch_judge_gui.files.test_folder import NO_CODE_FILE
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.gui.editors.common.draft import BaseDraft
from scratch_judge_gui.problem.places import path_from
from scratch_judge_gui.testing.actions import GreenFlag, StartGame
from scratch_judge_gui.testing.nocode import reading, writing
from scratch_judge_gui.testing.nocode.model import FORMAT_VERSION, NoCodeSuite, Scenario, Step


@dataclass(frozen=True)
class GameContent:
    """`version` is the file's format. Roles came with the second, so only the teacher may raise it."""

    tests: tuple[Scenario, ...] = ()
    solution: Path | None = None
    version: int = FORMAT_VERSION

    @property
    def needed_version(self) -> int:
        return FORMAT_VERSION if any(test.needs_format_2 for test in self.tests) else self.version


@dataclass(frozen=True)
class GameOnDisk:
    """A folder's file as it was read. `text` is None if there is none."""

    folder: Path
    text: str | None
    suite: NoCodeSuite

    @property
    def content(self) -> GameContent:
        solution = self.suite.solution
        path = Path(os.path.normpath(self.folder / solution)) if solution else None
        return GameContent(self.suite.tests, path, self.suite.version)

    @property
    def is_empty(self) -> bool:
        return self.text is None

    def overwritten(self, content: GameContent) -> "GameOnDisk":
        solution = self.suite.solution
        if content.solution != self.content.solution:
            solution = path_from(self.folder, content.solution) if content.solution else None
        writing.write(self.folder / NO_CODE_FILE, NoCodeSuite(content.tests, solution, content.version))
        return read_stored(self.folder)


def read_stored(folder: Path) -> GameOnDisk:
    """Raises JudgeError, with the line, for a file that has a mistake."""
    file = folder / NO_CODE_FILE
    if not os.path.lexists(file):
        return GameOnDisk(folder, None, NoCodeSuite())
    text = read_text(file)
    return GameOnDisk(folder, text, reading.parse(text, file))


class GameDraft(BaseDraft[GameContent, GameOnDisk]):
    def __init__(self, parent: QObject) -> None:
        super().__init__(GameContent(), parent)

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
    def solution(self) -> Path | None:
        return self.content.solution

    @property
    def is_empty(self) -> bool:
        return not self.tests

    @property
    def worths(self) -> list[float]:
        return [test.worth for test in self.tests]

    @property
    def is_renaming(self) -> bool:
        return self.typing_in == "name"

    @property
    def changed_tests(self) -> tuple[Scenario, ...]:
        """Those that may get another verdict than when they were last saved."""
        saved = self.stored.content if self.stored else GameContent()
        if (saved.solution, saved.version) != (self.solution, self.content.version):
            return self.tests
        known = {test.steps for test in saved.tests}
        return tuple(test for test in self.tests if test.steps not in known)

    def join(self, stored: GameOnDisk) -> None:
        """Makes these tests an addition to the stored ones, with new names where they must."""
        other = stored.content
        tests = list(other.tests)
        for test in self.tests:
            tests.append(replace(test, name=_unused(test.name, [each.name for each in tests])))
        self._begin_anew(stored, [(other, 0)])
        self._show(
            GameContent(tuple(tests), other.solution or self.solution, other.version), self.current + len(other.tests)
        )

    def select(self, place: int) -> None:
        if place != self.current:
            self._show(self.content, place)

    def set_solution(self, solution: Path) -> None:
        self._change(replace(self.content, solution=solution), self.current)

    def use_roles(self) -> None:
        self._change(replace(self.content, version=FORMAT_VERSION), self.current)

    def add_test(self, name: str) -> None:
        self.add_tests([Scenario(name, (StartGame() if self.content.version > 1 else GreenFlag(),))])

    def add_tests(self, new: Sequence[Scenario]) -> None:
        """Below the one on show."""
        tests, first = list(self.tests), self.current + 1
        for place, test in enumerate(new, first):
            tests.insert(place, replace(test, name=_unused(test.name, [each.name for each in tests])))
        self._set_tests(tests, first)

    def remove_test(self) -> None:
        self._set_tests([test for test in self.tests if test is not self.test], self.current)

    def move_test(self, by: int) -> None:
        tests = list(self.tests)
        tests.insert(self.current + by, tests.pop(self.current))
        self._set_tests(tests, self.current + by)

    def rename_test(self, name: str) -> None:
        """Called for each letter, yet the whole name is one change to undo."""
        if self.test and name.strip():
            tests = list(self.tests)
            name = _unused(name.strip(), [each.name for each in tests if each is not self.test])
            tests[self.current] = replace(self.test, name=name)
            self._change(replace(self.content, tests=tuple(tests)), self.current, typing_in="name")

    def set_worth(self, worth: float) -> None:
        tests = tuple(replace(each, worth=worth) if each is self.test else each for each in self.tests)
        self._change(replace(self.content, tests=tests), self.current, typing_in="worth")

    def set_steps(self, steps: Sequence[Step]) -> None:
        if self.test:
            changed = replace(self.test, steps=tuple(steps))
            self._set_tests([changed if each is self.test else each for each in self.tests], self.current)

    def _set_tests(self, tests: Sequence[Scenario], current: int) -> None:
        before = self.tests
        self._change(replace(self.content, tests=tuple(tests)), current)
        self._tell_of_places(before, self.tests)

    def _show(self, content: GameContent, current: int, typing_in: str = "") -> None:
        super()._show(content, min(max(current, 0), len(content.tests) - 1), typing_in)


def _unused(name: str, taken: Collection[str]) -> str:
    numbered = (f"{name} {number}" for number in count(2))
    return name if name not in taken else next(each for each in numbered if each not in taken)
