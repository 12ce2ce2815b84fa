"""Paints figures with their symbols, and the rings that single one out."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from scratch_judge_gui.gui.blocks import colours
from scratch_judge_gui.gui.blocks.colours import INK
from scratch_judge_gui.gui.blocks.figure import HAT_RISE, BlockFigure, Fill, Form
from scratch_judge_gui.gui.blocks.outlines import outline, polygon

SIDE = 18


def draw_symbol(painter: QPainter, name: str, area: QRectF) -> None:
    """The small pictures on blocks are each drawn in a square of 18."""
    painter.save()
    painter.translate(area.topLeft())
    painter.scale(area.width() / SIDE, area.height() / SIDE)
    _DRAWINGS[name](painter)
    painter.restore()


def _line(colour: QColor, width: float) -> QPen:
    return QPen(colour, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _flag(painter: QPainter) -> None:
    cloth = QPainterPath()
    cloth.moveTo(2, 2.5)
    cloth.cubicTo(7, -1, 11, 6, 17, 2)
    cloth.lineTo(17, 11.5)
    cloth.cubicTo(11, 15.5, 7, 8.5, 2, 12)
    cloth.closeSubpath()
    painter.setPen(_line(QColor("#1e6b2a"), 1.2))
    painter.setBrush(QColor("#45c552"))
    painter.drawPath(cloth)
    painter.setPen(_line(QColor("#1e6b2a"), 1.8))
    painter.drawLine(2, 1, 2, 17)


def _turn_right(painter: QPainter) -> None:
    arc, circle = QPainterPath(), QRectF(2, 4, 12, 12)
    arc.arcMoveTo(circle, 280)
    arc.arcTo(circle, 280, -235)
    painter.strokePath(arc, _line(INK, 2.2))
    painter.fillPath(polygon((16.5, 2.5), (16.5, 10), (9, 9.5)), INK)


def _turn_left(painter: QPainter) -> None:
    painter.translate(SIDE, 0)
    painter.scale(-1, 1)
    _turn_right(painter)


def _loop(painter: QPainter) -> None:
    bend = QPainterPath()
    bend.moveTo(3, 13)
    bend.quadTo(12, 15, 12, 7)
    painter.strokePath(bend, _line(INK, 2))
    painter.fillPath(polygon((12, 2.5), (16, 8), (8, 8)), INK)


def _menu(painter: QPainter) -> None:
    painter.fillPath(polygon((0, 4), (18, 4), (9, 16)), INK)


def _pen(painter: QPainter) -> None:
    painter.setPen(_line(INK, 1.2))
    painter.setBrush(QColor("white"))
    painter.drawPath(polygon((2, 16), (3, 11), (13, 1), (17, 5), (7, 15)))
    painter.drawLine(3, 11, 7, 15)


def _note(painter: QPainter) -> None:
    painter.setPen(_line(INK, 1.4))
    painter.setBrush(INK)
    painter.drawEllipse(QRectF(4, 12, 5, 4))
    painter.drawLine(9, 14, 9, 2)
    painter.drawPath(polygon((9, 2), (14, 5), (14, 7), (9, 4)))


_DRAWINGS = {
    "flag": _flag,
    "right": _turn_right,
    "left": _turn_left,
    "loop": _loop,
    "menu": _menu,
    "pen": _pen,
    "note": _note,
}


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
