"""The program's icon, and the line icons of `assets/icons` in any colour."""

from functools import cache

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.resources import ASSETS


def application_icon() -> QIcon:
    icon = QIcon()
    drawing = (ASSETS / "icon.svg").read_bytes()
    for size in (16, 24, 32, 48, 64, 128, 256):
        icon.addPixmap(_render(drawing, size))
    return icon


def line_icon(name: str, colour: QColor) -> QIcon:
    return _line_icon(name, colour.name(), theme.wash(Tone.MUTED, 0.65).name())


@cache
def _line_icon(name: str, colour: str, disabled_colour: str) -> QIcon:
    icon = QIcon()
    drawing = (ASSETS / "icons" / f"{name}.svg").read_bytes()
    shades = {QIcon.Mode.Normal: colour, QIcon.Mode.Selected: colour, QIcon.Mode.Disabled: disabled_colour}
    for mode, shade in shades.items():
        for size in (16, 20, 24, 32, 64):
            icon.addPixmap(_render(drawing.replace(b"currentColor", shade.encode()), size), mode)
    return icon


def _render(drawing: bytes, size: int) -> QPixmap:
    pixmap = QPixmap(size, size)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(drawing)).render(painter)
    return pixmap


class IconLabel(QWidget):
    """A line icon that takes its colour as it is painted, and so follows the theme."""

    def __init__(self, name: str, tone: Tone, size: int = 20) -> None:
        super().__init__()
        self._name, self._tone = name, tone
        self.setFixedSize(size, size)

    def set_icon(self, name: str, tone: Tone) -> None:
        self._name, self._tone = name, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            line_icon(self._name, theme.colour(self._tone)).paint(painter, self.rect())
