"""The widget that shows a sprite's scripts and where a run is in them."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QEvent, QMetaMethod, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from scratch_judge_gui.gui.blocks import colours
from scratch_judge_gui.gui.blocks.canvas import Canvas
from scratch_judge_gui.gui.blocks.figure import HAT_RISE, BlockFigure, BlockRow, Form
from scratch_judge_gui.gui.blocks.gutter import Gutter, Marks
from scratch_judge_gui.gui.blocks.painting import block_font, paint_figure, paint_ring
from scratch_judge_gui.gui.blocks.sheet import ScriptSheet
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Sprite, labels

SHEETS_KEPT = 64
# How much of a long block's beginning must show, to count as in view.
ENOUGH_WIDTH = 160
TOGGLE_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_F9)


class ScriptView(Canvas):
    """It only asks for a breakpoint, with `breakpointToggled`. Its owner answers with `set_breakpoints`."""

    breakpointToggled = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._sheets: dict[Sprite | None, ScriptSheet] = {}
        self._sprite: Sprite | None = None
        self._sheet = self._sheet_of(None)
        self._current: str | None = None
        self._failed = False
        self._callers: frozenset[str] = frozenset()
        self._breakpoints: frozenset[str] = frozenset()
        self._counts: dict[str, int] = {}
        self._focus: BlockRow | None = None
        self._focus_shows = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Scripts"))
        self.viewport().setMouseTracking(True)
        self._refit()

    @property
    def current(self) -> str | None:
        """The id of the lit block. None if the sprite on show has no such block."""
        return self._current if self._sheet.find(self._current) else None

    def block_rect(self, block_id: str) -> QRectF | None:
        """Where a block is in the viewport. Of a C-block, this is its first line."""
        found = self._sheet.find(block_id)
        return self._to_screen().mapRect(found[1].head) if found else None

    def set_sprite(self, sprite: Sprite | None) -> None:
        if sprite is not self._sprite:
            self._sprite = sprite
            self._load_sheet()
            self.horizontalScrollBar().setValue(0)
            self.verticalScrollBar().setValue(0)
            self._reveal_current()

    def set_current(self, block_id: str | None, failed: bool = False) -> None:
        if self._focus_shows and (block_id, failed) == (self._current, self._failed):
            return  # Nothing has moved, so someone walking through the blocks by keyboard keeps their place.
        self._current, self._failed = block_id, failed
        found = self._sheet.find(block_id)
        if found:
            self._set_focus(found[0], shows=False)
        self._reveal_current()
        self.viewport().update()

    def set_callers(self, block_ids: Iterable[str]) -> None:
        self._callers = frozenset(block_ids)
        self.viewport().update()

    def set_breakpoints(self, block_ids: Iterable[str]) -> None:
        self._breakpoints = frozenset(block_ids)
        self._announce_focus()
        self.viewport().update()

    def set_counts(self, counts: Mapping[str, int] | None) -> None:
        self._counts = dict(counts or {})
        self._refit()

    def event(self, event: QEvent) -> bool:
        # While a block has the focus ring, the keys are for it, even if the window has a use for them too.
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and isinstance(event, QKeyEvent) and self._focus_shows and _is_toggle(event):
            event.accept()
            return True
        return super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), self._tooltip(self._row_at(QPointF(event.pos()))), self)
            return True
        return super().viewportEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.LanguageChange):
            self._sheets.clear()
            self._load_sheet()
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Before it is first shown the view has no true size, and so cannot have scrolled to the right place.
        found = self._sheet.find(self._current)
        before = QRectF(self._visible().topLeft(), QSizeF(event.oldSize()) * (1 / self.zoom))
        super().resizeEvent(event)
        if found and (not event.oldSize().isValid() or before.intersects(found[1].head)):
            self._reveal_current()

    def focusInEvent(self, event: QFocusEvent) -> None:
        by_keyboard = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        if by_keyboard and self._sheet.rows:
            self._move_focus(self._focus or self._sheet.rows[0])
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
        super().focusOutEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over_block = self._row_at(event.position()) is not None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if over_block else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (row := self._row_at(event.position())):
            self._set_focus(row, shows=False)
            self.breakpointToggled.emit(row.block.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rows = self._sheet.rows
        at = self._focus.number if self._focus else -1
        moves = {Qt.Key.Key_Up: at - 1, Qt.Key.Key_Down: at + 1, Qt.Key.Key_Home: 0, Qt.Key.Key_End: len(rows) - 1}
        target = next((number for key, number in moves.items() if key == event.key()), None)
        if rows and target is not None:
            self._move_focus(rows[min(len(rows) - 1, max(0, target))])
        elif self._focus and _is_toggle(event):
            self._move_focus(self._focus)
            if self._focus.takes_breakpoint and not event.isAutoRepeat():
                self.breakpointToggled.emit(self._focus.block.id)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        visible = self._visible()
        rows = self._sheet.rows_between(visible.top(), visible.bottom())
        with QPainter(self.viewport()) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
            painter.fillRect(self.viewport().rect(), theme.wash(Tone.MUTED, 0.03))
            if self._sprite and not self._sheet.rows:
                self._paint_no_scripts(painter, self._sprite)
                return
            painter.save()
            painter.setTransform(self._to_screen())
            painter.setFont(block_font(self.font()))
            self._paint_scripts(painter, rows, visible)
            painter.restore()
            self._paint_gutter(painter, rows)

    def _paint_no_scripts(self, painter: QPainter, sprite: Sprite) -> None:
        text = tr("The stage has no scripts.") if sprite.is_stage else tr("This sprite has no scripts.")
        painter.setPen(theme.colour(Tone.MUTED))
        painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, text)

    def _paint_scripts(self, painter: QPainter, rows: list[BlockRow], visible: QRectF) -> None:
        found = self._sheet.find(self._current)
        if found:
            head = found[0].figure.head
            band = QRectF(visible.left(), head.top(), visible.width(), head.height())
            painter.fillRect(band, theme.wash(Tone.BAD if self._failed else Tone.ACCENT, 0.18))
        for row in rows:
            paint_figure(painter, row.figure, visible, dimmed=row.is_loose)
        for row in rows:
            if row.block.id in self._callers:
                paint_ring(painter, row.figure, theme.colour(Tone.ACCENT), 2)
        if found:
            self._paint_lit(painter, found[1], visible)
        if self._focus and self._focus_shows and self.hasFocus():
            self._paint_focus(painter, self._focus.figure, visible)

    def _paint_lit(self, painter: QPainter, figure: BlockFigure, visible: QRectF) -> None:
        paint_ring(painter, figure, colours.FAILURE_GLOW if self._failed else colours.GLOW, 9)
        paint_ring(painter, figure, QColor("white") if self._failed else colours.INK, 3.5)
        paint_figure(painter, figure, visible)

    def _paint_focus(self, painter: QPainter, figure: BlockFigure, visible: QRectF) -> None:
        painter.setPen(QPen(self.palette().text().color(), 2, Qt.PenStyle.DotLine))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        ring = figure.head.adjusted(-5, -2, 5, 2)
        painter.drawRoundedRect(ring.intersected(visible.adjusted(-9, -9, 9, 9)), 5, 5)

    def _paint_gutter(self, painter: QPainter, rows: list[BlockRow]) -> None:
        self._gutter.paint_ground(painter, self.viewport().height())
        found, to_screen, palette = self._sheet.find(self._current), self._to_screen(), self.palette()
        for row in rows:
            block_id = row.block.id
            marks = Marks(
                count=self._counts.get(block_id),
                has_breakpoint=block_id in self._breakpoints,
                is_caller=block_id in self._callers,
                is_current=found is not None and found[0] is row,
                failed=self._failed,
            )
            y = to_screen.map(row.figure.head.center()).y()
            self._gutter.paint_marks(painter, y, marks, palette.text().color(), palette.base().color())

    def _sheet_of(self, sprite: Sprite | None) -> ScriptSheet:
        # Put back at the end, so that the sheet longest out of use is the first.
        sheet = self._sheets.pop(sprite) if sprite in self._sheets else ScriptSheet(sprite, block_font(self.font()))
        self._sheets[sprite] = sheet
        if len(self._sheets) > SHEETS_KEPT:
            del self._sheets[next(iter(self._sheets))]
        return sheet

    def _load_sheet(self) -> None:
        self._sheet = self._sheet_of(self._sprite)
        found = self._sheet.find(self._current)
        self._set_focus(found[0] if found else None, shows=False)
        self._refit()

    def _refit(self) -> None:
        self._gutter = Gutter(self.fontMetrics(), max(self._counts.values(), default=None))
        self._set_extent(QSizeF(self._sheet.width, self._sheet.height), self._gutter.width)

    def _reveal_current(self) -> None:
        if found := self._sheet.find(self._current):
            self._reveal(_to_show(*found), centre=True)

    def _zoom_anchor(self) -> QPointF:
        found = self._sheet.find(self._current)
        if found and self._visible().intersects(found[1].head):
            return QPointF(self._gutter.width, self._to_screen().map(found[1].head.center()).y())
        return super()._zoom_anchor()

    def _row_at(self, point: QPointF) -> BlockRow | None:
        """That a click would give a breakpoint. Outside the debugger, nobody listens for one."""
        if not self.isSignalConnected(QMetaMethod.fromSignal(self.breakpointToggled)):
            return None
        on_sheet = self._to_sheet(point)
        in_gutter = point.x() < self._gutter.width
        row = self._sheet.row_beside(on_sheet.y()) if in_gutter else self._sheet.row_at(on_sheet)
        return row if row and row.takes_breakpoint else None

    def _tooltip(self, row: BlockRow | None) -> str:
        if row is None:
            return ""
        is_set = row.block.id in self._breakpoints
        hint = tr("Click to stop pausing here.") if is_set else tr("Click to pause whenever this block runs.")
        return plain_text.tooltip(f"{labels.describe(row.block, 400)}\n{hint}")

    def _move_focus(self, row: BlockRow) -> None:
        self._set_focus(row, shows=True)
        self._reveal(_to_show(row, row.figure), centre=False)

    def _set_focus(self, row: BlockRow | None, *, shows: bool) -> None:
        self._focus, self._focus_shows = row, shows
        self._announce_focus()
        self.viewport().update()

    def _announce_focus(self) -> None:
        line = labels.describe(self._focus.block) if self._focus else ""
        if self._focus and self._focus.block.id in self._breakpoints:
            line = tr("{block}, with a breakpoint", block=line)
        self.setAccessibleDescription(line)


def _is_toggle(event: QKeyEvent) -> bool:
    return event.key() in TOGGLE_KEYS and event.modifiers() == Qt.KeyboardModifier.NoModifier


def _to_show(row: BlockRow, figure: BlockFigure) -> QRectF:
    area = figure.head.adjusted(0, -HAT_RISE if figure.form is Form.HAT else 0, 0, 0)
    if figure is row.figure:
        # With the arms around it, so that the view comes back to the left edge after a long line.
        area.setRight(min(area.right(), area.left() + ENOUGH_WIDTH))
        area.setLeft(max(0, area.left() - ENOUGH_WIDTH / 2))
    return area
