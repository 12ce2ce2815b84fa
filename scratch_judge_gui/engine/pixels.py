"""What the engine asks of whatever knows the costumes' shapes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from scratch_judge_gui.engine.colours import Rgb
from scratch_judge_gui.engine.pen import Pen

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

STAGE_WIDTH = 480
STAGE_HEIGHT = 360


class Box(NamedTuple):
    """In stage coordinates: y grows upwards."""

    left: float
    right: float
    bottom: float
    top: float


class Pixels(Protocol):
    """One is made for each machine. It reads the targets' state when asked, and is never told of changes."""

    def costume_size(self, target: Target) -> tuple[float, float]:
        """The current costume's width and height at size 100."""

    def fence(self, target: Target, x: float, y: float) -> tuple[float, float]:
        """The nearest place to (x, y) at which the sprite, now elsewhere, keeps a little of itself on the stage."""

    def bounds(self, target: Target) -> Box:
        """The tight box around what the sprite draws."""

    def touches_point(self, target: Target, x: float, y: float) -> bool: ...

    def touches_sprites(self, target: Target, others: Sequence[Target]) -> bool: ...

    def touches_colour(self, target: Target, colour: Rgb, own_colour: Rgb | None) -> bool: ...

    def pick(self, x: float, y: float) -> Target | None:
        """The frontmost sprite that a click there would hit."""

    def pen_line(self, pen: Pen, x0: float, y0: float, x1: float, y1: float) -> None: ...

    def pen_stamp(self, target: Target) -> None: ...

    def pen_clear(self) -> None: ...


class NoPixels:
    """For a machine without a stage: no sprite is fenced in, touches anything or draws anything."""

    def costume_size(self, target: Target) -> tuple[float, float]:
        return 100.0, 100.0

    def fence(self, target: Target, x: float, y: float) -> tuple[float, float]:
        return x, y

    def bounds(self, target: Target) -> Box:
        return Box(target.x, target.x, target.y, target.y)

    def touches_point(self, target: Target, x: float, y: float) -> bool:
        return False

    def touches_sprites(self, target: Target, others: Sequence[Target]) -> bool:
        return False

    def touches_colour(self, target: Target, colour: Rgb, own_colour: Rgb | None) -> bool:
        return False

    def pick(self, x: float, y: float) -> Target | None:
        return None

    def pen_line(self, pen: Pen, x0: float, y0: float, x1: float, y1: float) -> None:
        pass

    def pen_stamp(self, target: Target) -> None:
        pass

    def pen_clear(self) -> None:
        pass
