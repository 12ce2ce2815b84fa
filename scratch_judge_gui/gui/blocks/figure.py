"""A block or a slot with its size and place. Lengths are pixels at normal zoom."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QRectF

from scratch_judge_gui.project import Block
from scratch_judge_gui.project.labels import Category

ARM_WIDTH = 12
HAT_RISE = 14
NOTCH_DEPTH = 5


class Form(Enum):
    STACK = auto()
    HAT = auto()
    DEFINE = auto()
    ROUND = auto()
    POINTED = auto()
    SQUARE = auto()
    WORDS = auto()
    ICON = auto()


class Fill(Enum):
    BLOCK = auto()
    MENU = auto()
    TYPED = auto()
    HOLE = auto()
    SWATCH = auto()


class Mouth(NamedTuple):
    """From the top of its block. `closed` means that its stack ends in a cap."""

    top: float
    bottom: float
    closed: bool


@dataclass(slots=True, eq=False, repr=False)
class BlockFigure:
    """`parts` lie on the figure, and `body` has the blocks in its mouths.

    `x` and `y` count from the parent while a script is measured, and from the sheet's corner once it is placed.
    `text` is the words, the name of an icon, or the colour of a swatch.
    """

    form: Form
    category: Category
    width: float = 0
    height: float = 0
    text: str = ""
    fill: Fill = Fill.BLOCK
    block: Block | None = None
    x: float = 0
    y: float = 0
    head_height: float = 0
    is_cap: bool = False
    parts: tuple[BlockFigure, ...] = ()
    body: tuple[BlockFigure, ...] = ()
    mouths: tuple[Mouth, ...] = ()

    @property
    def rect(self) -> QRectF:
        return QRectF(self.x, self.y, self.width, self.height)

    @property
    def head(self) -> QRectF:
        """The first line of a C-block, and the whole of any other."""
        return QRectF(self.x, self.y, self.width, self.head_height or self.height)

    def with_parts(self, within: QRectF | None = None) -> Iterator[BlockFigure]:
        """This figure and all that lies on it, the lowest first."""
        pending = [self]
        while pending:
            figure = pending.pop()
            if within is None or within.intersects(figure.rect):
                yield figure
                pending.extend(reversed(figure.parts))


@dataclass(slots=True, eq=False, repr=False)
class BlockRow:
    """A block that has a line of its own: a hat, a stack block or a loose reporter."""

    number: int
    figure: BlockFigure
    block: Block
    is_loose: bool
    inside: BlockRow | None = None

    @property
    def takes_breakpoint(self) -> bool:
        return self.figure.form not in (Form.ROUND, Form.POINTED)
