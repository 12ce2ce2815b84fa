"""Numbered lines of text in one or more columns, with the wrong line painted."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QPointF, QRect, QSize, Qt
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QTextCharFormat,
    QTextLayout,
)
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableView

from scratch_judge_gui.gui.results import difference
from scratch_judge_gui.gui.results.difference import MarkedLine
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.rows import MAX_SHOWN, Index, PlainTable, ResizingModel, Role
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr


@dataclass(frozen=True)
class LinesColumn:
    title: str
    lines: Sequence[str] = ()
    note: str = ""  # stands in the row after the last line

    def line(self, row: int) -> str | None:
        return self.lines[row] if row < len(self.lines) else None


class LinesModel(ResizingModel):
    """With a wrong row, the columns are the expected and the actual output."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(0, parent)
        self._columns: Sequence[LinesColumn] = ()
        self._marks: dict[int, MarkedLine] = {}
        self.wrong_row: int | None = None

    def show(self, columns: Sequence[LinesColumn], wrong_row: int | None = None) -> None:
        self.beginResetModel()
        self._columns, self.wrong_row, self._marks = columns, wrong_row, {}
        self._count = max(len(column.lines) + bool(column.note) for column in columns)
        if wrong_row is not None:
            self._count = max(self._count, wrong_row + 1)
            self._marks = _marks(columns[0], columns[1], wrong_row)
        self.endResetModel()

    def line(self, index: Index) -> str | None:
        return self._columns[index.column()].line(index.row()) if index.isValid() else None

    def marked_line(self, index: Index) -> MarkedLine | None:
        return self._marks.get(index.column()) if index.row() == self.wrong_row else None

    def columnCount(self, parent: Index | None = None) -> int:
        return 0 if parent and parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        line = self.line(index)
        if role == Role.DisplayRole:
            if marked := self.marked_line(index):
                return "".join(marked)
            return plain_text.visible(plain_text.shorten(line, MAX_SHOWN)) if line else self._stand_in(index)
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
            return tr("(empty line)")
        if row == self.wrong_row:
            return column.note or tr("(no line)")
        return column.note if row == len(column.lines) else ""


def _marks(expected: LinesColumn, actual: LinesColumn, row: int) -> dict[int, MarkedLine]:
    wanted, got = expected.line(row), actual.line(row)
    if not wanted or not got:
        return {}
    cut_before_the_difference = actual.note and row == len(actual.lines) - 1 and wanted.startswith(got)
    return {} if cut_before_the_difference else {0: difference.mark(wanted, got), 1: difference.mark(got, wanted)}


_MOST_WRAPPED = 5  # lines: more would leave no room to wrap them
_TEXT_INSET = 9  # where the style sheet puts the other rows' text

_StyleOption = Any  # a QStyleOptionViewItem, whose fields PySide's stubs leave out


class LinesView(PlainTable):
    def __init__(self, accessible_name: str) -> None:
        super().__init__(accessible_name, row_padding=6)
        self.lines = LinesModel(self)
        self.setModel(self.lines)
        self._delegate = _LineDelegate(self)
        self.setItemDelegate(self._delegate)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.lines.modelReset.connect(self._show_wrong_row)
        # Queued, since the header tells of a new width before it has it.
        self.horizontalHeader().sectionResized.connect(self._wrap_if_few, Qt.ConnectionType.QueuedConnection)

    def minimumSizeHint(self) -> QSize:
        """Room for the headings, in whatever language."""
        headings = self.horizontalHeader()
        widest = max(map(headings.sectionSizeHint, range(headings.count())), default=0)
        beside = self.verticalHeader().width() + self.verticalScrollBar().sizeHint().width()
        return QSize(widest * headings.count() + beside, super().minimumSizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
        elif (line := self.lines.line(self.currentIndex())) is not None:
            # The line itself: what is shown may be cut short or have its blanks spelled out.
            QGuiApplication.clipboard().setText(line)

    def _show_wrong_row(self) -> None:
        # A fixed width spares Qt from measuring a thousand row numbers.
        self.verticalHeader().setFixedWidth(self.fontMetrics().horizontalAdvance(f"✕ {self.lines.rowCount()}") + 28)
        self._wrap_if_few()
        self.updateGeometries()
        self.updateGeometry()
        self.scrollToTop()
        if self.lines.wrong_row is not None:
            self.scrollTo(self.lines.index(self.lines.wrong_row, 0), QTableView.ScrollHint.PositionAtCenter)

    def _wrap_if_few(self) -> None:
        lines, one_line = self.lines, self.verticalHeader().defaultSectionSize()
        self.setWordWrap(lines.rowCount() <= _MOST_WRAPPED)
        for row in range(lines.rowCount() if self.wordWrap() else 0):
            cells = (lines.index(row, column) for column in range(lines.columnCount()))
            more = (self._delegate.height_of_wrapping(cell, self.columnWidth(cell.column())) for cell in cells)
            self.setRowHeight(row, one_line + max(more))


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: LinesView) -> None:
        super().__init__(view)
        self._lines = view.lines
        self._font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        self._font.setFamilies(["Consolas", "Menlo", "DejaVu Sans Mono", self._font.family()])
        self._font.setPointSizeF(view.font().pointSizeF())

    def height_of_wrapping(self, index: Index, width: int) -> int:
        """What the cell's lines after the first need. Qt's own hint leaves out the style sheet's padding."""
        if self._lines.marked_line(index) or not self._lines.line(index):
            return 0
        metrics, room = QFontMetrics(self._font), QRect(0, 0, width - 2 * _TEXT_INSET, 0)
        return max(0, metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, index.data()).height() - metrics.height())

    def initStyleOption(self, option: _StyleOption, index: Index) -> None:
        super().initStyleOption(option, index)
        if self._lines.marked_line(index):
            option.text = ""
        elif self._lines.line(index):
            option.font = self._font
        else:
            font = QFont(option.font)
            font.setItalic(True)
            option.font = font

    def paint(self, painter: QPainter, option: _StyleOption, index: Index) -> None:
        tone = Tone.BAD if index.column() else Tone.GOOD
        if index.row() == self._lines.wrong_row:
            painter.fillRect(option.rect, theme.wash(tone))
        super().paint(painter, option, index)
        if marked := self._lines.marked_line(index):
            self._paint_marked(painter, option, marked, tone)

    def _paint_marked(self, painter: QPainter, option: _StyleOption, marked: MarkedLine, tone: Tone) -> None:
        area = option.rect.adjusted(_TEXT_INSET, 0, -_TEXT_INSET, 0)
        # However long the line is, the difference starts within view.
        metrics = QFontMetrics(self._font)
        before = metrics.elidedText(marked.before, Qt.TextElideMode.ElideLeft, area.width() * 2 // 3)
        text = metrics.elidedText(before + marked.differing + marked.after, Qt.TextElideMode.ElideRight, area.width())
        style = QTextCharFormat()
        style.setBackground(theme.wash(tone, 0.32))
        style.setFontWeight(QFont.Weight.Bold)
        stretch: Any = QTextLayout.FormatRange()
        stretch.start, stretch.length, stretch.format = _qt_length(before), _qt_length(marked.differing), style

        layout = QTextLayout(text, self._font)
        layout.setFormats([stretch])
        layout.beginLayout()
        line = layout.createLine()
        layout.endLayout()

        painter.save()
        painter.setClipRect(area)
        painter.setPen(option.palette.text().color())
        layout.draw(painter, QPointF(area.left(), area.top() + (area.height() - line.height()) / 2))
        painter.restore()


def _qt_length(text: str) -> int:
    """Qt counts UTF-16 units."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
