"""A scrolling, zooming window on a sheet, beside a strip that stays put."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea, QScrollBar, QWidget

MIN_ZOOM = 0.4
MAX_ZOOM = 3.0
ZOOM_STEP = 1.2
WHEEL_NOTCH = 120
# Room to keep around what is scrolled to.
CLEARANCE = 12


class Canvas(QAbstractScrollArea):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.zoom = 1.0
        self._extent = QSizeF(0, 0)
        self._strip_width = 0
        self.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        self.horizontalScrollBar().setSingleStep(24)
        self.verticalScrollBar().setSingleStep(24)

    def zoom_in(self) -> None:
        self._zoom_to(self.zoom * ZOOM_STEP)

    def zoom_out(self) -> None:
        self._zoom_to(self.zoom / ZOOM_STEP)

    def reset_zoom(self) -> None:
        self._zoom_to(1.0)

    def sizeHint(self) -> QSize:
        return QSize(520, 420)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bars()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._zoom_to(self.zoom * ZOOM_STEP ** (event.angleDelta().y() / WHEEL_NOTCH), event.position())
            event.accept()
        else:
            super().wheelEvent(event)

    def _set_extent(self, extent: QSizeF, strip_width: int) -> None:
        self._extent, self._strip_width = extent, strip_width
        self._fit_scroll_bars()
        self.viewport().update()

    def _to_screen(self) -> QTransform:
        left, top = self._strip_width - self.horizontalScrollBar().value(), -self.verticalScrollBar().value()
        return QTransform(self.zoom, 0, 0, self.zoom, left, top)

    def _to_sheet(self, point: QPointF) -> QPointF:
        return (point - self._to_screen().map(QPointF(0, 0))) * (1 / self.zoom)

    def _visible(self) -> QRectF:
        corner = QPointF(self.viewport().width(), self.viewport().height())
        return QRectF(self._to_sheet(QPointF(self._strip_width, 0)), self._to_sheet(corner))

    def _reveal(self, area: QRectF, *, centre: bool) -> None:
        """With `centre`, a scroll that cannot be avoided goes far enough that the next steps need none."""
        _bring_in(self.verticalScrollBar(), area.top() * self.zoom, area.bottom() * self.zoom, centre)
        _bring_in(self.horizontalScrollBar(), area.left() * self.zoom, area.right() * self.zoom, False)

    def _zoom_anchor(self) -> QPointF:
        """The point on screen that a zoom by button or key leaves in place."""
        return QPointF(self._strip_width, 0)

    def _zoom_to(self, zoom: float, anchor: QPointF | None = None) -> None:
        anchor = self._zoom_anchor() if anchor is None else anchor
        held = self._to_sheet(anchor)
        self.zoom = min(MAX_ZOOM, max(MIN_ZOOM, zoom))
        self._fit_scroll_bars()
        self.horizontalScrollBar().setValue(round(held.x() * self.zoom - anchor.x() + self._strip_width))
        self.verticalScrollBar().setValue(round(held.y() * self.zoom - anchor.y()))
        self.viewport().update()

    def _fit_scroll_bars(self) -> None:
        for bar, length, room in (
            (self.horizontalScrollBar(), self._extent.width(), self.viewport().width() - self._strip_width),
            (self.verticalScrollBar(), self._extent.height(), self.viewport().height()),
        ):
            bar.setPageStep(max(1, room))
            bar.setRange(0, max(0, round(length * self.zoom) - room))


def _bring_in(bar: QScrollBar, start: float, end: float, centre: bool) -> None:
    room = bar.pageStep()
    start -= CLEARANCE
    end = min(end + CLEARANCE, start + room)
    if bar.value() <= start and end <= bar.value() + room:
        return
    if centre:
        bar.setValue(round(start - (room - (end - start)) / 3))
    else:
        bar.setValue(round(start if start < bar.value() else end - room))
