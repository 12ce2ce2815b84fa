"""The page with the subtasks."""

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.editors.problem.numbering import spell_numbers, without_subtasks
from scratch_judge_gui.gui.editors.problem.subtask_dialog import SubtaskDialog, rule_words
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, number_text
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.settings.model import Subtask

_FULL_MARKS = 100


class ScoringPage(QWidget):
    def __init__(self, draft: ProblemDraft) -> None:
        super().__init__()
        self._draft = draft
        self.dialog: SubtaskDialog | None = None
        self.advice = ElidedLabel(muted=True)
        titles = ["#", tr("Tests"), tr("Score"), tr("It is earned"), tr("Only after subtasks")]
        self.rows = Rows(tr("Subtasks"), titles, self._cell, numbered=True)
        self.rows.when_empty = tr("With no subtasks, the tests share 100 equally.")
        self.rows.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        self.add_button = QPushButton(tr("&Add Subtask…"))
        self.change_button = QPushButton(tr("C&hange…"))
        self.delete_button = QPushButton(tr("&Delete"))

        buttons = QHBoxLayout()
        for button in (self.add_button, self.change_button, self.delete_button):
            button.setAutoDefault(True)
            buttons.addWidget(button)
        buttons.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, theme.GAP, 0, 0)
        column.setSpacing(theme.GAP)
        column.addWidget(self.advice)
        column.addWidget(self.rows, 1)
        column.addLayout(buttons)

        self.add_button.clicked.connect(self._add)
        self.delete_button.clicked.connect(self._delete)
        for signal in (self.change_button.clicked, self.rows.entered_row, self.rows.doubleClicked):
            signal.connect(self._change)
        for signal in (draft.changed, self.rows.selectionModel().currentRowChanged):
            signal.connect(self._refresh)
        self._refresh()

    @property
    def _subtasks(self) -> tuple[Subtask, ...]:
        return self._draft.settings.subtasks

    def _free_tests(self) -> tuple[int, ...]:
        taken = {number for subtask in self._subtasks for number in subtask.points}
        return tuple(
            number for number in map(self._draft.number_of, range(len(self._draft.pairs))) if number not in taken
        )

    def _refresh(self) -> None:
        draft, subtasks = self._draft, self._subtasks
        self.rows.refresh(len(subtasks))
        self.add_button.setEnabled(draft.may_change_settings and draft.highest_number > 0)
        for button in (self.change_button, self.delete_button):
            button.setEnabled(draft.may_change_settings and 0 <= self.rows.currentIndex().row() < len(subtasks))
        advice = [tr("A subtask is a group of tests with a score of its own.")]
        if subtasks and (total := sum(subtask.score for subtask in subtasks)) != _FULL_MARKS:
            advice.append(tr("The scores add up to {total}, which counts as 100.", total=number_text(total)))
        if subtasks and (free := self._free_tests()):
            advice.append(tr("These tests are in none, and earn nothing: {numbers}.", numbers=spell_numbers(free)))
        self.advice.setText(" ".join(advice))

    def _cell(self, row: int, column: int) -> RowCell:
        if row >= len(self._subtasks):
            return RowCell()
        subtask = self._subtasks[row]
        points, score = spell_numbers(subtask.points), number_text(subtask.score)
        return RowCell(
            (str(row + 1), points, score, rule_words()[subtask.rule], spell_numbers(subtask.requires))[column]
        )

    def _add(self) -> None:
        left = _FULL_MARKS - sum(subtask.score for subtask in self._subtasks)
        self._edit(len(self._subtasks), Subtask(self._free_tests(), left if left > 0 else 10))

    def _change(self) -> None:
        if self.change_button.isEnabled():
            self._edit(row := self.rows.currentIndex().row(), self._subtasks[row])

    def _edit(self, row: int, subtask: Subtask) -> None:
        def keep() -> None:
            self._draft.change_settings(
                {"subtasks": (*self._subtasks[:row], dialog.subtask, *self._subtasks[row + 1 :])}
            )
            self.rows.select(row)

        self.dialog = dialog = SubtaskDialog(self.window(), subtask, row + 1, self._draft.highest_number)
        dialog.accepted.connect(keep)
        dialog.open()

    def _delete(self) -> None:
        row = self.rows.currentIndex().row()
        self._draft.change_settings({"subtasks": without_subtasks(self._subtasks, lambda place, _: place == row)})
