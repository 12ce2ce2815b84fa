"""Paints figures, and the rings that single one out."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from scratch_judge_gui.gui.blocks import colours
from scratch_judge_gui.gui.blocks.figure import HAT_RISE, BlockFigure, Fill, Form
from scratch_judge_gui.gui.blocks.outlines import outline
from scratch_judge_gui.gui.blocks.symbols import draw_symbol


def block_font(base: QFont) -> QFont:
    font = QFont(base)
    font.setPixelSize(13)
    font.setWeight(QFont.Weight.Medium)
    # Hinted letters change their width with the zoom, and would outgrow their slots.
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font


def paint_figure(painter: QPainter, whole: BlockFigure, visible: QRectF, *, dimmed: bool = False) -> None:
    to_baseline = QFontMetricsF(painter.font()).capHeight() / 2
    # Hats and notches stick out of their figure's rectangle.
    for figure in whole.with_parts(visible.adjusted(-1, -HAT_RISE, 1, HAT_RISE)):
        if figure.form is Form.WORDS:
            painter.setPen(colours.INK)
            painter.drawText(QPointF(figure.x, figure.y + figure.height / 2 + to_baseline), figure.text)
        elif figure.form is Form.ICON:
            draw_symbol(painter, figure.text, figure.rect)
        else:
            is_swatch = figure.fill is Fill.SWATCH
            painter.setPen(QColor("white") if is_swatch else colours.edge(figure.category, dimmed))
            ground = colours.swatch(figure.text) if is_swatch else colours.ground(figure.category, figure.fill, dimmed)
            painter.setBrush(ground)
            painter.drawPath(outline(figure))


def paint_ring(painter: QPainter, figure: BlockFigure, colour: QColor, width: float) -> None:
    pen = QPen(colour, width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(outline(figure), pen)
