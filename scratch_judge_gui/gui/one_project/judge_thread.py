"""One run of the judge, away from the thread that paints."""

import threading
from collections.abc import Callable

from PySide6.QtCore import QObject, QThread, Signal

from scratch_judge_gui.gui.widgets.tasks import failure_of
from scratch_judge_gui.judging import Run
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.problem import Problem


class JudgeThread(QThread):
    began = Signal(object, object)  # the Run and its Problem, once the project is loaded
    judged = Signal(object)  # a Result

    def __init__(self, prepare: Callable[[], tuple[Job, Problem]], parent: QObject) -> None:
        super().__init__(parent)
        self.failure: str | None = None
        self._prepare = prepare
        self._over = threading.Event()

    def stop(self) -> None:
        """Returns at once. The workers are gone by the time the thread finishes."""
        self._over.set()

    def run(self) -> None:
        try:
            self._judge()
        except Exception as error:  # Otherwise the run would just end, with no word of why.
            self.failure = failure_of(error)

    def _judge(self) -> None:
        job, problem = self._prepare()
        run = Run(job)
        try:
            self.began.emit(run, problem)
            run.on("point", self.judged.emit).once("end", lambda _: self._over.set())
            self._over.wait()
        finally:
            run.cancel()
        run.wait()
