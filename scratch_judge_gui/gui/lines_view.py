"""The table that shows a LinesModel, and paints the wrong line."""

from typing import Any

from PySide6.QtCore import QPointF, Qt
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

from scratch_judge_gui.gui import theme
from scratch_judge_gui.gui.difference import MarkedLine
from scratch_judge_gui.gui.lines_model import Index, LinesModel
from scratch_judge_gui.gui.theme import Tone

_TEXT_INSET = 9  # where the style sheet puts the other rows' text

_StyleOption = Any  # a QStyleOptionViewItem, whose fields PySide's stubs leave out


class LinesView(QTableView):
    def __init__(self, accessible_name: str) -> None:
        super().__init__()
        self.lines = LinesModel(self)
        self.setModel(self.lines)
        self.setItemDelegate(_LineDelegate(self))
        self.setAccessibleName(accessible_name)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
        self.lines.modelReset.connect(self._show_wrong_row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
        elif (line := self.lines.line(self.currentIndex())) is not None:
            # The line itself: what is shown may be cut short or have its blanks spelled out.
            QGuiApplication.clipboard().setText(line)

    def _show_wrong_row(self) -> None:
        # A fixed width spares Qt from measuring a thousand row numbers.
        self.verticalHeader().setFixedWidth(self.fontMetrics().horizontalAdvance(f"✕ {self.lines.rowCount()}") + 28)
        self.updateGeometries()
        self.scrollToTop()
        if self.lines.wrong_row is not None:
            self.scrollTo(self.lines.index(self.lines.wrong_row, 0), QTableView.ScrollHint.PositionAtCenter)


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: LinesView) -> None:
        super().__init__(view)
        self._lines = view.lines
        self._font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        self._font.setFamilies(["Consolas", "Menlo", "DejaVu Sans Mono", self._font.family()])
        self._font.setPointSizeF(view.font().pointSizeF())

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
