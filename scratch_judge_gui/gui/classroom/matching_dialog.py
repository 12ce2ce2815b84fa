"""Shows which file is whose, and lets the teacher correct it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QPushButton, QWidget

from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.classroom.store.hand_ins import wordless_name
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress, ClassSnapshot
from scratch_judge_gui.gui.classroom.wording import distinct_names, note_on, one_line, pupils_text
from scratch_judge_gui.gui.widgets import layout
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog, ask, ask_for_name, choice_box
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, label_for
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import joined, tr, tr_count, translated

_PUPIL, _PROBLEM, _FILE, _STATE = range(4)
_SIZE = QSize(1040, 580)


class MatchingRow(NamedTuple):
    """A file of the class, or one that is missing."""

    pupil: Pupil | None
    problem: str
    file: str | None
    state: str
    counts: bool = False
    icon: tuple[str, Tone] = "warning", Tone.WARNING


def _rows_of(snapshot: ClassSnapshot) -> list[MatchingRow]:
    rows = [MatchingRow(None, "", file, tr("Unmatched: say whose it is")) for file in snapshot.unmatched]
    for mark in snapshot.marks.values():
        hand_in, note = mark.hand_in, translated(note_on(mark.hand_in))
        whose = hand_in.pupil, hand_in.problem
        if hand_in.file and (mark.results or mark.waiting):
            rows.append(
                MatchingRow(*whose, hand_in.file, note or tr("This file counts"), True, ("accepted", Tone.GOOD))
            )
        else:
            rows.append(MatchingRow(*whose, hand_in.file, note, hand_in.file is not None))
        passed_over = tr("Another file counts") if hand_in.file else tr("This file is not marked")
        rows += [MatchingRow(*whose, file, passed_over, icon=("skipped", Tone.MUTED)) for file in hand_in.others]
    return rows


class MatchingDialog(ThemedDialog):
    """Each correction is saved and marked at once."""

    def __init__(
        self, parent: QWidget, session: ClassSession, actions: ClassActions, place: CellAddress | None
    ) -> None:
        super().__init__(parent, tr("Matching"), tr("Done"))
        self._session = session
        self._pupils: list[Pupil] = []
        self.rows: list[MatchingRow] = []
        self.summary = ElidedLabel(bold=True, scale=1.1)
        self.table = Rows(tr("Files"), (tr("Pupil"), tr("Assignment"), tr("File"), tr("Note")), self._cell)
        for section, width in ((_PUPIL, 170), (_PROBLEM, 110), (_FILE, 370)):
            self.table.horizontalHeader().setSectionResizeMode(section, QHeaderView.ResizeMode.Interactive)
            self.table.setColumnWidth(section, width)
        self.pupil = choice_box(tr("Whose file it is"), 20)
        self.problem = choice_box(tr("The assignment that it is for"), 12)
        self.use_button = _button(tr("&Use This File"), self._use)
        self.share_button = _button(tr("S&hare It"), lambda: self._use(shared=True))
        self.share_button.setToolTip(tr("For pair work: it also counts for the pupil who has it now"))
        self.aside_button = _button(tr("Set It &Aside"), self._set_aside)
        self.rename_button = _button(tr("&Rename Pupil…"), self._rename)
        self.remove_button = _button(tr("Re&move Pupil…"), self._remove)
        self.place_button = ActionButton(actions.place_files)
        self.place_button.clicked.connect(self.accept)
        self._lay_out(actions)
        self.addActions([actions.undo, actions.redo])
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))

        self.table.selectionModel().currentRowChanged.connect(self._follow_row)
        self.table.horizontalHeader().sectionResized.connect(lambda: self.table.refresh(len(self.rows)))
        self.pupil.currentIndexChanged.connect(self._enable)
        self.problem.currentIndexChanged.connect(self._enable)
        session.changed.connect(self._refresh)
        self._refresh()
        if place and not session.snapshot.unmatched:
            self._select(lambda row: row.pupil is not None and (row.pupil.key, row.problem) == place[:2])
        self.table.setFocus()

    @property
    def row(self) -> MatchingRow | None:
        index = self.table.currentIndex()
        return self.rows[index.row()] if 0 <= index.row() < len(self.rows) else None

    def _cell(self, at: int, section: int) -> RowCell:
        row = self.rows[at] if at < len(self.rows) else MatchingRow(None, "", None, "")
        text = one_line(
            (row.pupil.name if row.pupil else "?", row.problem, wordless_name(row.file or "–"), row.state)[section], 600
        )
        if section == _FILE:
            # A path's end says the most.
            shown = self.fontMetrics().elidedText(
                text, Qt.TextElideMode.ElideMiddle, self.table.columnWidth(_FILE) - 16
            )
            return RowCell(shown, meaning="" if shown == text else text)
        return RowCell(text, icon=row.icon[0], icon_tone=row.icon[1]) if section == _STATE else RowCell(text)

    def _lay_out(self, actions: ClassActions) -> None:
        self.buttons.removeButton(next(each for each in self.buttons.buttons() if each is not self.accept_button))
        label = label_for(self.pupil, tr("The selected file &belongs to"))
        giving = label, self.pupil, self.problem, self.use_button, self.share_button, self.aside_button
        others = self.rename_button, self.remove_button, self.place_button, ActionButton(actions.undo)
        last = layout.row(*others, (self.buttons, 1))
        self.column.addLayout(layout.column(self.summary, (self.table, 1), layout.row(*giving, layout.STRETCH), last))

    def _refresh(self) -> None:
        snapshot, before = self._session.snapshot, self.row
        if self._session.file is None:
            self.reject()
            return
        unmatched = tr_count("{count} unmatched file", "{count} unmatched files", len(snapshot.unmatched))
        layout_name = tr("Layout: {layout}", layout=snapshot.layout)
        parts = layout_name, pupils_text(len(snapshot.pupils)), unmatched if snapshot.unmatched else ""
        self.summary.setText(joined(parts, "  ·  "))
        self.place_button.setVisible(len(snapshot.unmatched) > 1)
        if (rows := _rows_of(snapshot)) == self.rows:
            return
        self.rows, self._pupils = rows, snapshot.pupils
        self.table.refresh(len(rows))
        self.pupil.clear()
        self.pupil.addItems([*distinct_names(snapshot.pupils).values(), tr("A new pupil…")])
        self.problem.clear()
        self.problem.addItems(list(snapshot.problems))
        self.problem.setVisible(len(snapshot.problems) > 1)
        self.table.setColumnHidden(_PROBLEM, len(snapshot.problems) == 1)
        if before and before.file:
            self._select(lambda row: row.file == before.file)
        else:
            self._select(lambda row: bool(before and before.pupil and row.pupil and row.pupil.key == before.pupil.key))

    def _select(self, fits: Callable[[MatchingRow], bool]) -> None:
        at = next((at for at, row in enumerate(self.rows) if fits(row)), 0)
        self.table.select(at)
        self.table.reveal(at)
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

            text = tr("Remove {name}, with your scores and comments? The files are kept.")
            ask(self, text.format(name=pupil.name), {tr("&Remove"): remove, tr("Cancel"): None})


def _button(words: str, effect: Callable[[], None]) -> QPushButton:
    button = QPushButton(words)
    button.clicked.connect(lambda: effect())
    return button
