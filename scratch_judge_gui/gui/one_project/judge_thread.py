"""One run of the judge, away from the thread that paints."""

import logging
import threading
from dataclasses import dataclass

from PySide6.QtCore import QObject, QThread, Signal

from scratch_judge_gui.gui.limits import KB_IN_MB, SomeLimits, with_usual_limits
from scratch_judge_gui.gui.settings import Limits, Pairing
from scratch_judge_gui.judging import Run
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.prepare import prepare_job
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.problem import open_problem
from scratch_judge_gui.problem.compare.suggestion import Suggestion


@dataclass(frozen=True)
class Terms:
    """What the window adds to a problem's settings. `usual` gives way to the problem, and the others win over it."""

    usual: Limits
    changed: SomeLimits
    unsaved: Suggestion | None


class JudgeThread(QThread):
    began = Signal(object, object)  # the Run and its Problem, once the project is loaded
    judged = Signal(object)  # a Result

    def __init__(self, pairing: Pairing, terms: Terms, run_python: bool, parent: QObject) -> None:
        super().__init__(parent)
        self.pairing = pairing
        self.failure: str | None = None
        self._terms, self._run_python = terms, run_python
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
            self.failure = tr("This is a fault in Scratch Judge: {error}", error=repr(error))

    def _judge(self) -> None:
        problem, terms = open_problem(self.pairing.folder), self._terms
        settings = terms.unsaved.apply(problem.settings) if terms.unsaved else problem.settings
        options = Options(
            project_file=self.pairing.project,
            test_folder=self.pairing.folder,
            time=terms.changed.time_ms,
            mem=terms.changed.memory_mb and terms.changed.memory_mb * KB_IN_MB,
            turbo=terms.changed.turbo,
        )
        run = Run(prepare_job(options, run_python=self._run_python, settings=with_usual_limits(settings, terms.usual)))
        try:
            self.began.emit(run, problem)
            run.on("point", self.judged.emit).once("end", lambda _: self._over.set())
            self._over.wait()
        finally:
            run.cancel()
        run.wait()
