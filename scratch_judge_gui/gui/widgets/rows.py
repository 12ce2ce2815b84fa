"""Tables that ask for each cell as it is painted, so that their length costs nothing."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableView

from scratch_judge_gui.gui.widgets import icons, plain_text, theme
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import joined

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
MAX_SHOWN = 400  # characters of a line: laying out more would be slow, and they would not fit
_ROW_PADDING = 5


class ResizingModel(QAbstractTableModel):
    def __init__(self, count: int, parent: QObject) -> None:
        super().__init__(parent)
        self._count = count

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else self._count

    def _resize(self, count: int) -> None:
        """Not a reset, which would lose the selection and the place."""
        if count > self._count:
            self.beginInsertRows(QModelIndex(), self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(QModelIndex(), count, self._count - 1)
            self._count = count
            self.endRemoveRows()


class RowCell(NamedTuple):
    """A `tone` colours the ground and makes the text bold. `meaning` says in words what it and the icon tell."""

    text: str = ""
    tone: Tone | None = None
    icon: str = ""
    meaning: str = ""
    muted: bool = False
    icon_tone: Tone | None = None


class RowsModel(ResizingModel):
    def __init__(self, titles: Sequence[str], cell: Callable[[int, int], RowCell], parent: QObject) -> None:
        super().__init__(0, parent)
        self.titles, self._cell = list(titles), cell
        self._cells: dict[tuple[int, int], RowCell] = {}

    def cell(self, index: Index) -> RowCell:
        place = index.row(), index.column()
        if place not in self._cells:
            if len(self._cells) > 1000:
                self._cells.clear()
            self._cells[place] = self._cell(*place)
        return self._cells[place]

    def refresh(self, count: int) -> None:
        self._cells.clear()
        self._resize(count)

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self.titles)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.DisplayRole:
            return plain_text.visible(plain_text.shorten(self.cell(index).text, MAX_SHOWN))
        if role == Role.ToolTipRole:
            cell = self.cell(index)
            return plain_text.tooltip(joined((cell.meaning, cell.text), "\n"))
        return self.cell(index).meaning if role == Role.AccessibleDescriptionRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        return self.titles[section] if role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal else None


class PlainTable(QTableView):
    """A table to read: no grid, no sorting, rows of one line, and Tab leaves it."""

    def __init__(self, name: str, row_padding: int) -> None:
        super().__init__(showGrid=False, wordWrap=False, cornerButtonEnabled=False)
        self.setAccessibleName(name)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + row_padding)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
            header.setHighlightSections(False)


class OpeningTable(PlainTable):
    """A table whose selection is opened by Enter or a double click."""

    opened = Signal()

    def __init__(self, name: str, model: QAbstractTableModel, row_padding: int) -> None:
        super().__init__(name, row_padding)
        self.setModel(model)
        self.verticalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.doubleClicked.connect(self.opened)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)


class Rows(PlainTable):
    """Shows what `cell` gives, which may be asked for a row that has just gone. `numbered` narrows the first column.

    `wraps` gives a long text more lines. All rows are then measured, so it is only for short tables.
    """

    entered_row = Signal(int)  # by Enter
    scrolled = Signal()

    def __init__(
        self,
        name: str,
        titles: Sequence[str],
        cell: Callable[[int, int], RowCell],
        *,
        numbered: bool = False,
        wraps: bool = False,
    ) -> None:
        super().__init__(name, row_padding=_ROW_PADDING)
        self.rows = RowsModel(titles, cell, self)
        self.when_empty = ""
        self._numbered = numbered
        self.setModel(self.rows)
        self.setItemDelegate(_CellDelegate(self))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        if numbered:
            header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.verticalScrollBar().valueChanged.connect(self.scrolled)
        if wraps:
            self.setWordWrap(True)
            self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
            # Queued, since the header tells of a new width before it has it.
            header.sectionResized.connect(self.resizeRowsToContents, Qt.ConnectionType.QueuedConnection)

    @property
    def rows_in_view(self) -> range:
        first = max(0, self.rowAt(0))
        return range(first, first + self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 56)

    def refresh(self, count: int) -> None:
        self.rows.refresh(count)
        if self._numbered:
            self.setColumnWidth(0, self.fontMetrics().horizontalAdvance("0" * len(str(count))) + 36)
        if self.wordWrap():
            self.resizeRowsToContents()
        self.viewport().update()

    def set_title(self, column: int, title: str) -> None:
        if title != self.rows.titles[column]:
            self.rows.titles[column] = title
            self.rows.headerDataChanged.emit(Qt.Orientation.Horizontal, column, column)

    def select(self, row: int, count: int = 1) -> None:
        """Unlike `selectRow`, it takes no notice of Ctrl or Shift being down. Row -1 is none."""
        first, last = self.rows.index(row, 0), self.rows.index(row + count - 1, self.rows.columnCount() - 1)
        self.selectionModel().setCurrentIndex(first, QItemSelectionModel.SelectionFlag.NoUpdate)
        self.selectionModel().select(QItemSelection(first, last), QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def reveal(self, row: int) -> None:
        self.updateGeometries()
        self.scrollTo(self.rows.index(row, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.entered_row.emit(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """It would read every row."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrolled.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows.rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(theme.colour(Tone.MUTED))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(8, 0, -8, 0), flags, self.when_empty)


class _CellDelegate(QStyledItemDelegate):
    """Paints by itself: Qt's own asks Python for seven roles of each cell, too slow at thirty pictures a second."""

    def __init__(self, table: Rows) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        table, area = self._table, option.rect
        cell, font = table.rows.cell(index), table.font()
        painter.save()
        if cell.tone:
            painter.fillRect(area, theme.wash(cell.tone, 0.16))
            font.setWeight(QFont.Weight.Bold)
        if table.selectionModel().isSelected(index):
            if not cell.tone:
                painter.fillRect(area, theme.wash(Tone.ACCENT, 0.17))
            if index.column() == 0:
                painter.fillRect(area.left(), area.top(), 3, area.height(), theme.colour(Tone.ACCENT))
        if cell.icon:
            icon = icons.line_icon(cell.icon, theme.colour(cell.icon_tone or cell.tone or Tone.MUTED))
            icon.paint(painter, area.left() + 7, area.center().y() - 6, 14, 14)
        area = self._room_for_text(area, index)
        painter.setFont(font)
        painter.setPen(theme.colour(Tone.MUTED) if cell.muted else table.palette().text().color())
        if table.wordWrap():
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextWordWrap, table.rows.data(index))
        else:
            text = painter.fontMetrics().elidedText(table.rows.data(index), Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()

    def sizeHint(self, option: Any, index: Index) -> QSize:
        table = self._table
        if not table.wordWrap():
            return super().sizeHint(option, index)
        area = self._room_for_text(QRect(0, 0, table.columnWidth(index.column()), 0), index)
        needed = table.fontMetrics().boundingRect(area, Qt.TextFlag.TextWordWrap, table.rows.data(index))
        return QSize(area.width(), max(needed.height(), table.fontMetrics().height()) + _ROW_PADDING)

    def _room_for_text(self, area: QRect, index: Index) -> QRect:
        rows = self._table.rows
        is_indented = rows.cell(index).icon or (index.column() == 0 and not rows.titles[0])
        return area.adjusted(25 if is_indented else 9, 0, -3, 0)
