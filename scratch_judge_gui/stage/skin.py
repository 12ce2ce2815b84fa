"""A costume's size and centre, found without drawing it."""

import math
from array import array
from dataclasses import replace

from scratch_judge_gui.project import Costume
from scratch_judge_gui.stage.bitmap_header import MOST_BITMAP_PIXELS, bitmap_size, orientation
from scratch_judge_gui.stage.budget import Budget, TooCostly

LARGEST_TEXTURE_SIDE = 2048
SMALLEST_LEVEL = -8

_LONGEST_DRAWN_SIDE = 32_000
_SECONDS_TO_UNPACK_A_BYTE = 5e-9
_SECONDS_TO_START = 1e-4
_STAND_IN_SIDE = 128
# Scratch's vector stand-in is a square in a taller frame. Left, top, width and height:
_STAND_IN_FRAME = (-0.5, -30.5, 129.0, 176.0)
_QUESTION_MARK = (
    '<rect width="128" height="128" fill="#ccc"/>'
    '<path d="M44 44a20 20 0 1 1 30 17q-10 6-10 20M64 102v1" fill="none" stroke="#000" stroke-width="11" '
    'stroke-linecap="round"/>'
)


class Skin:
    """Sizes are in steps at size 100, and the centre counts from the top left corner.

    radius  how far the costume's furthest corner is from the centre
    stray   how far the centre lies outside the costume
    """

    __slots__ = ("centre_x", "centre_y", "costume", "height", "is_vector", "radius", "stray", "top_level", "width")

    def __init__(self, costume: Costume, budget: Budget) -> None:
        """Raises ValueError or ArithmeticError for an image that cannot be read, or not within the budget."""
        self.costume = costume
        self.is_vector = costume.format == "svg"
        budget.pay((self, "start"), _SECONDS_TO_START)
        content = costume.read() or b""
        budget.pay((self, "unpack"), len(content) * _SECONDS_TO_UNPACK_A_BYTE)
        if self.is_vector:
            # Slow to import, and most exercises never measure a costume.
            from scratch_judge_gui.stage.svg.cost import seconds_to_read
            from scratch_judge_gui.stage.svg.document import read_svg

            budget.pay((self, "measure"), seconds_to_read(content))
            drawing = read_svg(content, from_scratch2=costume.from_scratch2)
            left, top, width, height = singles(drawing.left, drawing.top, drawing.width, drawing.height)
            x, y = costume.centre or (width / 2, height / 2)
            x, y = (x - left, y - top) if width and height else (0.0, 0.0)
        else:
            _, columns, rows = bitmap_size(content)
            if columns * rows > MOST_BITMAP_PIXELS:
                raise TooCostly
            if orientation(content) >= 5:
                columns, rows = rows, columns
            x, y = costume.centre or (columns / 2, rows / 2)
            width, height, x, y = (number / costume.resolution for number in (columns, rows, x, y))
        self.width, self.height = width, height
        self.centre_x, self.centre_y = singles(x, y)
        self.radius = math.hypot(max(x, width - x), max(y, height - y))
        self.stray = math.hypot(max(0.0, -x, x - width), max(0.0, -y, y - height))
        # Scratch stops enlarging at this side. It never shrinks a drawing to fit, but memory is limited here.
        side = math.ceil(max(width, height, 1.0))
        room = min(1.0, _LONGEST_DRAWN_SIDE / side, math.sqrt(MOST_BITMAP_PIXELS / max(width * height, 1.0)))
        self.top_level = math.floor(math.log2(max(LARGEST_TEXTURE_SIDE / side, room)))

    def level_for(self, scale: float) -> int:
        """A drawing is rendered at 2 ** level times its size: the least that is sharp at that scale."""
        if not self.is_vector:
            return 0
        wanted = math.ceil(math.log2(min(scale, LARGEST_TEXTURE_SIDE))) if scale > 0 else SMALLEST_LEVEL
        return min(max(wanted, SMALLEST_LEVEL), self.top_level)


def singles(*numbers: float) -> list[float]:
    """The numbers in single precision, as Scratch's renderer keeps them. That shows in where a sprite stops."""
    return array("f", numbers).tolist()


def stand_in(costume: Costume) -> Costume:
    """A grey square with a question mark, as large as the one that Scratch shows for a costume that it cannot read."""
    if costume.format == "svg":
        box = " ".join(map(str, _STAND_IN_FRAME))
        drawing = f'<svg viewBox="{box}">{_QUESTION_MARK}</svg>'.encode()
    else:
        side = _STAND_IN_SIDE / costume.resolution
        drawing = f'<svg viewBox="0 0 {side} {side}"><g transform="scale({1 / costume.resolution})">'.encode()
        drawing += f"{_QUESTION_MARK}</g></svg>".encode()
    return replace(costume, format="svg", read=lambda: drawing, centre=None, from_scratch2=False)
