"""The problem as it stands in the editor."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from scratch_judge_gui.gui.editors.common.draft import BaseDraft
from scratch_judge_gui.gui.editors.problem.numbering import renumbered
from scratch_judge_gui.gui.editors.problem.stored import ProblemContent, StoredProblem
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.editing import Pair
from scratch_judge_gui.problem.places import is_in_zip
from scratch_judge_gui.problem.settings.model import Settings

_ROOM_FOR_GAME_TESTS = 1000


class ProblemDraft(BaseDraft[ProblemContent, StoredProblem]):
    """The solution is no part of the problem, and is not saved with it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(ProblemContent(), parent)
        self._solution: Path | None = None

    @property
    def pairs(self) -> tuple[Pair, ...]:
        return self.content.pairs

    @property
    def settings(self) -> Settings:
        return self.content.settings

    @property
    def solution(self) -> Path | None:
        return self._solution

    @property
    def is_empty(self) -> bool:
        return self.content == ProblemContent()

    @property
    def may_change_tests(self) -> bool:
        return self.stored is None or self.stored.fixed_numbers is None

    @property
    def may_change_settings(self) -> bool:
        return self.stored is None or not is_in_zip(self.stored.folder)

    @property
    def highest_number(self) -> int:
        """That a subtask may name. Game tests follow the pairs, and only judging can count them."""
        last = self.number_of(len(self.pairs) - 1) if self.pairs else 0
        return last + (_ROOM_FOR_GAME_TESTS if self.stored and self.stored.has_game_tests else 0)

    def number_of(self, row: int) -> int:
        return self.stored.fixed_numbers[row] if self.stored and self.stored.fixed_numbers else row + 1

    def set_solution(self, solution: Path) -> None:
        self._solution = solution
        self.changed.emit()

    def change_settings(self, changes: dict[str, Any], typing_in: str = "") -> None:
        """By keys such as "check.compare"."""
        self._change(replace(self.content, settings=Suggestion((), changes).apply(self.settings)), -1, typing_in)

    def set_secret(self, rows: Collection[int], secret: bool) -> None:
        before, numbers = set(self.settings.secret), set(map(self.number_of, rows))
        self.change_settings({"secret": sorted(before | numbers if secret else before - numbers)})

    def put(self, row: int, column: int, cells: Sequence[Sequence[str]]) -> None:
        """Writes rows of one or two cells from this place on, and adds tests as needed."""
        pairs = list(self.pairs)
        for place, texts in enumerate(cells, row):
            if place == len(pairs):
                pairs.append(Pair("", ""))
            pairs[place] = pairs[place]._replace(**dict(zip(Pair._fields[column:], texts, strict=False)))
        self.set_pairs(pairs)

    def set_pairs(self, pairs: Sequence[Pair]) -> None:
        """The tests keep their numbers, and new ones come after them."""
        count, added = len(self.pairs), len(pairs) - len(self.pairs)
        settings = renumbered(self.settings, lambda number: number if number <= count else number + added)
        self._change(ProblemContent(tuple(pairs), settings), -1)

    def arrange(self, rows: Sequence[int]) -> None:
        """Keeps these tests, in this order. Their subtasks and secrecy go with them."""
        numbers, count = {row + 1: number for number, row in enumerate(rows, 1)}, len(self.pairs)
        settings = renumbered(self.settings, lambda old: numbers.get(old) if old <= count else old - count + len(rows))
        self._change(ProblemContent(tuple(self.pairs[row] for row in rows), settings), -1)
