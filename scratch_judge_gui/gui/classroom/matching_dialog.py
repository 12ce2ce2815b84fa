"""Shows which file is whose, and lets the teacher correct it."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QPushButton,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.gui.classroom.actions import ClassActions
from scratch_judge_gui.gui.classroom.matching_rows import FILE, PROBLEM, PUPIL, MatchingRow, MatchingRows
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.classroom.wording import distinct_names, pupils_text
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog, ask, ask_for_name, choice_box
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.messages import tr

_SIZE = QSize(1040, 580)


class MatchingDialog(ThemedDialog):
    """Each correction is saved and marked at once."""

    def __init__(
        self, parent: QWidget, session: ClassSession, actions: ClassActions, place: CellAddress | None
    ) -> None:
        super().__init__(parent, tr("Matching"), tr("Done"))
        self._session = session
        self._pupils: list[Pupil] = []
        self.rows = MatchingRows(self)
        self.summary = ElidedLabel(bold=True, scale=1.1)
        self.table = QTableView()
        self.pupil = choice_box(tr("Whose file it is"), 20)
        self.problem = choice_box(tr("The problem that it answers"), 12)
        self.use_button = _button(tr("&Use This File"), self._use)
        self.share_button = _button(tr("S&hare It"), lambda: self._use(shared=True))
        self.share_button.setToolTip(tr("For pair work: it also counts for the pupil who has it now"))
        self.aside_button = _button(tr("Set It &Aside"), self._set_aside)
        self.rename_button = _button(tr("&Rename Pupil…"), self._rename)
        self.remove_button = _button(tr("Re&move Pupil…"), self._remove)
        self._set_up_table()
        self._lay_out(actions)
        self.addActions([actions.undo, actions.redo])
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))

        self.table.selectionModel().currentRowChanged.connect(self._follow_row)
        self.pupil.currentIndexChanged.connect(self._enable)
        self.problem.currentIndexChanged.connect(self._enable)
        session.changed.connect(self._refresh)
        self._refresh()
        if place and not session.roster.unmatched:
            self._select(lambda row: row.pupil is not None and (row.pupil.key, row.problem) == place[:2])
        self.table.setFocus()

    @property
    def row(self) -> MatchingRow | None:
        index = self.table.currentIndex()
        return self.rows.rows[index.row()] if index.isValid() else None

    def _set_up_table(self) -> None:
        table = self.table
        table.setModel(self.rows)
        table.setItemDelegateForColumn(FILE, _PathPainter(table))
        table.setAccessibleName(tr("Files"))
        table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        table.setWordWrap(False)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        table.horizontalHeader().setStretchLastSection(True)
        table.horizontalHeader().setHighlightSections(False)
        table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        for section, width in ((PUPIL, 170), (PROBLEM, 110), (FILE, 370)):
            table.setColumnWidth(section, width)

    def _lay_out(self, actions: ClassActions) -> None:
        self.buttons.removeButton(next(each for each in self.buttons.buttons() if each is not self.accept_button))
        giving = QHBoxLayout()
        label = PlainLabel(tr("The selected file &belongs to"))
        label.setBuddy(self.pupil)
        for widget in (label, self.pupil, self.problem, self.use_button, self.share_button, self.aside_button):
            giving.addWidget(widget)
        giving.addStretch()
        last = QHBoxLayout()
        for button in (self.rename_button, self.remove_button, ActionButton(actions.undo)):
            last.addWidget(button)
        last.addWidget(self.buttons, 1)
        self.column.addWidget(self.summary)
        self.column.addWidget(self.table, 1)
        self.column.addLayout(giving)
        self.column.addLayout(last)

    def _refresh(self) -> None:
        roster, before = self._session.roster, self.row
        if self._session.file is None:
            self.reject()
            return
        parts = [
            pupils_text(len(roster.pupils)),
            tr("unmatched files: {count}", count=len(roster.unmatched)),
        ]
        self.summary.setText("  ·  ".join([tr("Layout: {layout}", layout=roster.layout), *parts]))
        if not self.rows.show(roster):
            return
        self._pupils = roster.pupils
        self.pupil.clear()
        self.pupil.addItems([*distinct_names(roster.pupils).values(), tr("A new pupil…")])
        self.problem.clear()
        self.problem.addItems(list(roster.problems))
        self.problem.setVisible(len(roster.problems) > 1)
        self.table.setColumnHidden(PROBLEM, len(roster.problems) == 1)
        if before and before.file:
            self._select(lambda row: row.file == before.file)
        else:
            self._select(lambda row: bool(before and before.pupil and row.pupil and row.pupil.key == before.pupil.key))

    def _select(self, fits: Callable[[MatchingRow], bool]) -> None:
        self.table.setCurrentIndex(self.rows.index(next((at for at, r in enumerate(self.rows.rows) if fits(r)), 0), 0))
        self._follow_row()

    def _follow_row(self) -> None:
        row = self.row
        self.pupil.setCurrentIndex(self._pupils.index(row.pupil) if row and row.pupil in self._pupils else -1)
        self.problem.setCurrentIndex(self.problem.findText(row.problem) if row and row.problem else -1)
        if self.problem.count() == 1:
            self.problem.setCurrentIndex(0)
        self._enable()

    def _chosen_pupil(self) -> Pupil | None:
        return self._pupils[at] if 0 <= (at := self.pupil.currentIndex()) < len(self._pupils) else None

    def _enable(self) -> None:
        row = self.row or MatchingRow(None, "", None, "")
        is_chosen = row.file is not None and min(self.pupil.currentIndex(), self.problem.currentIndex()) >= 0
        is_moved = (self._chosen_pupil(), self.problem.currentText()) != (row.pupil, row.problem)
        for box in (self.pupil, self.problem):
            box.setEnabled(row.file is not None)
        self.use_button.setEnabled(is_chosen and (is_moved or not row.counts))
        self.share_button.setEnabled(is_chosen and is_moved and row.counts)
        self.aside_button.setEnabled(row.file is not None and row.pupil is not None)
        for button in (self.rename_button, self.remove_button):
            button.setEnabled(row.pupil is not None)

    def _use(self, *, shared: bool = False) -> None:
        file, problem, edit = self.row and self.row.file, self.problem.currentText(), self._session.edit
        assert isinstance(file, str)
        if pupil := self._chosen_pupil():
            edit(lambda class_file: class_file.give_file(file, pupil.key, problem, shared=shared))
            return

        def give(name: str) -> None:
            edit(lambda class_file: class_file.give_file(file, class_file.add_pupil(name).key, problem, shared=shared))

        ask_for_name(self, tr("A New Pupil"), tr("The pupil’s name:"), "", give)

    def _set_aside(self) -> None:
        if self.row and (file := self.row.file):
            self._session.edit(lambda class_file: class_file.set_file_aside(file))

    def _rename(self) -> None:
        if self.row and (pupil := self.row.pupil):

            def rename(name: str) -> None:
                self._session.edit(lambda class_file: class_file.rename_pupil(pupil.key, name))

            ask_for_name(self, tr("Rename a Pupil"), tr("The pupil’s name:"), pupil.name, rename)

    def _remove(self) -> None:
        if self.row and (pupil := self.row.pupil):

            def remove() -> None:
                self._session.edit(lambda class_file: class_file.remove_pupil(pupil.key))

            text = tr("Remove {name}, with your scores and comments? This cannot be undone. The files are kept.")
            ask(self, text.format(name=pupil.name), {tr("&Remove"): remove, tr("Cancel"): None})


class _PathPainter(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideMiddle  # type: ignore[attr-defined]  # PySide's stubs lack it.


def _button(words: str, effect: Callable[[], None]) -> QPushButton:
    button = QPushButton(words)
    button.clicked.connect(lambda: effect())
    return button
