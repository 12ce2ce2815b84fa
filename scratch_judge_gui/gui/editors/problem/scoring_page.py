"""The page with the subtasks, and the dialog for one of them."""

import re

from PySide6.QtWidgets import QFormLayout, QPushButton, QWidget

from scratch_judge_gui.gui.editors.common.fields import Choice, NumberField
from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft, parse_numbers, spell_numbers, without_subtasks
from scratch_judge_gui.gui.widgets import layout, theme
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, TextField, decimal_text, number_text
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.problem.settings.model import Subtask, SubtaskRule

_WEIGHT = re.compile(r"[0-9]{1,12}(?:[.,][0-9]+)?")


def rule_words() -> dict[SubtaskRule, str]:
    return {
        "all": tr("only if every test passes"),
        "sum": tr("a share for each test that passes"),
        "max": tr("if any one test passes"),
    }


class SubtaskDialog(ThemedDialog):
    """Edits a subtask. `subtask` is None while the fields make none. `highest` is the last test's number."""

    def __init__(self, parent: QWidget, subtask: Subtask, number: int, highest: int) -> None:
        title = tr("Subtask {number}", number=number)
        super().__init__(parent, title, tr("OK"))
        self._number, self._highest = number, highest
        self.subtask: Subtask | None = None
        self.points = TextField(tr("Tests"), tr("such as 1-3, 5"))
        self.points.setText(spell_numbers(subtask.points))
        self.score = NumberField(tr("Score"), subtask.score, lowest=0)
        self.rule = Choice(tr("When it is earned"), rule_words())
        self.rule.choose(subtask.rule)
        self.weights = TextField(tr("Shares"), tr("equal, or one for each test, such as 1 1 2"))
        self.weights.setText(" ".join(map(decimal_text, subtask.weights)))
        self.requires = TextField(tr("Subtasks that must pass first"), tr("optional, such as 1, 2"))
        self.requires.setText(spell_numbers(subtask.requires))
        self.complaint = PlainLabel(muted=True, wrap=True)
        self.complaint.setMinimumWidth(480)

        self._form = QFormLayout()
        for field in (self.points, self.score, self.rule, self.weights, self.requires):
            self._form.addRow(field.accessibleName(), field)
        self._form.setRowVisible(self.requires, number > 1)
        self.column.addLayout(layout.column(self._form, self.complaint, self.buttons))
        texts = (field.textChanged for field in (self.points, self.weights, self.requires))
        for signal in (*texts, self.score.valueChanged, self.rule.currentIndexChanged):
            signal.connect(self._read)
        self._read()
        self.points.setFocus()
        self.points.selectAll()

    def _read(self) -> None:
        points = parse_numbers(self.points.text(), self._highest)
        requires = parse_numbers(self.requires.text(), self._number - 1)
        in_shares = self.rule.chosen == "sum"
        words = [word.rstrip(",;") for word in self.weights.text().split()] if in_shares else []
        self.subtask, complaint = None, ""
        if not points:
            complaint = tr("Give the numbers of tests that exist, such as 1-3, 5.")
        elif requires is None:
            complaint = tr("Only subtasks above this one can come before it.")
        elif words and (len(words) != len(points) or not all(map(_WEIGHT.fullmatch, words))):
            complaint = tr("Give a share for each test, with spaces between them.")
        else:
            weights = tuple(float(word.replace(",", ".")) for word in words)
            self.subtask = Subtask(points, self.score.value(), self.rule.chosen, requires, weights)
        self._form.setRowVisible(self.weights, in_shares)
        self.complaint.setText(complaint)
        self.accept_button.setEnabled(self.subtask is not None)


_FULL_MARKS = 100


class ScoringPage(QWidget):
    def __init__(self, draft: ProblemDraft) -> None:
        super().__init__()
        self._draft = draft
        self.dialog: SubtaskDialog | None = None
        self.advice = PlainLabel(muted=True, wrap=True)
        titles = ["#", tr("Tests"), tr("Score"), tr("When it is earned"), tr("Subtasks that must pass first")]
        self.rows = Rows(tr("Subtasks"), titles, self._cell, numbered=True)
        self.rows.when_empty = tr("With no subtasks, each test and item counts by its worth.")
        self.rows.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        self.add_button = QPushButton(tr("&Add Subtask…"), autoDefault=True)
        self.change_button = QPushButton(tr("&Change…"), autoDefault=True)
        self.delete_button = QPushButton(tr("&Delete"), autoDefault=True)

        buttons = self.add_button, self.change_button, self.delete_button
        below = layout.row(*buttons, layout.STRETCH)
        layout.column(self.advice, (self.rows, 1), below, on=self, margins=(0, theme.GAP, 0, 0), spacing=theme.GAP)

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
            advice.append(
                tr_count(
                    "Test {numbers} is in no subtask, and earns nothing.",
                    "Tests {numbers} are in no subtask, and earn nothing.",
                    len(free),
                    numbers=spell_numbers(free),
                )
            )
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
