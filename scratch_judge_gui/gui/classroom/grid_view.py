"""The grid of a class."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QGuiApplication, QIcon, QKeyEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from scratch_judge_gui.gui import icons, theme
from scratch_judge_gui.gui.classroom.grid_model import FIRST, NAME, SCORE, Cell, GridModel
from scratch_judge_gui.gui.classroom.roster import Place
from scratch_judge_gui.gui.theme import Tone

_ICON = 16
_PADDING = 9
_WIDEST_NAME = 230
_WIDEST_HEADING = 120
_NARROWEST_NOTE = 60
_Align = Qt.AlignmentFlag


class GridView(QTableView):
    moved = Signal()
    opened = Signal()

    def __init__(self, grid: GridModel) -> None:
        super().__init__()
        self.grid = grid
        self._painter = _CellPainter(self)
        self._longest_name = ""
        self.setModel(grid)
        self.setItemDelegate(self._painter)
        self.setAccessibleName(self.tr("Marks"))
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        header = self.horizontalHeader()
        header.setStretchLastSection(True)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setSortIndicator(*grid.order)
        self.setSortingEnabled(True)
        self.selectionModel().currentChanged.connect(self._follow)
        self.doubleClicked.connect(lambda: self.opened.emit())
        grid.modelReset.connect(self._start_over)

    @property
    def place(self) -> Place | None:
        return self.grid.place(self.currentIndex())

    def go_to(self, place: Place) -> None:
        if (index := self.grid.index_of(place)).isValid():
            self.setCurrentIndex(index)

    def select_next_failure(self) -> bool:
        grid, current = self.grid, self.currentIndex()
        width = grid.columnCount()
        start, count = max(0, current.row() * width + current.column() + 1), grid.rowCount() * width
        for at in range(start, start + count):
            if grid.is_failure(*(cell := divmod(at % count, width))):
                self.setCurrentIndex(grid.index(*cell))
                return True
        return False

    def sort_by(self, section: int) -> None:
        """A second time turns the order round."""
        again = self.grid.order == (section, Qt.SortOrder.AscendingOrder)
        self.sortByColumn(section, Qt.SortOrder.DescendingOrder if again else Qt.SortOrder.AscendingOrder)

    def fit_names(self) -> None:
        longest = max((pupil.name for pupil in self.grid.roster.pupils), key=len, default="")
        if longest != self._longest_name:
            self._longest_name = longest
            width = self.fontMetrics().horizontalAdvance(longest[:60]) + 3 * _PADDING
            self.setColumnWidth(NAME, max(110, min(width, _WIDEST_NAME)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Being in Python, this also takes Python's lock once for all cells. Each would wait for marking to let go.
        self._painter.prepare()
        super().paintEvent(event)
        if self.grid.roster.pupils and not self.grid.pupils:
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour(Tone.MUTED))
                painter.drawText(self.viewport().rect(), _Align.AlignCenter, self.tr("No pupil fits the filter."))

    def _follow(self) -> None:
        self.viewport().update()
        self.moved.emit()

    def _start_over(self) -> None:
        width_of, header = self.fontMetrics().horizontalAdvance, self.horizontalHeader()
        header.blockSignals(True)
        header.setSortIndicator(*self.grid.order)
        header.blockSignals(False)
        self._longest_name = ""
        self.fit_names()
        self.setColumnWidth(SCORE, max(width_of(self.tr("Average")), width_of("99.9") + _ICON) + 4 * _PADDING)
        for section, column in enumerate(self.grid.columns, FIRST):
            least = width_of("MLE" if column.point is not None else "99.99") + _ICON + 2 * _PADDING - 2
            self.setColumnWidth(section, max(least, min(width_of(column.heading) + 4 * _PADDING, _WIDEST_HEADING)))
        self.setColumnWidth(self.grid.columnCount() - 1, _NARROWEST_NOTE)


class _CellPainter(QStyledItemDelegate):
    def __init__(self, view: GridView) -> None:
        super().__init__(view)
        self._view = view
        self.prepare()

    def prepare(self) -> None:
        """Looks the theme's colours up once for all cells."""
        self._inks: dict[Tone | None, QColor] = {tone: theme.colour(tone) for tone in Tone}
        self._inks[None] = QGuiApplication.palette().color(QPalette.ColorRole.Text)
        self._washes = {tone: theme.wash(tone, 0.14) for tone in Tone}
        self._line = theme.wash(Tone.MUTED, 0.12)
        self._icons: dict[tuple[str, Tone | None], QIcon] = {}
        current = self._view.currentIndex()
        self._current = current.row(), current.column()
        self._bold = QFont(self._view.font())
        self._bold.setWeight(QFont.Weight.DemiBold)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        view, row, section = self._view, index.row(), index.column()
        area: QRect = option.rect  # type: ignore[attr-defined]  # PySide's stubs lack it.
        grid = view.grid
        painter.save()
        if row == self._current[0]:
            painter.fillRect(area, self._washes[Tone.ACCENT])
        painter.fillRect(area.left(), area.bottom(), area.width(), 1, self._line)
        if section >= FIRST and (reason := grid.reason(row)):
            left = view.columnViewportPosition(FIRST)
            painter.setClipRect(area)
            across = QRect(left, area.top(), view.viewport().width() - left, area.height())
            self._write(painter, across, Cell(reason, "warning", Tone.WARNING), _Align.AlignLeft)
        else:
            cell = grid.cell(row, section)
            if cell.tone and cell.icon and grid.is_failure(row, section):
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(self._washes[cell.tone])
                painter.drawRoundedRect(area.adjusted(2, 2, -2, -3), 4, 4)
            if section == SCORE:
                painter.setFont(self._bold)
            # A tick alone says enough, and lets the failures stand out.
            self._write(
                painter,
                area,
                cell._replace(text="") if cell[:2] == ("AC", "accepted") else cell,
                grid.alignment(section),
            )
        if (row, section) == self._current:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(self._inks[Tone.ACCENT], 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(area.adjusted(1, 1, -1, -2), 4, 4)
        painter.restore()

    def _write(self, painter: QPainter, area: QRect, cell: Cell, alignment: Qt.AlignmentFlag) -> None:
        padding = 2 if alignment is _Align.AlignHCenter else _PADDING
        lead = _ICON + (3 if cell.text else 0) if cell.icon else 0
        room, metrics = area.width() - 2 * padding - lead, painter.fontMetrics()
        text = metrics.elidedText(cell.text, Qt.TextElideMode.ElideRight, room)
        spare = room - metrics.horizontalAdvance(text)
        left = area.left() + padding + {_Align.AlignHCenter: spare // 2, _Align.AlignRight: spare}.get(alignment, 0)
        if cell.icon:
            if (key := (cell.icon, cell.tone)) not in self._icons:
                self._icons[key] = icons.line_icon(cell.icon, self._inks[cell.tone])
            self._icons[key].paint(painter, left, area.top() + (area.height() - _ICON) // 2, _ICON, _ICON)
        if text:
            painter.setPen(self._inks[cell.tone])
            painter.drawText(
                QRect(left + lead, area.top(), room + padding, area.height() - 1), _Align.AlignVCenter, text
            )
