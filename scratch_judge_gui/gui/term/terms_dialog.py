"""Asks for each assignment's due date, penalty and weight."""

from datetime import datetime, time

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QCheckBox, QDateTimeEdit, QDoubleSpinBox, QFormLayout, QWidget

from scratch_judge_gui.classroom.model import Terms
from scratch_judge_gui.gui.classroom.snapshot import ClassSnapshot
from scratch_judge_gui.gui.classroom.wording import one_line
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog, choice_box
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr

_END_OF_DAY = time(23, 59, 59)
_HEAVIEST = 1000


class TermsDialog(ThemedDialog):
    """Once it is accepted, `changed` has the terms of each assignment that the teacher has touched."""

    def __init__(self, parent: QWidget, snapshot: ClassSnapshot, problem: str | None) -> None:
        super().__init__(parent, tr("Due Date and Weight"), tr("Save"))
        self._problems, self._names = snapshot.problems, list(snapshot.problems)
        self._is_filling = False
        self.changed: dict[str, Terms] = {}
        self.assignment = choice_box(tr("Assignment"), 24)
        self.assignment.addItems([one_line(name) for name in self._names])
        self.assignment.setCurrentIndex(self._names.index(problem or self._names[-1]))
        self.has_due = QCheckBox(tr("&Due by"))
        self.due = QDateTimeEdit(calendarPopup=True)
        self.due.setAccessibleName(tr("Due by"))
        short = QLocale().dateTimeFormat(QLocale.FormatType.ShortFormat).replace(":ss", "")
        self.due.setDisplayFormat(short if "yyyy" in short else short.replace("yy", "yyyy"))
        self.penalty = QDoubleSpinBox(maximum=100, decimals=1, singleStep=5, suffix=" %")
        self.weight = QDoubleSpinBox(maximum=_HEAVIEST, decimals=2, singleStep=0.5)
        self._lay_out()
        self._fill()
        self.assignment.currentIndexChanged.connect(self._fill)
        for signal in (self.has_due.toggled, self.due.dateTimeChanged, self.penalty.valueChanged):
            signal.connect(self._keep)
        self.weight.valueChanged.connect(self._keep)

    def _lay_out(self) -> None:
        form = QFormLayout()
        form.addRow(tr("&Assignment"), self.assignment)
        form.addRow(self.has_due, self.due)
        form.addRow(tr("&Late work loses"), self.penalty)
        form.addRow(tr("&Weight in the average"), self.weight)
        advice = tr(
            "Work is late if Canvas says so, or if its file was saved after the due date. "
            "Moodle’s files do not tell: use Term > Late for those."
        )
        self.column.addLayout(form)
        self.column.addWidget(PlainLabel(advice, muted=True, wrap=True))
        self.column.addWidget(self.buttons)
        self.setMinimumWidth(460)

    def _fill(self) -> None:
        name = self._names[self.assignment.currentIndex()]
        terms = self.changed.get(name, self._problems[name].terms)
        due = terms.due or datetime.combine(datetime.now(), _END_OF_DAY)
        self._is_filling = True
        self.has_due.setChecked(terms.due is not None)
        self.due.setEnabled(terms.due is not None)
        self.due.setDateTime(QDateTime.fromSecsSinceEpoch(int(due.timestamp())))
        self.penalty.setValue(terms.penalty)
        self.weight.setValue(terms.weight)
        self._is_filling = False

    def _keep(self) -> None:
        if self._is_filling:
            return
        self.due.setEnabled(self.has_due.isChecked())
        # Work that is saved within the minute that is shown is on time.
        due = datetime.fromtimestamp(self.due.dateTime().toSecsSinceEpoch()).replace(second=59)
        terms = Terms(due if self.has_due.isChecked() else None, self.penalty.value(), self.weight.value())
        self.changed[self._names[self.assignment.currentIndex()]] = terms
