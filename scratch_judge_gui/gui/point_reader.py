"""Reading a point's files away from the thread that paints, since they may be large or on a slow drive."""

from dataclasses import dataclass, field

from PySide6.QtCore import QObject, QThread, Signal, Slot

from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.judging import Point


@dataclass(frozen=True)
class PointText:
    input: list[str] = field(default_factory=list)
    expected: list[str] = field(default_factory=list)
    failure: str = ""


class PointReader(QObject):
    """Only the latest request is answered, so holding an arrow key down queues nothing up."""

    read = Signal(object)  # a PointText

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: Point | None = None
        self._thread: _ReadThread | None = None

    def request(self, point: Point | None) -> None:
        self._wanted = point
        if point is not None and self._thread is None:
            self._thread = _ReadThread(point, self)
            self._thread.finished.connect(self._deliver)
            self._thread.start()

    def shut_down(self) -> None:
        self._wanted = None
        if self._thread is not None:
            self._thread.wait()

    @Slot()
    def _deliver(self) -> None:
        thread, self._thread = self._thread, None
        assert thread is not None
        thread.wait()
        thread.deleteLater()
        if thread.point is self._wanted:
            self.read.emit(thread.text)
        else:
            self.request(self._wanted)


class _ReadThread(QThread):
    def __init__(self, point: Point, parent: QObject) -> None:
        super().__init__(parent)
        self.point = point
        self.text = PointText()

    def run(self) -> None:
        try:
            self.text = PointText(self.point.read_input(), self.point.read_expected())
        except JudgeError as error:
            self.text = PointText(failure=str(error))
