"""The stage as a pupil's run left it. A debugger's worker draws it, where a runaway project can do no harm."""

import threading

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.replay import Overview
from scratch_judge_gui.replay.kinds import OpenPoint, can_replay
from scratch_judge_gui.replay.pictures import ReplayPicture
from scratch_judge_gui.replay.remote.client import Photographer, look_once
from scratch_judge_gui.replay.remote.protocol import Opening

# Holding an arrow key down must not start a worker for each row.
_SETTLE_MS = 200
# A run that never ended has no final stage, so an early one is shown.
_STEPS_OF_A_GLIMPSE = 5000
_SHARE_OF_A_GLIMPSE = 0.1  # for a project that mostly waits, and so takes few steps


class StagePicture(QWidget):
    retraced = Signal(object)  # the run's Overview, or None while there is none

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.caption = self._words = ""
        self._opening: Opening | None = None
        self._project: bytes | None = None
        self._unwanted = threading.Event()
        self._background = LatestTask(self)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self._draw)
        self.setAccessibleName(tr("The stage at the end of the run"))
        self.setToolTip(self.accessibleName())
        self.setFixedSize(192, 144)

    def show_run(self, opening: Opening) -> None:
        if not (isinstance(opening, OpenPoint) and can_replay(opening.point)):
            self.clear(tr("No run to show"))
            return
        self.clear(tr("Drawing the stage…"))
        self._opening = opening.cut_short(min(_STEPS_OF_A_GLIMPSE, int(opening.result.steps * _SHARE_OF_A_GLIMPSE)))
        if opening.never_ended:
            self.caption = tr("Early in a run that did not end")
        self._settling.start()

    def show_project(self, content: bytes) -> None:
        """For a point that has no run: the stage a second after the green flag."""
        if content != self._project:
            self.clear(tr("Drawing the stage…"))
            self._project = content
            self._settling.start()

    def clear(self, words: str = "") -> None:
        self.caption, self._project, self._opening = "", None, None
        self._unwanted.set()
        self._settling.stop()
        self._background.cancel()
        self._show(QImage(), words)
        self.retraced.emit(None)

    def shut_down(self) -> None:
        self.clear()
        self._background.shut_down()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        with QPainter(self) as painter:
            painter.fillRect(area, theme.wash(Tone.MUTED, 0.07))
            if self.image.isNull():
                painter.setPen(theme.colour(Tone.MUTED))
                painter.drawText(area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self._words)
            else:
                # Scaled by the image, since the painter's own scaling drops thin lines.
                size, smoothly = self.size() * self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
                painter.drawImage(self.rect(), self.image.scaled(size, mode=smoothly))
                if self.caption:
                    self._write_caption(painter, area)
            painter.setPen(theme.wash(Tone.MUTED, 0.3))
            painter.drawRect(area)

    def _write_caption(self, painter: QPainter, area: QRectF) -> None:
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom | Qt.TextFlag.TextWordWrap
        top = painter.boundingRect(area, flags, self.caption).top()
        painter.fillRect(area.adjusted(0, top - 2, 0, 0), theme.wash(Tone.MUTED, 0.07))
        painter.setPen(theme.colour(Tone.MUTED))
        painter.drawText(area, flags, self.caption)

    def _draw(self) -> None:
        opening, project, unwanted = self._opening, self._project or b"", threading.Event()
        self._unwanted = unwanted
        self._background.request(
            lambda: _final_stage(opening, unwanted) if opening else (_first_stage(project, unwanted), None),
            self._show_end,
            lambda _: self._show(QImage(), tr("The stage cannot be drawn.")),
        )

    def _show_end(self, end: tuple[QImage, Overview | None]) -> None:
        self._show(end[0])
        self.retraced.emit(end[1])

    def _show(self, image: QImage, words: str = "") -> None:
        self.image, self._words = image, words
        self.update()


def _final_stage(opening: Opening, unwanted: threading.Event) -> tuple[QImage, Overview | None]:
    moment = look_once(opening, unwanted.is_set, at_final_stage=True)
    if moment is None or moment.picture is None:
        raise JudgeError
    return image_of(moment.picture), moment.overview


def _first_stage(project_content: bytes, unwanted: threading.Event) -> QImage:
    with Photographer(unwanted.is_set) as photographer:
        if picture := photographer.picture_of(project_content):
            return image_of(picture)
    raise JudgeError


def image_of(picture: ReplayPicture) -> QImage:
    width, height, rgba = picture
    return QImage(rgba, width, height, 4 * width, QImage.Format.Format_RGBX8888).copy()
