"""A row for each file of a class, and for each that is missing."""

from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.gui.classroom.snapshot import ClassSnapshot
from scratch_judge_gui.gui.classroom.wording import note_on, one_line
from scratch_judge_gui.gui.widgets import icons, plain_text, theme
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr

PUPIL, PROBLEM, FILE, STATE = range(4)

_Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_Role = Qt.ItemDataRole


class MatchingRow(NamedTuple):
    pupil: Pupil | None
    problem: str
    file: str | None
    state: str
    counts: bool = False
    icon: tuple[str, Tone] = "warning", Tone.WARNING


class MatchingRows(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[MatchingRow] = []

    def show(self, roster: ClassSnapshot) -> bool:
        """Returns whether anything has changed."""
        rows = [MatchingRow(None, "", file, tr("Unmatched: say whose it is")) for file in roster.unmatched]
        for mark in roster.marks.values():
            hand_in = mark.hand_in
            whose = hand_in.pupil, hand_in.problem
            if hand_in.file and (mark.results or mark.waiting):
                rows.append(
                    MatchingRow(*whose, hand_in.file, note_on(hand_in) or tr("Counts"), True, ("accepted", Tone.GOOD))
                )
            else:
                rows.append(MatchingRow(*whose, hand_in.file, note_on(hand_in), hand_in.file is not None))
            rows += [
                MatchingRow(*whose, file, tr("Passed over"), icon=("skipped", Tone.MUTED)) for file in hand_in.others
            ]
        if rows == self.rows:
            return False
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()
        return True

    def rowCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _TOP) -> int:
        return 0 if parent.isValid() else STATE + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.DisplayRole and orientation is Qt.Orientation.Horizontal:
            return (tr("Pupil"), tr("Problem"), tr("File"), tr("State"))[section]
        return None

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            text = (row.pupil.name if row.pupil else "?", row.problem, row.file or "–", row.state)[index.column()]
            return one_line(text) if role == _Role.DisplayRole else plain_text.tooltip(text)
        if role == _Role.DecorationRole and index.column() == STATE:
            return icons.line_icon(row.icon[0], theme.colour(row.icon[1]))
        return None
