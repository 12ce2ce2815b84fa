"""The dialog for one subtask."""

import re

from PySide6.QtWidgets import QFormLayout, QWidget

from scratch_judge_gui.gui.editors.common.fields import Choice, NumberField, TextField
from scratch_judge_gui.gui.editors.problem.numbering import parse_numbers, spell_numbers
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, decimal_text
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.settings.model import Subtask, SubtaskRule

_WEIGHT = re.compile(r"[0-9]{1,12}(?:[.,][0-9]+)?")


def rule_words() -> dict[SubtaskRule, str]:
    return {
        "all": tr("only if every test passes"),
        "sum": tr("a share for each test that passes"),
        "max": tr("if any one test passes"),
    }


class SubtaskDialog(ThemedDialog):
    """`subtask` is None while the fields make none. `number` is its own, and `highest` that of the last test."""

    def __init__(self, parent: QWidget, subtask: Subtask, number: int, highest: int) -> None:
        title = tr("Subtask {number}", number=number)
        super().__init__(parent, title, tr("OK"))
        self._number, self._highest = number, highest
        self.subtask: Subtask | None = None
        self.points = TextField(tr("Tests"), tr("such as 1-3, 5"))
        self.points.setText(spell_numbers(subtask.points))
        self.score = NumberField(tr("Score"), subtask.score, lowest=0)
        self.rule = Choice(tr("It is earned"), rule_words())
        self.rule.choose(subtask.rule)
        self.weights = TextField(tr("Shares"), tr("equal, or one for each test, such as 1 1 2"))
        self.weights.setText(" ".join(map(decimal_text, subtask.weights)))
        self.requires = TextField(tr("Only after subtasks"), tr("none, or earlier ones that must pass too"))
        self.requires.setText(spell_numbers(subtask.requires))
        self.complaint = PlainLabel(muted=True)
        self.complaint.setMinimumWidth(480)

        self._form = QFormLayout()
        for field in (self.points, self.score, self.rule, self.weights, self.requires):
            self._form.addRow(field.accessibleName(), field)
        self._form.setRowVisible(self.requires, number > 1)
        self.column.addLayout(self._form)
        self.column.addWidget(self.complaint)
        self.column.addWidget(self.buttons)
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
