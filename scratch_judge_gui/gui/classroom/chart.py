"""A bar for each point: how many pupils passed it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr

_WIDEST_BAR = 34
_CENTRE = Qt.AlignmentFlag.AlignCenter


class Bar(NamedTuple):
    heading: str
    name: str
    passed: int
    judged: int


class PassChart(QWidget):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.bars: list[Bar] = []
        self.setFixedHeight(2 * self.fontMetrics().height() + 56)
        self.setAccessibleName(tr("How many passed"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        if list(bars) != self.bars:
            self.bars = list(bars)
            self.setAccessibleDescription(" ".join(map(self._words, bars)))
            self.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.bars:
            QToolTip.showText(event.globalPos(), plain_text.tooltip(self._words(self.bars[self._at(event.x())])), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.bars:
            self.chosen.emit(self._at(event.position().x()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        metrics, slot = self.fontMetrics(), self.width() / len(self.bars)
        line, most = metrics.height(), max(1, *(bar.judged for bar in self.bars))
        width, floor = min(_WIDEST_BAR, 0.7 * slot), self.height() - line - 2
        has_counts = metrics.horizontalAdvance(str(most)) < slot
        every = ceil((metrics.horizontalAdvance(str(len(self.bars))) + 4) / slot)
        track, muted = theme.wash(Tone.MUTED, 0.18), theme.colour(Tone.MUTED)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for at, bar in enumerate(self.bars):
                left = at * slot + (slot - width) / 2
                ink = theme.colour(Tone.GOOD if bar.passed == bar.judged else Tone.ACCENT)
                painter.setPen(Qt.PenStyle.NoPen)
                for count, colour in ((most, track), (bar.passed, ink)):
                    height = (floor - line - 2) * count / most
                    painter.setBrush(colour)
                    painter.drawRoundedRect(QRectF(left, floor - height, width, height), 3, 3)
                if has_counts:
                    painter.setPen(self.palette().text().color())
                    painter.drawText(QRectF(at * slot, 0, slot, line), _CENTRE, str(bar.passed))
                if at % every == 0:
                    room = every * slot
                    painter.setPen(muted)
                    heading = metrics.elidedText(bar.heading, Qt.TextElideMode.ElideRight, int(room) - 2)
                    painter.drawText(QRectF(at * slot, floor + 2, room, line), _CENTRE if every == 1 else 0, heading)

    def _at(self, x: float) -> int:
        return max(0, min(len(self.bars) - 1, int(x * len(self.bars) / self.width())))

    def _words(self, bar: Bar) -> str:
        return tr("{name}: {passed} of {judged} passed.", **bar._asdict())
