"""One pupil's term, assignment by assignment."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QHeaderView, QWidget

from scratch_judge_gui.classroom.exports.scores import average
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.gui.classroom.scores import mark_text
from scratch_judge_gui.gui.classroom.snapshot import ClassSnapshot
from scratch_judge_gui.gui.classroom.wording import one_line, remark_on, score_text
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.messages import tr

_SIZE = QSize(860, 420)
_WIDTHS = 170, 90, 70, 170


class HistoryDialog(ThemedDialog):
    """It shows no other pupil, so the screen can be turned to a child or a parent."""

    def __init__(self, parent: QWidget, snapshot: ClassSnapshot, pupil: Pupil) -> None:
        super().__init__(parent, tr("A Pupil’s History"), tr("Close"))
        self._problems = list(snapshot.problems.values())
        self._marks = [snapshot.marks[pupil.key, name] for name in snapshot.problems]
        titles = tr("Assignment"), tr("Score"), tr("Weight"), tr("File"), tr("Note")
        self.table = Rows(tr("Assignments"), titles, self._cell)
        for section, width in enumerate(_WIDTHS):
            self.table.horizontalHeader().setSectionResizeMode(section, QHeaderView.ResizeMode.Interactive)
            self.table.setColumnWidth(section, width)
        self.table.refresh(len(self._marks))
        self.average = PlainLabel(tr("Average: {score}", score=score_text(average(self._marks))), bold=True)
        self.buttons.removeButton(self.cancel_button)
        self.column.addLayout(row((ElidedLabel(pupil.name, bold=True, scale=1.2), 1), self.average))
        self.column.addWidget(self.table, 1)
        self.column.addWidget(self.buttons)
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))

    def _cell(self, at: int, section: int) -> RowCell:
        problem, mark = self._problems[at], self._marks[at]
        file = (mark.hand_in.path or "").rpartition("/")[2]
        texts = problem.name, mark_text(problem, mark), score_text(mark.weight or None), file, remark_on(mark)
        return RowCell(one_line(texts[section]), muted=not mark.weight)
