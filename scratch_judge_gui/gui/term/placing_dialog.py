"""Gives many unmatched files to their pupils in one step."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.classroom.intake.owners import likely_owners
from scratch_judge_gui.gui.classroom.snapshot import ClassSnapshot
from scratch_judge_gui.gui.classroom.wording import distinct_names, one_line
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog, choice_box
from scratch_judge_gui.gui.widgets.layout import STRETCH, row
from scratch_judge_gui.gui.widgets.plain_text import label_for
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, tr_count

_SIZE = QSize(820, 460)


class PlacingDialog(ThemedDialog):
    """A file that is named after one pupil starts with that pupil."""

    def __init__(self, parent: QWidget, snapshot: ClassSnapshot, problem: str | None) -> None:
        super().__init__(parent, tr("Place Unmatched Files"), "")
        self._snapshot, self._files, self._problems = snapshot, snapshot.unmatched, list(snapshot.problems)
        self._names = distinct_names(snapshot.pupils)
        self._keys = ["", *self._names]
        self._owners = likely_owners(self._files, snapshot.pupils)
        self.assignment = choice_box(tr("The assignment that they are for"), 24)
        self.assignment.addItems([one_line(name) for name in self._problems])
        self.assignment.setCurrentIndex(self._problems.index(problem or self._problems[-1]))
        self.table = Rows(tr("Unmatched files"), (tr("File"), tr("Pupil"), tr("What happens")), self._cell)
        self.pupil = choice_box(tr("Whose file it is"), 22)
        self.pupil.addItems([tr("Nobody"), *self._names.values()])
        self.column.addLayout(row(label_for(self.assignment, tr("These files are &for")), self.assignment, STRETCH))
        self.column.addWidget(self.table, 1)
        whose = label_for(self.pupil, tr("The selected file &belongs to"))
        self.column.addLayout(row(whose, self.pupil, (self.buttons, 1)))
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))

        self.assignment.currentIndexChanged.connect(self._refresh)
        self.table.selectionModel().currentRowChanged.connect(self._follow_row)
        self.pupil.activated.connect(self._choose)
        self._refresh()
        self.table.select(0)

    @property
    def places(self) -> dict[str, tuple[str, str]]:
        """As `ClassFile.give_files` takes them."""
        return {file: (key, self._problem) for file, key in self._owners.items() if key}

    @property
    def _problem(self) -> str:
        return self._problems[self.assignment.currentIndex()]

    @property
    def _file(self) -> str:
        return self._files[self.table.currentIndex().row()]

    def _refresh(self) -> None:
        count = len(self.places)
        self.table.refresh(len(self._files))
        self.accept_button.setText(tr_count("Place {count} File", "Place {count} Files", count))
        self.accept_button.setEnabled(count > 0)

    def _follow_row(self) -> None:
        self.pupil.setCurrentIndex(self._keys.index(self._owners.get(self._file, "")))

    def _choose(self, at: int) -> None:
        self._owners[self._file] = self._keys[at]
        self._refresh()

    def _cell(self, at: int, section: int) -> RowCell:
        file = self._files[at]
        key = self._owners.get(file, "")
        texts = one_line(file), self._names.get(key, "–")
        if section < len(texts):
            return RowCell(texts[section])
        if not key:
            return RowCell(tr("Stays unmatched"), icon="skipped", muted=True)
        if [each for each, owner in self._owners.items() if owner == key][-1] != file:
            return RowCell(tr("Another file counts"), icon="skipped", muted=True)
        if self._snapshot.marks[key, self._problem].hand_in.file:
            return RowCell(tr("Replaces earlier work"), Tone.WARNING, "changed")
        return RowCell(tr("This file counts"), icon="accepted", icon_tone=Tone.GOOD)
