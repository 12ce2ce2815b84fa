"""Work that is done away from the thread that paints."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, Signal, Slot

from scratch_judge_gui.messages import JudgeError

_Value = TypeVar("_Value")


class Background(QObject):
    """Only the latest request is answered."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._latest: _Errand | None = None

    def request(
        self, work: Callable[[], _Value], done: Callable[[_Value], None], failed: Callable[[str], None]
    ) -> None:
        self._latest = _Errand(work, done, failed, self)
        self._latest.finished.connect(self._deliver)
        self._latest.start()

    @property
    def is_busy(self) -> bool:
        return self._latest is not None

    def cancel(self) -> None:
        self._latest = None

    def shut_down(self) -> None:
        self.cancel()
        for errand in self.findChildren(_Errand):
            errand.wait()

    @Slot()
    def _deliver(self) -> None:
        errand = self.sender()
        assert isinstance(errand, _Errand)
        errand.wait()  # `finished` comes a moment before the thread is safe to delete.
        errand.deleteLater()
        if errand is self._latest:
            self._latest = None
            errand.report()


class _Errand(QThread):
    def __init__(
        self, work: Callable[[], Any], done: Callable[[Any], None], failed: Callable[[str], None], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._work, self._done, self._failed = work, done, failed
        self._value: Any = None
        self._failure: str | None = None

    def run(self) -> None:
        try:
            self._value = self._work()
        except JudgeError as error:
            self._failure = str(error)
        except Exception as error:  # Otherwise the window would wait for ever.
            logging.getLogger(__name__).exception("Background work failed")
            self._failure = self.tr("This is a fault in Scratch Judge: {error}").format(error=repr(error))

    def report(self) -> None:
        if self._failure is None:
            self._done(self._value)
        else:
            self._failed(self._failure)


class Clerk(QObject):
    """Unlike `Background`, it does and answers every request, in their order."""

    _finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "class")
        self._is_open = True
        self._finished.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    def request(
        self, work: Callable[[], _Value], done: Callable[[_Value], object], failed: Callable[[str], object]
    ) -> Future[None]:
        def do() -> None:
            try:
                self._finished.emit(partial(done, work()))
            except JudgeError as error:
                self._finished.emit(partial(failed, str(error)))
            except Exception as error:  # Otherwise the window would wait for ever.
                logging.getLogger(__name__).warning("Work on a class failed", exc_info=True)
                fault = self.tr("This is a fault in Scratch Judge: {error}").format(error=repr(error))
                self._finished.emit(partial(failed, fault))

        return self._thread.submit(do)

    def shut_down(self) -> None:
        """What was asked for is still done, but not answered."""
        self._is_open = False
        self._thread.shutdown()

    @Slot(object)
    def _answer(self, answer: Callable[[], object]) -> None:
        if self._is_open:
            answer()
