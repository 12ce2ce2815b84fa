"""The stage's picture, with one of its pixels on each of the screen's."""

from math import ceil

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay.pictures import ReplayPicture

_BORDER = 2
# At scales that are so many 120ths, both sides of the picture are whole numbers of pixels.
_SCALE_STEPS = 120


class StageView(QWidget):
    def __init__(self, session: DebugSession) -> None:
        super().__init__()
        self._session = session
        self.image = QImage()
        self.setAccessibleName(tr("Stage"))
        session.pictured.connect(self._receive)

    @property
    def stage_rect(self) -> QRectF:
        ratio, scale = self.devicePixelRatioF(), self._scale()
        width, height = STAGE_WIDTH * scale, STAGE_HEIGHT * scale
        left, top = (self.width() * ratio - width) // 2, ceil(_BORDER * ratio)
        return QRectF(left / ratio, top / ratio, width / ratio, height / ratio)

    def to_stage(self, point: QPointF) -> tuple[float, float]:
        area = self.stage_rect
        offset = (point - area.center()) * (STAGE_WIDTH / area.width())
        return offset.x(), -offset.y()

    def minimumSizeHint(self) -> QSize:
        return QSize(STAGE_WIDTH // 2, STAGE_HEIGHT // 2)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._session.request_view(scale=self._scale())
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._session.request_view(scale=self._scale())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.stage_rect
        with QPainter(self) as painter:
            if self.image.width() == round(STAGE_WIDTH * self._scale()):
                self.image.setDevicePixelRatio(self.devicePixelRatioF())
                painter.drawImage(area.topLeft(), self.image)
            else:  # Stretched, until the one of the right size comes.
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(area, self.image)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            has_keys = self.hasFocus() or self.isAncestorOf(QApplication.focusWidget() or self.window())
            painter.setPen(QPen(theme.colour(Tone.ACCENT) if has_keys else theme.wash(Tone.MUTED, 0.3), _BORDER))
            painter.drawRoundedRect(area.adjusted(-1, -1, 1, 1), 3, 3)

    def _scale(self) -> float:
        fit = min((self.width() - 2 * _BORDER) / STAGE_WIDTH, (self.height() - 2 * _BORDER) / STAGE_HEIGHT)
        return max(12, int(fit * self.devicePixelRatioF() * _SCALE_STEPS + 1e-6)) / _SCALE_STEPS

    def _receive(self, picture: ReplayPicture) -> None:
        image = QImage(picture.rgba, picture.width, picture.height, 4 * picture.width, QImage.Format.Format_RGBX8888)
        self.image = image.convertToFormat(QImage.Format.Format_RGB32)
        self.update()
