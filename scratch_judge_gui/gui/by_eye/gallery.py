"""Every pupil's stage side by side, a second after the green flag."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QKeyEvent, QPainter, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.gui.classroom.session import unless_closed
from scratch_judge_gui.gui.classroom.stage_picture import image_of
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.tasks import TasksInOrder
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.replay.remote.client import Photographer

_PICTURE = QSize(200, 150)


class Exhibit(NamedTuple):
    pupil: str  # the key
    name: str
    score: str
    file: str | None


class Gallery(QListWidget):
    opened = Signal(object)  # a pupil's key
    _drawn = Signal(object, object, object)

    def __init__(self) -> None:
        super().__init__()
        self.exhibits: Sequence[Exhibit] = ()
        self.pictures: dict[str, QImage] = {}  # by file; null if it cannot be drawn
        self._class_file: ClassFile | None = None
        self._background = TasksInOrder(self)
        self._unwanted = threading.Event()
        self.setAccessibleName(tr("Gallery"))
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setIconSize(_PICTURE)
        self._tile = _PICTURE + QSize(14, 2 * self.fontMetrics().height() + 18)
        self.setGridSize(self._tile + QSize(4, 4))
        self.clicked.connect(lambda index: self.opened.emit(self.exhibits[index.row()].pupil))
        self._drawn.connect(self._hang, Qt.ConnectionType.QueuedConnection)

    @property
    def pupil(self) -> str | None:
        return self.exhibits[at].pupil if 0 <= (at := self.currentRow()) < len(self.exhibits) else None

    def show_class(self, class_file: ClassFile | None, exhibits: Sequence[Exhibit]) -> None:
        if class_file is not self._class_file:
            self.rest()
            self._class_file, self.pictures, self.exhibits = class_file, {}, ()
            self.clear()
        if exhibits != self.exhibits:
            if [each.file for each in exhibits] != [each.file for each in self.exhibits]:
                self.rest()
            self._list(exhibits)
        wanted = [each.file for each in exhibits if each.file and each.file not in self.pictures]
        if class_file and wanted and not self._background.is_busy:
            self._unwanted = unwanted = threading.Event()
            work = unless_closed(lambda: self._draw(class_file, wanted, unwanted))
            self._background.request(work, lambda _: None, lambda _: None)

    def go_to(self, pupil: str | None) -> None:
        self.setCurrentRow(next((at for at, each in enumerate(self.exhibits) if each.pupil == pupil), 0))

    def rest(self) -> None:
        """Draws no more, so that a game has the computer to itself."""
        self._unwanted.set()
        self._background.cancel()

    def shut_down(self) -> None:
        self.rest()
        self._background.shut_down()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.pupil:
            self.opened.emit(self.pupil)
        else:
            super().keyPressEvent(event)

    def _list(self, exhibits: Sequence[Exhibit]) -> None:
        selected, self.exhibits = self.pupil, exhibits
        while self.count() > len(exhibits):
            self.takeItem(self.count() - 1)
        for at, exhibit in enumerate(exhibits):
            if at == self.count():
                self.addItem(QListWidgetItem())
            item = self.item(at)
            item.setSizeHint(self._tile)
            item.setText(f"{exhibit.name}\n{exhibit.score}")
            item.setToolTip(plain_text.tooltip(exhibit.name))
            item.setIcon(self._framed(exhibit.file))
        if self.pupil != selected:
            self.go_to(selected)

    def _draw(self, class_file: ClassFile, files: Sequence[str], unwanted: threading.Event) -> None:
        """On another thread."""
        with Photographer(unwanted.is_set) as photographer:
            for file in dict.fromkeys(files):
                try:
                    picture = photographer.picture_of(class_file.content(file))
                except JudgeError:
                    picture = None
                if unwanted.is_set():
                    return
                smoothly = Qt.TransformationMode.SmoothTransformation
                image = image_of(picture).scaled(_PICTURE * 2, mode=smoothly) if picture else QImage()
                self._drawn.emit(class_file, file, image)

    def _hang(self, class_file: ClassFile, file: str, image: QImage) -> None:
        if class_file is self._class_file:
            self.pictures[file] = image
            for at, exhibit in enumerate(self.exhibits):
                if exhibit.file == file:
                    self.item(at).setIcon(self._framed(file))

    def _framed(self, file: str | None) -> QIcon:
        ratio, image = self.devicePixelRatioF(), self.pictures.get(file or "")
        picture = QPixmap(_PICTURE * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        frame = QRect(QPoint(), _PICTURE)
        with QPainter(picture) as painter:
            painter.setPen(theme.colour(Tone.MUTED))
            if image is not None and not image.isNull():
                painter.drawImage(frame, image.scaled(picture.size(), mode=Qt.TransformationMode.SmoothTransformation))
            else:
                words = tr("Nothing handed in") if file is None else "…" if image is None else tr("Cannot be shown")
                painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, words)
            painter.setPen(theme.wash(Tone.MUTED, 0.4))
            painter.drawRect(frame.adjusted(0, 0, -1, -1))
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # Otherwise it is tinted.
        return icon
