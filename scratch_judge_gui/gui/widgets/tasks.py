"""Work that may be slow, done away from the thread that paints. Answers come back on that thread."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from scratch_judge_gui.messages import JudgeError, tr

_Value = TypeVar("_Value")

# Work that was given up may still be waiting for a slow drive, and must not hold up the next.
_THREADS_FOR_LATEST = 4


def failure_of(error: Exception) -> str:
    """What to tell the teacher of an error. One that is the program's own fault is also logged."""
    if isinstance(error, JudgeError):
        return error.message
    logging.getLogger(__name__).error("Background work failed", exc_info=error)
    return tr("This is a fault in Scratch Judge: {error}", error=repr(error))


class TasksInOrder(QObject):
    """Does and answers every request, one after another."""

    _finished = Signal(object, object)
    _threads = 1

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(self._threads, "task")
        self._wanted: set[object] = set()
        self._finished.connect(self._answer, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted)

    def request(
        self, work: Callable[[], _Value], done: Callable[[_Value], object], failed: Callable[[str], object]
    ) -> Future[None]:
        task = object()

        def do() -> None:
            try:
                self._finished.emit(task, partial(done, work()))
            except Exception as error:  # Otherwise the window would wait for ever.
                self._finished.emit(task, partial(failed, failure_of(error)))

        self._wanted.add(task)
        return self._executor.submit(do)

    def cancel(self) -> None:
        """Nothing that was asked for so far is answered."""
        self._wanted.clear()

    def shut_down(self) -> None:
        """Returns when the work is over, and answers none of it. The last request is still done: it may be a save."""
        self._wanted.clear()
        self._executor.shutdown()
        self._executor = ThreadPoolExecutor(self._threads, "task")

    @Slot(object, object)
    def _answer(self, task: object, answer: Callable[[], object]) -> None:
        if task in self._wanted:
            self._wanted.remove(task)
            answer()


class LatestTask(TasksInOrder):
    """Answers only the latest request, so holding an arrow key down queues nothing up."""

    _threads = _THREADS_FOR_LATEST
    _latest: Future[None] | None = None

    def request(
        self, work: Callable[[], _Value], done: Callable[[_Value], object], failed: Callable[[str], object]
    ) -> Future[None]:
        self.cancel()
        self._latest = super().request(work, done, failed)
        return self._latest

    def cancel(self) -> None:
        super().cancel()
        if self._latest is not None:
            self._latest.cancel()
