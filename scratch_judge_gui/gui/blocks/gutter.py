"""The strip beside the scripts: how often each block ran, its breakpoint, and the arrow at the current one."""

from dataclasses import dataclass

from PySide6.QtCore import QLocale, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen

from scratch_judge_gui.gui.blocks.outlines import polygon
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.theme import Tone

MARKS_WIDTH = 42
COUNT_PADDING = 6

_STOP_SIGN = polygon((-3, -7), (3, -7), (7, -3), (7, 3), (3, 7), (-3, 7), (-7, 3), (-7, -3))
_ARROW = polygon((-8, -3.5), (0, -3.5), (0, -8), (8, 0), (0, 8), (0, 3.5), (-8, 3.5))
_WARNING_ARROW = polygon((-8, -8), (2, -8), (9, 0), (2, 8), (-8, 8))


@dataclass(frozen=True, slots=True)
class Marks:
    """What to show beside one row."""

    count: int | None
    has_breakpoint: bool
    is_caller: bool
    is_current: bool
    failed: bool


class Gutter:
    def __init__(self, metrics: QFontMetrics, highest_count: int | None) -> None:
        self._highest_count = highest_count or 1
        self._counts_width = 0
        if highest_count is not None:
            self._counts_width = metrics.horizontalAdvance(_count_text(highest_count)) + 2 * COUNT_PADDING
        self.width = self._counts_width + MARKS_WIDTH

    def paint_ground(self, painter: QPainter, height: int) -> None:
        painter.fillRect(0, 0, self.width, height, theme.wash(Tone.MUTED, 0.1))
        painter.fillRect(self.width - 1, 0, 1, height, theme.wash(Tone.MUTED, 0.3))

    def paint_marks(self, painter: QPainter, y: float, marks: Marks, text: QColor, surface: QColor) -> None:
        painter.save()
        painter.translate(0, round(y))
        if marks.count:
            self._paint_count(painter, marks.count, text)
        painter.translate(self._counts_width + 11, 0)
        if marks.has_breakpoint:
            painter.fillPath(_STOP_SIGN, theme.colour(Tone.BAD))
        painter.translate(19, 0)
        if marks.is_current and marks.failed:
            painter.fillPath(_WARNING_ARROW, theme.colour(Tone.BAD))
            painter.fillRect(QRectF(-3, -5, 2, 6), surface)
            painter.fillRect(QRectF(-3, 3, 2, 2), surface)
        elif marks.is_current:
            painter.fillPath(_ARROW, theme.colour(Tone.ACCENT))
        elif marks.is_caller:
            painter.strokePath(_ARROW, QPen(theme.colour(Tone.ACCENT), 1.3))
        painter.restore()

    def _paint_count(self, painter: QPainter, count: int, text: QColor) -> None:
        # The bar lets the eye find the busiest loop without reading numbers.
        bar = (self._counts_width - 2) * count / self._highest_count
        painter.fillRect(QRectF(self._counts_width - bar, -9, bar, 18), theme.wash(Tone.WARNING, 0.32))
        painter.setPen(text)
        painter.drawText(
            QRectF(0, -20, self._counts_width - COUNT_PADDING, 40),
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter,
            _count_text(count),
        )


def _count_text(count: int) -> str:
    return f"{count:,}×".replace(",", QLocale().groupSeparator())
