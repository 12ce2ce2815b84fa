"""Numbered lines of text in one or more columns, of any number and length."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from scratch_judge_gui.gui import difference, plain_text, theme
from scratch_judge_gui.gui.theme import Tone

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

MAX_SHOWN = 400  # characters of a line: laying out more would be slow, and they would not fit


@dataclass(frozen=True)
class LinesColumn:
    title: str
    lines: Sequence[str] = ()
    note: str = ""  # stands in the row after the last line

    def line(self, row: int) -> str | None:
        return self.lines[row] if row < len(self.lines) else None


class LinesModel(QAbstractTableModel):
    """With a wrong row, the columns are the expected and the actual output."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._columns: Sequence[LinesColumn] = ()
        self._row_count = 0
        self._marks: dict[int, difference.MarkedLine] = {}
        self.wrong_row: int | None = None

    def show(self, columns: Sequence[LinesColumn], wrong_row: int | None = None) -> None:
        self.beginResetModel()
        self._columns, self.wrong_row, self._marks = columns, wrong_row, {}
        self._row_count = max(len(column.lines) + bool(column.note) for column in columns)
        if wrong_row is not None:
            self._row_count = max(self._row_count, wrong_row + 1)
            self._marks = _marks(columns[0], columns[1], wrong_row)
        self.endResetModel()

    def line(self, index: Index) -> str | None:
        return self._columns[index.column()].line(index.row()) if index.isValid() else None

    def marked_line(self, index: Index) -> difference.MarkedLine | None:
        return self._marks.get(index.column()) if index.row() == self.wrong_row else None

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else self._row_count

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.line(index)
        if role == Role.DisplayRole:
            if marked := self.marked_line(index):
                return "".join(marked)
            return difference.visible(plain_text.shorten(line, MAX_SHOWN)) if line else self._stand_in(index)
        if role == Role.ToolTipRole:
            return plain_text.tooltip(line or "")
        if role == Role.ForegroundRole and not line:
            return theme.colour(Tone.MUTED)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role != Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self._columns[section].title if section < len(self._columns) else None
        return f"✕ {section + 1}" if section == self.wrong_row else str(section + 1)

    def _stand_in(self, index: Index) -> str:
        column, row = self._columns[index.column()], index.row()
        if row < len(column.lines):
            return self.tr("(empty line)")
        if row == self.wrong_row:
            return column.note or self.tr("(no line)")
        return column.note if row == len(column.lines) else ""


def _marks(expected: LinesColumn, actual: LinesColumn, row: int) -> dict[int, difference.MarkedLine]:
    wanted, got = expected.line(row), actual.line(row)
    if not wanted or not got:
        return {}
    cut_before_the_difference = actual.note and row == len(actual.lines) - 1 and wanted.startswith(got)
    return {} if cut_before_the_difference else {0: difference.mark(wanted, got), 1: difference.mark(got, wanted)}
