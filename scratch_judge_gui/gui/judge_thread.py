"""One run of the judge, away from the thread that paints."""

import logging
import threading

from PySide6.QtCore import QObject, QThread, Signal

from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.gui.settings import Limits, Pairing
from scratch_judge_gui.judging import Run
from scratch_judge_gui.judging.exercise import prepare_job
from scratch_judge_gui.judging.options import Options


class JudgeThread(QThread):
    began = Signal(object)  # the Run, once the project is loaded
    judged = Signal(object)  # a Result

    def __init__(self, pairing: Pairing, limits: Limits, run_python: bool, parent: QObject) -> None:
        super().__init__(parent)
        self.pairing = pairing
        self.failure: str | None = None
        self._limits, self._run_python = limits, run_python
        self._over = threading.Event()

    def stop(self) -> None:
        """Returns at once. The workers are gone by the time the thread finishes."""
        self._over.set()

    def run(self) -> None:
        try:
            self._judge()
        except JudgeError as error:
            self.failure = str(error)
        except Exception as error:  # Otherwise the run would just end, with no word of why.
            logging.getLogger(__name__).exception("Judging failed")
            self.failure = self.tr("This is a fault in Scratch Judge: {error}").format(error=repr(error))

    def _judge(self) -> None:
        options = Options(
            project_file=self.pairing.project,
            test_folder=self.pairing.folder,
            time=self._limits.time_ms,
            mem=self._limits.memory_mb * 1024,
            turbo=self._limits.turbo,
        )
        run = Run(prepare_job(options, run_python=self._run_python))
        try:
            self.began.emit(run)
            run.on("point", self.judged.emit).once("end", lambda _: self._over.set())
            self._over.wait()
        finally:
            run.cancel()
        run.wait()
