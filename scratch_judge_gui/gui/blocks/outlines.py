"""The outlines of blocks and slots."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from scratch_judge_gui.gui.blocks.figure import ARM_WIDTH, HAT_RISE, NOTCH_DEPTH, BlockFigure, Form, Mouth

CORNER = 3
DEFINE_CORNER = 15
HAT_WIDTH = 70
NOTCH_LEFT = 8
NOTCH_RIGHT = 35


def outline(figure: BlockFigure) -> QPainterPath:
    path = _outline(figure.form, figure.width, figure.height, figure.mouths, figure.is_cap)
    return path.translated(figure.x, figure.y)


def polygon(*corners: tuple[float, float]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
    path.closeSubpath()
    return path


@lru_cache(maxsize=2048)
def _outline(form: Form, width: float, height: float, mouths: tuple[Mouth, ...], is_cap: bool) -> QPainterPath:
    if form is Form.POINTED:
        tip = min(height, width) / 2
        return polygon(
            (0, height / 2), (tip, 0), (width - tip, 0), (width, height / 2), (width - tip, height), (tip, height)
        )
    path = QPainterPath()
    if form in (Form.ROUND, Form.SQUARE):
        radius = min(height, width) / 2 if form is Form.ROUND else CORNER
        path.addRoundedRect(QRectF(0, 0, width, height), radius, radius)
        return path
    _top(path, form, width)
    for mouth in mouths:
        _mouth(path, mouth, width)
    _turn(path, width, height, (0, 1), (-1, 0))
    if not is_cap:
        _notch(path, NOTCH_RIGHT, NOTCH_LEFT, height)
    _turn(path, 0, height, (-1, 0), (0, -1))
    path.closeSubpath()
    return path


def _top(path: QPainterPath, form: Form, width: float) -> None:
    corner = DEFINE_CORNER if form is Form.DEFINE else CORNER
    if form is Form.HAT:
        path.moveTo(0, 0)
        path.cubicTo(HAT_WIDTH * 0.26, -HAT_RISE * 1.2, HAT_WIDTH * 0.74, -HAT_RISE * 1.2, HAT_WIDTH, 0)
    else:
        path.moveTo(0, corner)
        path.quadTo(0, 0, corner, 0)
    if form is Form.STACK:
        _notch(path, NOTCH_LEFT, NOTCH_RIGHT, 0)
    _turn(path, width, 0, (1, 0), (0, 1), corner)


def _mouth(path: QPainterPath, mouth: Mouth, width: float) -> None:
    _turn(path, width, mouth.top, (0, 1), (-1, 0))
    _notch(path, ARM_WIDTH + NOTCH_RIGHT, ARM_WIDTH + NOTCH_LEFT, mouth.top)
    _turn(path, ARM_WIDTH, mouth.top, (-1, 0), (0, 1))
    _turn(path, ARM_WIDTH, mouth.bottom, (0, 1), (1, 0))
    if not mouth.closed:
        _notch(path, ARM_WIDTH + NOTCH_LEFT, ARM_WIDTH + NOTCH_RIGHT, mouth.bottom)
    _turn(path, width, mouth.bottom, (1, 0), (0, 1))


def _turn(
    path: QPainterPath, x: float, y: float, before: tuple[int, int], after: tuple[int, int], radius: float = CORNER
) -> None:
    """Goes on to the corner at `x`, `y` and round it. `before` and `after` are the directions of travel."""
    path.lineTo(x - before[0] * radius, y - before[1] * radius)
    path.quadTo(x, y, x + after[0] * radius, y + after[1] * radius)


def _notch(path: QPainterPath, start: float, end: float, y: float) -> None:
    slope, low = (end - start) / 3, y + NOTCH_DEPTH
    path.lineTo(start, y)
    path.cubicTo(start + slope / 2, y, start + slope / 2, low, start + slope, low)
    path.lineTo(end - slope, low)
    path.cubicTo(end - slope / 2, low, end - slope / 2, y, end, y)
