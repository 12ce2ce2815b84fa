"""The colours of blocks. A pupil knows a category by its colour, so they are the same in every theme."""

from functools import cache

from PySide6.QtGui import QColor

from scratch_judge_gui.gui.blocks.figure import Fill
from scratch_judge_gui.project.labels import Category

# The editor's usual white letters are too faint on these grounds: less than 2 to 1 on yellow.
INK = QColor("#14161f")
GLOW = QColor("#ffe924")
FAILURE_GLOW = QColor("#f0283c")

_HUES = {
    Category.MOTION: "#5ea2ff",
    Category.LOOKS: "#ab82ff",
    Category.SOUND: "#d678d6",
    Category.EVENTS: "#ffc414",
    Category.CONTROL: "#ffab19",
    Category.SENSING: "#66b8d9",
    Category.OPERATORS: "#62c462",
    Category.VARIABLES: "#ff9429",
    Category.LISTS: "#ff7a38",
    Category.CUSTOM: "#ff7a90",
    Category.EXTENSION: "#1fc496",
    Category.UNKNOWN: "#b9bcc4",
}


@cache
def ground(category: Category, fill: Fill, dimmed: bool) -> QColor:
    hue = _hue(category, dimmed)
    if fill is Fill.TYPED:
        return QColor("white")
    if fill is Fill.HOLE:
        return hue.darker(130)
    if fill is Fill.MENU:
        return QColor(*(channel + (255 - channel) * 3 // 10 for channel in (hue.red(), hue.green(), hue.blue())))
    return hue


@cache
def edge(category: Category, dimmed: bool) -> QColor:
    return _hue(category, dimmed).darker(135)


def swatch(saved: str) -> QColor:
    """What is no colour acts as black."""
    colour = QColor(saved)
    return colour if saved.startswith("#") and colour.isValid() else QColor("black")


def _hue(category: Category, dimmed: bool) -> QColor:
    """Dimming drains the colour and leaves the letters, so that a loose stack can still be read."""
    hue = QColor(_HUES[category])
    return QColor.fromHsvF(hue.hsvHueF(), hue.hsvSaturationF() * 0.35, 0.8) if dimmed else hue
