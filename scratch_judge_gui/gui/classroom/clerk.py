"""Work that is done away from the window's thread, one piece after another."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from scratch_judge_gui.errors import JudgeError

_Value = TypeVar("_Value")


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
