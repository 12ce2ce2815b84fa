"""The table of verdicts."""

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from scratch_judge_gui.gui import verdicts
from scratch_judge_gui.gui.results_model import ResultColumn, ResultsModel
from scratch_judge_gui.judging import Status

_PADDING = 32
_ICON_SIZE = 16
_MAX_NAME_WIDTH = 300


class ResultsView(QTableView):
    """Until the teacher picks a row, it selects the first failure by itself."""

    row_selected = Signal(int)  # -1 for none
    row_opened = Signal()

    def __init__(self, results: ResultsModel) -> None:
        super().__init__()
        self._results = results
        self._own_choice = -1
        self.setModel(results)
        self.setAccessibleName(self.tr("Verdicts"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setIconSize(QSize(_ICON_SIZE, _ICON_SIZE))
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self._size_columns()
        self.selectionModel().selectionChanged.connect(lambda: self.row_selected.emit(self.selected_row()))
        self.doubleClicked.connect(lambda: self.row_opened.emit())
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.row_opened.emit()
        else:
            super().keyPressEvent(event)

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
        widths = {
            ResultColumn.POINT: min(max(width_of(longest_name), width_of("Point")), _MAX_NAME_WIDTH),
            ResultColumn.VERDICT: max(width_of(verdicts.look_of(status).words) for status in Status) + _ICON_SIZE,
            ResultColumn.TIME: width_of("10,000 ms"),
            ResultColumn.MEMORY: width_of("10,000 MB"),
        }
        for field, width in widths.items():
            self.setColumnWidth(field, width + _PADDING)
