"""One undo for all the parts of an assignment."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from PySide6.QtCore import QObject, Signal

from scratch_judge_gui.gui.editors.common.draft import BaseDraft

AnyDraft: TypeAlias = BaseDraft[Any, Any]


class SharedHistory(QObject):
    """Keeps the order in which drafts were changed, and their one solution. Each draft keeps its own earlier contents.

    A step is the drafts that changed together, which is several for a new solution, and where subtasks follow a move.
    """

    changed = Signal()

    def __init__(self, drafts: Sequence[AnyDraft], parent: QObject) -> None:
        super().__init__(parent)
        self._drafts = drafts
        self.past: list[list[AnyDraft]] = []
        self.undone: list[list[AnyDraft]] = []
        self._is_acting = False
        for draft in drafts:
            draft.stepped.connect(partial(self._note_step, draft))
            draft.reloaded.connect(partial(self._forget, draft))
            draft.changed.connect(self._follow)

    @property
    def solution(self) -> Path | None:
        """Where the files name different ones, that of the first part which is in use."""
        drafts = sorted(self._drafts, key=lambda draft: draft.is_unused)
        return next((draft.solution for draft in drafts if draft.solution), None)

    def set_solution(self, solution: Path) -> None:
        solution = solution.absolute()
        if step := [draft for draft in self._drafts if draft.solution != solution]:
            self._act(step, lambda draft: draft.set_solution(solution))
            self._add(step)
            self._follow()

    def add_to_last_step(self, draft: AnyDraft, change: Callable[[], None]) -> None:
        steps = len(draft.past)
        self._act([draft], lambda _: change())
        if len(draft.past) > steps:
            self.past[-1].append(draft)
            self._follow()

    def undo(self) -> AnyDraft | None:
        """Gives the draft that changed, if only one did."""
        return self._replay(self.past, self.undone, lambda draft: draft.undo())

    def redo(self) -> AnyDraft | None:
        return self._replay(self.undone, self.past, lambda draft: draft.redo())

    def _replay(
        self, source: list[list[AnyDraft]], target: list[list[AnyDraft]], move: Callable[[AnyDraft], None]
    ) -> AnyDraft | None:
        target.append(step := source.pop())
        self._act(step, move)
        self._follow()
        return step[0] if len(step) == 1 else None

    def _act(self, drafts: Sequence[AnyDraft], change: Callable[[AnyDraft], None]) -> None:
        self._is_acting = True
        for draft in drafts:
            change(draft)
        self._is_acting = False

    def _note_step(self, draft: AnyDraft) -> None:
        if not self._is_acting:
            self._add([draft])

    def _add(self, step: list[AnyDraft]) -> None:
        self.past.append(step)
        self.undone.clear()
        for draft in self._drafts:
            if draft not in step:
                draft.undone.clear()
                draft.typing_in = ""

    def _forget(self, draft: AnyDraft) -> None:
        for steps in (self.past, self.undone):
            steps[:] = filter(None, ([each for each in step if each is not draft] for step in steps))
        self.past += [[draft] for _ in draft.past]

    def _follow(self) -> None:
        if not self._is_acting:
            self._lend_solution()
            self.changed.emit()

    def _lend_solution(self) -> None:
        """A part that is not in use yet takes up the solution, with nothing to save or to undo."""
        solution, is_one_folder = self.solution, len({draft.folder for draft in self._drafts}) == 1
        if solution and is_one_folder:
            lacking = [draft for draft in self._drafts if draft.is_unused and draft.solution != solution]
            self._act(lacking, lambda draft: draft.borrow_solution(solution))
