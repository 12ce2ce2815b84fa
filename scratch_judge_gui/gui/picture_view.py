"""The picture that a failed test left, as large as there is room for."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui import theme
from scratch_judge_gui.gui.theme import Tone

_WIDEST = 480


class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(self.tr("Picture of the difference"))
        self.setToolTip(self.tr("The difference between the two drawings"))
        self.hide()

    def show_picture(self, png: bytes | None) -> None:
        self.image = QImage.fromData(png) if png else QImage()
        self.setVisible(not self.image.isNull())
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setFixedWidth(min(_WIDEST, self.height() * 4 // 3))

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio, keep = self.devicePixelRatioF(), Qt.AspectRatioMode.KeepAspectRatio
        # Scaled by the image, since the painter's own scaling drops thin lines.
        fitted = self.image.scaled(self.size() * ratio, keep, Qt.TransformationMode.SmoothTransformation)
        area = QRect(0, 0, round(fitted.width() / ratio), round(fitted.height() / ratio))
        with QPainter(self) as painter:
            painter.drawImage(area, fitted)
            painter.setPen(theme.wash(Tone.MUTED, 0.3))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
