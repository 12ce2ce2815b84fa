"""The widget that shows the scripts of two projects beside each other, with the blocks that match picked out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.blocks.canvas import Canvas
from scratch_judge_gui.gui.blocks.figure import BlockRow
from scratch_judge_gui.gui.blocks.painting import block_font, paint_figure
from scratch_judge_gui.gui.blocks.sheet import MARGIN, ScriptSheet
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Script, Sprite

CAPTION_HEIGHT = 26
SIGN_WIDTH = 24
# So that a script of ordinary length fits on a laptop's screen.
FIRST_ZOOM = 0.85


@dataclass(frozen=True, slots=True)
class ShownScript:
    """`matching` has the ids of the blocks to pick out."""

    caption: str
    script: Script
    matching: frozenset[str] = frozenset()


ScriptsAbreast: TypeAlias = tuple[ShownScript | None, ShownScript | None]


class _Placed(NamedTuple):
    side: int
    top: float
    shown: ShownScript
    sheet: ScriptSheet


class SideBySideView(Canvas):
    """A block that matches has its colour, and an equals sign beside its line. The others are pale.

    Both halves scroll together, so that neither is ever out of sight.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scripts: Sequence[ScriptsAbreast] = ()
        self.zoom = FIRST_ZOOM
        self._placed: list[_Placed] = []
        self._size = QSizeF(0, 0)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("The two pupils’ scripts, side by side"))

    def set_scripts(self, scripts: Sequence[ScriptsAbreast]) -> None:
        self.scripts = scripts
        self._lay_out()
        self.horizontalScrollBar().setValue(0)
        self.verticalScrollBar().setValue(0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.LanguageChange):
            self._lay_out()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Plus, Qt.Key.Key_Equal):
            self.zoom_in()
        elif event.key() == Qt.Key.Key_Minus:
            self.zoom_out()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, half = self.viewport().rect(), self.viewport().width() // 2
        top = self.verticalScrollBar().value() / self.zoom
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            painter.fillRect(area, theme.wash(Tone.MUTED, 0.03))
            for placed in self._placed:
                if (
                    placed.top < top + area.height() / self.zoom
                    and top < placed.top + CAPTION_HEIGHT + placed.sheet.height
                ):
                    painter.save()
                    painter.setClipRect(placed.side * half, 0, half, area.height())
                    painter.translate(placed.side * half, (placed.top - top) * self.zoom)
                    painter.scale(self.zoom, self.zoom)
                    self._paint_script(
                        painter, placed, QRectF(0, top - placed.top, half / self.zoom, area.height() / self.zoom)
                    )
                    painter.restore()
            painter.fillRect(half, 0, 1, area.height(), theme.wash(Tone.MUTED, 0.5))
            if self.hasFocus():
                painter.setPen(QPen(theme.colour(Tone.ACCENT), 2))
                painter.drawRect(area)

    def _paint_script(self, painter: QPainter, placed: _Placed, room: QRectF) -> None:
        """`room` is the half of the viewport, from the corner of the script's caption."""
        painter.setFont(block_font(self.font()))
        painter.fillRect(QRectF(0, 0, room.width(), CAPTION_HEIGHT), theme.wash(Tone.MUTED, 0.12))
        painter.setPen(self.palette().text().color())
        caption = QRectF(MARGIN, 0, room.width() - MARGIN, CAPTION_HEIGHT)
        painter.drawText(caption, Qt.AlignmentFlag.AlignVCenter, placed.shown.caption)
        painter.translate(0, CAPTION_HEIGHT)
        room = room.translated(0, -CAPTION_HEIGHT)
        rows, matching = placed.sheet.rows_between(room.top(), room.bottom()), placed.shown.matching
        for head in (row.figure.head for row in rows if row.block.id in matching):
            painter.fillRect(QRectF(0, head.top(), room.width(), head.height()), theme.wash(Tone.ACCENT, 0.13))
            for offset in (-4.5, 1.5):
                painter.fillRect(QRectF(10, head.center().y() + offset, 14, 3), theme.colour(Tone.ACCENT))
        painter.setClipRect(room.adjusted(SIGN_WIDTH + 4, 0, 0, 0), Qt.ClipOperation.IntersectClip)
        shift = QPointF(SIGN_WIDTH - self.horizontalScrollBar().value() / self.zoom, 0)
        painter.translate(shift)
        for row in rows:
            _paint_row(painter, row, matching, room.translated(-shift))

    def _lay_out(self) -> None:
        font, top = block_font(self.font()), 0.0
        self._placed = []
        for abreast in self.scripts:
            placed = [
                _Placed(side, top, shown, ScriptSheet(Sprite("", scripts=[shown.script]), font))
                for side, shown in enumerate(abreast)
                if shown
            ]
            self._placed += placed
            top += CAPTION_HEIGHT + max(each.sheet.height for each in placed) - MARGIN
        self._size = QSizeF(SIGN_WIDTH + max((each.sheet.width for each in self._placed), default=0), top)
        self._refit()

    def _refit(self) -> None:
        # A script has half of the width to scroll in, as if the other half were a strip that stays put.
        self._set_extent(self._size, self.viewport().width() // 2)


def _paint_row(painter: QPainter, row: BlockRow, matching: frozenset[str], visible: QRectF) -> None:
    blocks = [each for each in row.figure.with_parts(visible) if each.block and not each.block.shadow]
    states = [each.block is not None and each.block.id in matching for each in blocks]
    paint_figure(painter, row.figure, visible, dimmed=row.block.id not in matching)
    # A reporter may match where the block around it does not, and the other way round.
    if len(set(states)) > 1:
        for figure, matches in zip(blocks, states, strict=True):
            paint_figure(painter, figure, visible, dimmed=not matches)
