"""What is open and how far its judging has come. Widgets listen to this, and hold no state of their own."""

import os
from enum import Enum, auto
from pathlib import Path

from PySide6.QtCore import QObject, Signal, Slot

from scratch_judge_gui.gui.file_watcher import FileWatcher
from scratch_judge_gui.gui.judge_thread import JudgeThread
from scratch_judge_gui.gui.python_consent import PythonConsent
from scratch_judge_gui.gui.results_model import ResultsModel
from scratch_judge_gui.gui.settings import Limits, Pairing
from scratch_judge_gui.judging import Plan, Result, Run
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.testing.folder import PYTHON_FILE


class Phase(Enum):
    READY = auto()
    LOADING = auto()
    JUDGING = auto()
    ENDED = auto()
    FAILED = auto()


class Session(QObject):
    """With no `consent` to ask, it never runs a folder's Python."""

    changed = Signal()
    began = Signal(object)  # the Pairing, which is now known to be usable
    failed = Signal(str)

    def __init__(self, limits: Limits, parent: QObject, consent: PythonConsent | None = None) -> None:
        super().__init__(parent)
        self.limits = limits
        self.project: Path | None = None
        self.folder: Path | None = None
        self.phase = Phase.READY
        self.plan: Plan | None = None
        self.job: Job | None = None
        self.warnings: list[str] = []
        self.failure = ""
        self.project_changed = False
        self.python_left_out = False
        self._consent = consent
        self.results = ResultsModel(self)
        self._run: Run | None = None
        self._thread: JudgeThread | None = None
        self._watcher = FileWatcher(self)
        self._watcher.changed.connect(self._note_project_changed)

    @property
    def pairing(self) -> Pairing | None:
        return Pairing(self.project, self.folder) if self.project and self.folder else None

    @property
    def busy(self) -> bool:
        return self.phase in (Phase.LOADING, Phase.JUDGING)

    def open(self, project: Path | None = None, folder: Path | None = None) -> None:
        """Replaces whichever is given. The verdicts go, as they are about something else."""
        self.project = _absolute(project) if project else self.project
        self.folder = _absolute(folder) if folder else self.folder
        self._start_over(Phase.READY)

    def close(self) -> None:
        self.project = self.folder = None
        self._start_over(Phase.READY)

    def run(self) -> None:
        if (pairing := self.pairing) is None:
            return
        self._start_over(Phase.LOADING)
        self._watcher.watch(pairing.project)
        if self._consent:
            self._consent.check(pairing.folder, lambda allowed: self._judge(pairing, allowed), self._fail)
        else:
            self._judge(pairing, None)

    def ask_about_python_again(self) -> None:
        if self._consent and self.folder:
            self._consent.reconsider(self.folder)
            self.run()

    def stop(self) -> None:
        if self.busy:
            self._abandon_thread()
            self._end(Phase.ENDED)

    def shut_down(self) -> None:
        """Returns when no worker is left, also of runs that were abandoned."""
        self.stop()
        self._watcher.stop()
        for thread in self.findChildren(JudgeThread):
            thread.wait()

    def _judge(self, pairing: Pairing, python_allowed: bool | None) -> None:
        self.python_left_out = python_allowed is False
        self._thread = JudgeThread(pairing, self.limits, bool(python_allowed), self)
        self._thread.began.connect(self._begin)
        self._thread.judged.connect(self._record)
        self._thread.finished.connect(self._finish)
        self._thread.start()

    def _fail(self, failure: str) -> None:
        self.failure = failure
        self._end(Phase.FAILED)
        self.failed.emit(failure)

    def _start_over(self, phase: Phase) -> None:
        self._abandon_thread()
        self._watcher.stop()
        self.phase, self.plan, self.warnings, self.failure, self.project_changed = phase, None, [], "", False
        self.job, self.python_left_out = None, False
        self.results.start([])
        self.changed.emit()

    def _abandon_thread(self) -> None:
        """The thread winds down by itself. What it still sends is ignored."""
        if self._consent:
            self._consent.cancel()
        if self._thread is not None:
            self._thread.stop()
            self._thread = None

    def _end(self, phase: Phase) -> None:
        self.phase = phase
        self.results.end()
        self.changed.emit()

    def _is_current(self) -> bool:
        return self._thread is not None and self.sender() is self._thread

    @Slot(object)
    def _begin(self, run: Run) -> None:
        if self._is_current():
            self.phase, self.job, self._run = Phase.JUDGING, run.job, run
            self.plan = run.plan if any(not point.is_behaviour for point in run.points) else None
            # Python that is left out has a strip of its own.
            self.warnings = [each for each in run.warnings if not (self.python_left_out and PYTHON_FILE in each)]
            self.results.start(run.points)
            self.changed.emit()
            self.began.emit(self.pairing)

    @Slot(object)
    def _record(self, result: Result) -> None:
        if self._is_current() and self._run:
            self.results.grow_to(self._run.points)
            self.results.record(result)

    @Slot()
    def _finish(self) -> None:
        thread = self.sender()
        assert isinstance(thread, JudgeThread)
        thread.wait()  # `finished` comes a moment before the thread is safe to delete.
        thread.deleteLater()
        if thread is not self._thread:
            return
        self._thread = None
        if thread.failure:
            self._fail(thread.failure)
        else:
            self._end(Phase.ENDED)

    def _note_project_changed(self) -> None:
        self.project_changed = True
        self.changed.emit()


def _absolute(path: Path) -> Path:
    """Gives `.` and `..` a name to show, without asking a disk that may be slow or gone."""
    return Path(os.path.normpath(path.absolute()))
