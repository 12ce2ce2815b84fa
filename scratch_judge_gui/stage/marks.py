"""What the pen does, as plain data."""

from typing import NamedTuple, TypeAlias

from scratch_judge_gui.engine.colours import Rgb
from scratch_judge_gui.engine.scene import Look


class Line(NamedTuple):
    """A dot, if both ends are the same. `opacity` runs from 0 to 1."""

    x0: float
    y0: float
    x1: float
    y1: float
    width: float
    rgb: Rgb
    opacity: float


class Stamp(NamedTuple):
    look: Look


class Clear(NamedTuple):
    """Erases every mark."""


Mark: TypeAlias = Line | Stamp | Clear
