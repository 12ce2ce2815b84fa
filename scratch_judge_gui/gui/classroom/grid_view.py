"""The grid of a class. The names stay in view while the rest scrolls sideways."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPoint, QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFont, QGuiApplication, QPainter, QPaintEvent, QPen, QPixmap, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from scratch_judge_gui.gui.classroom.grid_model import FIRST, NAME, SCORE, GridCell, GridModel
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.widgets import icons, theme
from scratch_judge_gui.gui.widgets.rows import Index, OpeningTable
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr

_ICON = 16
_PADDING = 9
_MOST_KEPT = 600
_WIDEST_NAME = 230
_WIDEST_HEADING = 170
_MOST_HEADING_LINES = 3
_NARROWEST_NOTE = 60
_Align = Qt.AlignmentFlag


class Face(NamedTuple):
    """All that a cell's picture depends on."""

    cell: GridCell
    width: int
    alignment: Qt.AlignmentFlag
    is_bold: bool = False
    is_failure: bool = False
    in_current_row: bool = False


class CellPictures:
    """Most cells are alike, so each is drawn once, and a live grid stays quick."""

    def __init__(self, view: QWidget) -> None:
        self._view = view
        self._kept: dict[Face, QPixmap] = {}
        self._look: object = None
        self._height = 0

    def prepare(self, height: int) -> None:
        """Before each painting, since the theme, the font or the screen may have changed."""
        look = QGuiApplication.palette().cacheKey(), self._view.font().key(), self._view.devicePixelRatioF(), height
        if look != self._look or len(self._kept) > _MOST_KEPT:
            self._kept, self._look, self._height = {}, look, height

    def of(self, face: Face) -> QPixmap:
        if face not in self._kept:
            self._kept[face] = self._draw(face)
        return self._kept[face]

    def _draw(self, face: Face) -> QPixmap:
        area, ratio = QRect(0, 0, face.width, self._height), self._view.devicePixelRatioF()
        picture = QPixmap(area.size() * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(theme.wash(Tone.ACCENT, 0.14 if face.in_current_row else 0))
        with QPainter(picture) as painter:
            painter.fillRect(0, area.bottom(), area.width(), 1, theme.wash(Tone.MUTED, 0.12))
            if face.is_failure and face.cell.tone:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(theme.wash(face.cell.tone, 0.14))
                painter.drawRoundedRect(area.adjusted(2, 2, -2, -3), 4, 4)
            font = self._view.font()
            if face.is_bold:
                font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            _write(painter, area, face.cell, face.alignment)
        return picture


def _draw_ring(painter: QPainter, area: QRect) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colour(Tone.ACCENT), 2))
    painter.drawRoundedRect(area.adjusted(1, 1, -1, -2), 4, 4)


def _write(painter: QPainter, area: QRect, cell: GridCell, alignment: Qt.AlignmentFlag) -> None:
    words = "" if cell.is_icon_enough else cell.text
    ink = theme.colour(cell.tone) if cell.tone else QGuiApplication.palette().text().color()
    padding = 2 if alignment is _Align.AlignHCenter else _PADDING
    lead = _ICON + (3 if words else 0) if cell.icon else 0
    room, metrics = area.width() - 2 * padding - lead, painter.fontMetrics()
    if cell.brief and metrics.horizontalAdvance(words) > room:
        words = cell.brief
    text = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room)
    spare = room - metrics.horizontalAdvance(text)
    left = padding + {_Align.AlignHCenter: spare // 2, _Align.AlignRight: spare}.get(alignment, 0)
    if cell.icon:
        icons.line_icon(cell.icon, ink).paint(painter, left, (area.height() - _ICON) // 2, _ICON, _ICON)
    painter.setPen(ink)
    painter.drawText(QRect(left + lead, 0, room + padding, area.height() - 1), _Align.AlignVCenter, text)


class GridView(OpeningTable):
    moved = Signal()

    def __init__(self, grid: GridModel) -> None:
        super().__init__(tr("Marks"), grid, row_padding=7)
        self.grid = grid
        self._pictures = CellPictures(self)
        self._longest_name = ""
        self._fitted_to = 0
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        header.setTextElideMode(Qt.TextElideMode.ElideNone)
        header.setSortIndicator(*grid.order)
        self.setSortingEnabled(True)
        self._name_heading = QHeaderView(Qt.Orientation.Horizontal, header)
        self._name_heading.setModel(grid)
        self._name_heading.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self._name_heading.setSectionsClickable(True)
        self._name_heading.hide()
        self._name_heading.sectionClicked.connect(lambda: self.sort_by(NAME))
        header.sectionResized.connect(self._pin_name_heading)
        self.selectionModel().currentChanged.connect(self._follow)
        grid.modelReset.connect(self._start_over)

    @property
    def place(self) -> CellAddress | None:
        return self.grid.place(self.currentIndex())

    def go_to(self, place: CellAddress) -> None:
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
        longest = max(self.grid.names.values(), key=len, default="")
        if longest != self._longest_name:
            self._longest_name = longest
            width = self.fontMetrics().horizontalAdvance(longest[:60]) + 3 * _PADDING
            self.setColumnWidth(NAME, max(110, min(width, _WIDEST_NAME)))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Not cell by cell through a delegate: each call from Qt would wait for marking to let go of Python's lock."""
        grid, area, height = self.grid, event.rect(), self.verticalHeader().defaultSectionSize()
        self._pictures.prepare(height)
        spans = [(self.columnViewportPosition(at), self.columnWidth(at)) for at in range(grid.columnCount())]
        offset, current, right = self.verticalOffset(), self.currentIndex(), self.viewport().width()
        edge = self.columnWidth(NAME)
        shown = [(at, left, width) for at, (left, width) in enumerate(spans) if left < right and left + width > edge]
        rows = range((offset + area.top()) // height, min(len(grid.pupils), (offset + area.bottom()) // height + 1))
        with QPainter(self.viewport()) as painter:
            for row in rows:
                for left, face in self._faces(row, shown, right, row == current.row()):
                    painter.drawPixmap(left, row * height - offset, self._pictures.of(face))
                name = Face(grid.cell(row, NAME), edge, _Align.AlignLeft, in_current_row=row == current.row())
                painter.drawPixmap(0, row * height - offset, self._pictures.of(name))
            if current.isValid():
                is_across = current.column() >= FIRST and grid.reason(current.row())
                ring = self.visualRect(current)
                if is_across:
                    ring.setLeft(spans[FIRST][0])
                    ring.setRight(right - 1)
                if current.column() == NAME:
                    ring.moveLeft(0)
                else:
                    ring.setLeft(max(edge, ring.left()))
                if ring.isValid():
                    _draw_ring(painter, ring)
            if grid.snapshot.pupils and not grid.pupils:
                painter.setPen(theme.colour(Tone.MUTED))
                painter.drawText(self.viewport().rect(), _Align.AlignCenter, tr("No pupil fits the filter."))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.width() != self._fitted_to:
            self._fit_columns()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dx:  # The names and a reason stay in view.
            self.viewport().update()
            self._pin_name_heading()

    def indexAt(self, at: QPoint) -> QModelIndex:
        index = super().indexAt(at)
        return index.siblingAtColumn(NAME) if at.x() < self.columnWidth(NAME) else index

    def scrollTo(self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        super().scrollTo(index, hint)
        covered = self.columnWidth(NAME) - self.columnViewportPosition(index.column())
        if index.column() > NAME and covered > 0:
            self.horizontalScrollBar().setValue(self.horizontalOffset() - covered)

    def _pin_name_heading(self) -> None:
        width = self.columnWidth(NAME)
        self._name_heading.setGeometry(0, 0, width, self.horizontalHeader().height())
        self._name_heading.resizeSection(NAME, width)
        self._name_heading.setVisible(self.horizontalOffset() > 0)

    def _faces(
        self, row: int, columns: list[tuple[int, int, int]], right: int, is_current: bool
    ) -> Iterator[tuple[int, Face]]:
        grid, reason = self.grid, self.grid.reason(row)
        for at, left, width in columns:
            if reason and at >= FIRST:
                start, cell = max(self.columnWidth(NAME), left), GridCell(reason, "warning", Tone.WARNING)
                yield start, Face(cell, right - start, _Align.AlignLeft, in_current_row=is_current)
                return
            yield (
                left,
                Face(grid.cell(row, at), width, grid.alignment(at), at == SCORE, grid.is_failure(row, at), is_current),
            )

    def _follow(self) -> None:
        self.viewport().update()
        self.moved.emit()

    def _start_over(self) -> None:
        header = self.horizontalHeader()
        with QSignalBlocker(header):
            header.setSortIndicator(*self.grid.order)
        self._longest_name = ""
        self.fit_names()
        self._fit_columns()

    def _fit_columns(self) -> None:
        """Headings are wrapped into as few lines as let all columns be seen at once."""
        grid, metrics, self._fitted_to = self.grid, self.fontMetrics(), self.width()
        share = metrics.horizontalAdvance(tr("{earned} of {worth}", earned="88.8", worth="88"))
        pending, excused, late = map(
            metrics.horizontalAdvance, (tr("pending"), tr("excused"), tr("{score} late", score="88.88"))
        )
        score = max(metrics.horizontalAdvance(tr("Average")), max(share, pending, excused) + _ICON)
        self.setColumnWidth(SCORE, score + 2 * _PADDING + 4)
        room = self.width() - self.columnWidth(NAME) - self.columnWidth(SCORE) - _NARROWEST_NOTE - 2 * _PADDING
        cell = metrics.horizontalAdvance("MLE") + _ICON + 2 * _PADDING - 2
        if grid.problem is None:
            cell = max(share + _ICON, max(pending, excused, late) + _PADDING)
        cells = [max(cell, pending + _PADDING) if column.is_by_eye else cell for column in grid.columns]
        cells += [cell] * len(grid.sums)
        headings = [column.heading for column in grid.columns] + [column.heading for column in grid.sums]
        for lines in range(1, _MOST_HEADING_LINES + 1):
            widths = [self._heading_width(each, least, lines) for each, least in zip(headings, cells, strict=True)]
            if sum(widths) <= room and all(width < _WIDEST_HEADING for width in widths):
                break
        for section, width in enumerate(widths, FIRST):
            self.setColumnWidth(section, width)
        self.setColumnWidth(grid.columnCount() - 1, self._heading_width(tr("Note"), _NARROWEST_NOTE, 1))
        heights = (self._wrapped(each, width).height() for each, width in zip(headings, widths, strict=True))
        height = min(max(heights, default=metrics.height()), _MOST_HEADING_LINES * metrics.lineSpacing())
        self.horizontalHeader().setFixedHeight(height + 12)
        self.updateGeometries()

    def _heading_width(self, heading: str, least: int, lines: int) -> int:
        for width in range(least, _WIDEST_HEADING, 4):
            area = self._wrapped(heading, width)
            if area.width() <= width - 2 * _PADDING - 4 and area.height() < (lines + 0.5) * self.fontMetrics().height():
                return width
        return _WIDEST_HEADING

    def _wrapped(self, heading: str, width: int) -> QRect:
        room = QRect(0, 0, width - 2 * _PADDING - 4, 1000)
        return self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, heading)
