"""A sprite's scripts in one column, and how to find a block in it without looking at them all."""

from bisect import bisect_right

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont

from scratch_judge_gui.gui.blocks.figure import ARM_WIDTH, HAT_RISE, NOTCH_DEPTH, BlockFigure, BlockRow, Form
from scratch_judge_gui.gui.blocks.measure import Measurer
from scratch_judge_gui.project import Script, Sprite, labels
from scratch_judge_gui.project.labels import Shape

MARGIN = 14
SCRIPT_GAP = 28


class ScriptSheet:
    def __init__(self, sprite: Sprite | None, font: QFont) -> None:
        self.rows: list[BlockRow] = []
        self.width: float = 0
        self.height: float = 0
        self._places: dict[str, tuple[BlockRow, BlockFigure]] = {}
        measurer = Measurer(font)
        scripts = [script for script in sprite.scripts if script.blocks] if sprite else []
        top: float = MARGIN
        for script in sorted(scripts, key=lambda script: (_is_loose(script), script.y, script.x)):
            stack = measurer.stack(script)
            top += HAT_RISE if stack[0].form is Form.HAT else 0
            self._place(stack, top, _is_loose(script))
            top = self.height = stack[-1].y + stack[-1].height + SCRIPT_GAP
        self._tops = [row.figure.y for row in self.rows]

    def find(self, block_id: str | None) -> tuple[BlockRow, BlockFigure] | None:
        """A block's figure, and the row that it is part of."""
        return None if block_id is None else self._places.get(block_id)

    def rows_between(self, top: float, bottom: float) -> list[BlockRow]:
        """In reading order, with the C-blocks that begin further up and reach this far."""
        first = max(0, bisect_right(self._tops, top - NOTCH_DEPTH) - 1)
        rows = self.rows[first : bisect_right(self._tops, bottom + HAT_RISE)]
        around = []
        outer = rows[0].inside if rows else None
        while outer:
            around.append(outer)
            outer = outer.inside
        return around[::-1] + rows

    def row_at(self, point: QPointF) -> BlockRow | None:
        for row in reversed(self.rows_between(point.y(), point.y())):
            if _covers(row.figure, point):
                return row
        return None

    def row_beside(self, y: float) -> BlockRow | None:
        return next((row for row in self.rows_between(y, y) if row.figure.y <= y < row.figure.head.bottom()), None)

    def _place(self, stack: list[BlockFigure], top: float, is_loose: bool) -> None:
        for figure in stack:
            figure.x += MARGIN
            figure.y += top
        pending: list[tuple[BlockFigure, BlockRow | None]] = [(figure, None) for figure in reversed(stack)]
        while pending:
            figure, outer = pending.pop()
            assert figure.block is not None
            row = BlockRow(len(self.rows), figure, figure.block, is_loose, outer)
            self.rows.append(row)
            self.width = max(self.width, figure.x + figure.width + MARGIN)
            for parent in figure.with_parts():
                if parent.block:
                    self._places.setdefault(parent.block.id, (row, parent))
                for child in parent.parts + parent.body:
                    child.x += parent.x
                    child.y += parent.y
            pending.extend((inner, row) for inner in reversed(figure.body))


def _is_loose(script: Script) -> bool:
    return labels.label_of(script.blocks[0]).shape not in (Shape.HAT, Shape.DEFINE)


def _covers(figure: BlockFigure, point: QPointF) -> bool:
    rise = HAT_RISE if figure.form is Form.HAT else 0
    return figure.rect.adjusted(0, -rise, 0, 0).contains(point) and not any(
        QRectF(figure.x + ARM_WIDTH, figure.y + mouth.top, figure.width, mouth.bottom - mouth.top).contains(point)
        for mouth in figure.mouths
    )
