"""A row for each test point, filled in as the verdicts arrive."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QCoreApplication, QLocale, QModelIndex, QObject, Qt

from scratch_judge_gui.gui import icons, plain_text, theme, verdicts
from scratch_judge_gui.gui.lines_model import Index, Role
from scratch_judge_gui.judging import Point, Result, Status


class ResultColumn(IntEnum):
    POINT = 0
    VERDICT = 1
    TIME = 2
    MEMORY = 3
    DETAILS = 4


class ResultsModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.points: Sequence[Point] = ()
        self.counts: Counter[Status] = Counter()
        self._rows_by_id: dict[int, int] = {}
        self._results: dict[int, Result] = {}
        self._judging = False

    def start(self, points: Sequence[Point]) -> None:
        self.beginResetModel()
        self.points, self.counts, self._results, self._judging = points, Counter(), {}, True
        self._rows_by_id = {point.id: row for row, point in enumerate(points)}
        self.endResetModel()

    def grow_to(self, points: Sequence[Point]) -> None:
        """A test written in Python can add others while it runs."""
        if len(points) > len(self.points):
            self.beginInsertRows(QModelIndex(), len(self.points), len(points) - 1)
            self.points, self._rows_by_id = points, {point.id: row for row, point in enumerate(points)}
            self.endInsertRows()

    def record(self, result: Result) -> None:
        row = self._rows_by_id[result.id]
        self._results[row] = result
        self.counts[result.status] += 1
        self._announce(row, row)

    def end(self) -> None:
        self._judging = False
        if len(self._results) < len(self.points):
            self._announce(0, len(self.points) - 1)

    def result(self, row: int) -> Result | None:
        return self._results.get(row)

    def has_failed(self, row: int) -> bool:
        return row in self._results and self._results[row].status is not Status.AC

    def look(self, row: int) -> verdicts.VerdictLook:
        result = self.result(row)
        return verdicts.look_of(result.status) if result else verdicts.look_without_verdict(self._judging)

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.points)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(ResultColumn)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, field = index.row(), ResultColumn(index.column())
        if role == Role.DisplayRole:
            return self._text(row, field).replace("\n", " ")
        if role == Role.TextAlignmentRole:
            return _alignment(field)
        if role == Role.ToolTipRole and field in (ResultColumn.POINT, ResultColumn.DETAILS):
            return plain_text.tooltip(self._text(row, field))
        if field is ResultColumn.VERDICT and role in (Role.DecorationRole, Role.ForegroundRole):
            look = self.look(row)
            colour = theme.colour(look.tone)
            return colour if role == Role.ForegroundRole else icons.line_icon(look.icon, colour)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.DisplayRole:
            titles = self.tr("Point"), self.tr("Verdict"), self.tr("Time"), self.tr("Memory"), self.tr("Details")
            return titles[section]
        return _alignment(ResultColumn(section)) if role == Role.TextAlignmentRole else None

    def _text(self, row: int, field: ResultColumn) -> str:
        if field is ResultColumn.POINT:
            return self.points[row].name
        if field is ResultColumn.VERDICT:
            return self.look(row).words
        if (result := self.result(row)) is None:
            return ""
        if field is ResultColumn.TIME:
            return self.tr("{number} ms").format(number=_amount(result.used_time))
        if field is ResultColumn.MEMORY:
            return _memory_text(result.used_memory)
        return plain_text.shorten(result.details, plain_text.MAX_TOOLTIP)

    def _announce(self, first_row: int, last_row: int) -> None:
        self.dataChanged.emit(self.index(first_row, 0), self.index(last_row, len(ResultColumn) - 1))


def _alignment(field: ResultColumn) -> Qt.AlignmentFlag:
    side = (
        Qt.AlignmentFlag.AlignRight if field in (ResultColumn.TIME, ResultColumn.MEMORY) else Qt.AlignmentFlag.AlignLeft
    )
    return side | Qt.AlignmentFlag.AlignVCenter


def _memory_text(kilobytes: float) -> str:
    if kilobytes < 1024:
        return QCoreApplication.translate("ResultsModel", "{number} KB").format(number=_amount(kilobytes))
    return QCoreApplication.translate("ResultsModel", "{number} MB").format(number=_amount(kilobytes / 1024))


def _amount(value: float) -> str:
    return QLocale().toString(round(value)) if value >= 100 else f"{value:.1f}".replace(".", QLocale().decimalPoint())
