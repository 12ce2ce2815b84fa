"""The table of verdicts: a row for each point, filled in as they arrive."""

from collections import Counter
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QLocale, QModelIndex, QObject, QSize, Qt, Signal
from PySide6.QtWidgets import QTableView

from scratch_judge_gui.gui.results import verdicts
from scratch_judge_gui.gui.widgets import icons, plain_text, theme
from scratch_judge_gui.gui.widgets.rows import Index, OpeningTable, Role
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.verdicts import ACCEPTED
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.limits import KB_IN_MB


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
        self.in_doubt: Counter[Status] = Counter()  # those of `counts` that need the teacher's eye
        self._rows_by_id: dict[int, int] = {}
        self._results: dict[int, Result] = {}
        self._judging = False

    def start(self, points: Sequence[Point]) -> None:
        self.beginResetModel()
        self.points, self.counts, self._results, self._judging = points, Counter(), {}, True
        self.in_doubt = Counter()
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
        if result.review:
            self.in_doubt[result.status] += 1
        self._announce(row, row)

    def end(self) -> None:
        self._judging = False
        if len(self._results) < len(self.points):
            self._announce(0, len(self.points) - 1)

    def result(self, row: int) -> Result | None:
        return self._results.get(row)

    def has_failed(self, row: int) -> bool:
        return row in self._results and self._results[row].failed

    def look(self, row: int) -> verdicts.VerdictLook:
        result = self.result(row)
        if result and result.review:
            return verdicts.look_of_review()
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
            titles = tr("Test"), tr("Verdict"), tr("Time"), tr("Memory"), tr("Details")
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
            return tr("{number} ms", number=_amount(result.used_time))
        if field is ResultColumn.MEMORY:
            return _memory_text(result.used_memory)
        if result.review or result.details == ACCEPTED.details:  # A question has a strip of its own.
            return ""
        return plain_text.shorten(verdicts.reason_in(result.details), plain_text.MAX_TOOLTIP)

    def _announce(self, first_row: int, last_row: int) -> None:
        self.dataChanged.emit(self.index(first_row, 0), self.index(last_row, len(ResultColumn) - 1))


def _alignment(field: ResultColumn) -> Qt.AlignmentFlag:
    is_number = field in (ResultColumn.TIME, ResultColumn.MEMORY)
    return (Qt.AlignmentFlag.AlignRight if is_number else Qt.AlignmentFlag.AlignLeft) | Qt.AlignmentFlag.AlignVCenter


def _memory_text(kilobytes: float) -> str:
    if kilobytes < KB_IN_MB:
        return tr("{number} KB", number=_amount(kilobytes))
    return tr("{number} MB", number=_amount(kilobytes / KB_IN_MB))


def _amount(value: float) -> str:
    return QLocale().toString(round(value)) if value >= 100 else f"{value:.1f}".replace(".", QLocale().decimalPoint())


_PADDING = 32
_ICON_SIZE = 16
_MAX_NAME_WIDTH = 300


class ResultsView(OpeningTable):
    """The table of verdicts. Until the teacher picks a row, it selects the first failure by itself."""

    row_selected = Signal(int)  # -1 for none

    def __init__(self, results: ResultsModel) -> None:
        super().__init__(tr("Verdicts"), results, row_padding=11)
        self._results = results
        self._own_choice = -1
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
        self._size_columns()
        self.selectionModel().selectionChanged.connect(lambda: self.row_selected.emit(self.selected_row()))
        results.modelReset.connect(self._start_over)
        results.dataChanged.connect(self._follow_first_failure)

    def selected_row(self) -> int:
        rows = self.selectionModel().selectedRows()
        return rows[0].row() if rows else -1

    def select_next_failure(self) -> None:
        start, count = self.selected_row() + 1, self._results.rowCount()
        for row in (*range(start, count), *range(start)):
            if self._results.has_failed(row):
                self.selectRow(row)
                self.setFocus()
                return

    def _start_over(self) -> None:
        self._size_columns()
        self._choose(0 if self._results.points else -1)

    def _follow_first_failure(self, changed: QModelIndex) -> None:
        row, chosen = changed.row(), self._own_choice
        untouched = self.selected_row() == chosen
        if untouched and self._results.has_failed(row) and (row < chosen or not self._results.has_failed(chosen)):
            self._choose(row)

    def _choose(self, row: int) -> None:
        self._own_choice = row
        if row < 0:
            self.row_selected.emit(row)
        else:
            self.selectRow(row)

    def _size_columns(self) -> None:
        """Wide enough for any verdict from the start, so that nothing jumps as the results come in."""
        width_of = self.fontMetrics().horizontalAdvance
        longest_name = max((point.name for point in self._results.points), key=len, default="")
        looks = [*map(verdicts.look_of, Status), verdicts.look_of_review()]
        widths = {
            ResultColumn.POINT: min(max(width_of(longest_name), width_of(tr("Test"))), _MAX_NAME_WIDTH),
            ResultColumn.VERDICT: max(width_of(look.words) for look in looks) + _ICON_SIZE,
            ResultColumn.TIME: width_of("10,000 ms"),
            ResultColumn.MEMORY: width_of("10,000 MB"),
        }
        for field, width in widths.items():
            self.setColumnWidth(field, width + _PADDING)
