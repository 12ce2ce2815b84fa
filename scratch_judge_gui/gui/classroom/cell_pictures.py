"""The grid's cells as pictures. Most are alike, so each is drawn once, and a live grid stays quick."""

from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QGuiApplication, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.classroom.grid_model import GridCell
from scratch_judge_gui.gui.widgets import icons, theme
from scratch_judge_gui.gui.widgets.theme import Tone

ICON = 16
PADDING = 9
_MOST_KEPT = 600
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


def draw_ring(painter: QPainter, area: QRect) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(theme.colour(Tone.ACCENT), 2))
    painter.drawRoundedRect(area.adjusted(1, 1, -1, -2), 4, 4)


def _write(painter: QPainter, area: QRect, cell: GridCell, alignment: Qt.AlignmentFlag) -> None:
    # A tick alone says enough, and lets the failures stand out.
    words = "" if (cell.text, cell.icon) == ("AC", "accepted") else cell.text
    ink = theme.colour(cell.tone) if cell.tone else QGuiApplication.palette().text().color()
    padding = 2 if alignment is _Align.AlignHCenter else PADDING
    lead = ICON + (3 if words else 0) if cell.icon else 0
    room, metrics = area.width() - 2 * padding - lead, painter.fontMetrics()
    text = metrics.elidedText(words, Qt.TextElideMode.ElideRight, room)
    spare = room - metrics.horizontalAdvance(text)
    left = padding + {_Align.AlignHCenter: spare // 2, _Align.AlignRight: spare}.get(alignment, 0)
    if cell.icon:
        icons.line_icon(cell.icon, ink).paint(painter, left, (area.height() - ICON) // 2, ICON, ICON)
    painter.setPen(ink)
    painter.drawText(QRect(left + lead, 0, room + padding, area.height() - 1), _Align.AlignVCenter, text)
