"""What is open and how far its judging has come. Widgets listen to this, and hold no state of their own."""

import os
import threading
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer, Signal, Slot

from scratch_judge_gui.gui.one_project.table import ResultsModel
from scratch_judge_gui.gui.python_consent import PythonConsent
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.gui.widgets.tasks import LatestTask, failure_of
from scratch_judge_gui.judging import Plan, Result, Run
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.prepare import PYTHON_LEFT_OUT, prepare_job
from scratch_judge_gui.messages import find
from scratch_judge_gui.problem import Problem, open_problem
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits, LimitsInForce, backstop_for
from scratch_judge_gui.problem.problem import IO

POLL_MS = 400

_Stamp = tuple[int, int, int]


class FileWatcher(QObject):
    """Tells when a file changes. It polls, as Qt's watcher loses a replaced file and misses network drives."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path: Path | None = None
        self._reported: _Stamp | None = None
        self._last_seen: _Stamp | None = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    def watch(self, path: Path) -> None:
        """Reports changes from the file's present state."""
        self._path = path
        self._reported = self._last_seen = self._stamp()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _poll(self) -> None:
        stamp = self._stamp()
        # A file that is away or still growing is in the middle of being saved.
        settled = stamp is not None and stamp == self._last_seen
        self._last_seen = stamp
        if settled and stamp != self._reported:
            self._reported = stamp
            self.changed.emit()

    def _stamp(self) -> _Stamp | None:
        if self._path is None:
            return None
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino


class JudgeThread(QThread):
    began = Signal(object, object)  # the Run and its Problem, once the project is loaded
    judged = Signal(object)  # a Result

    def __init__(self, prepare: Callable[[WorkerPool], tuple[Job, Problem]], parent: QObject) -> None:
        super().__init__(parent)
        self.failure: str | None = None
        self._prepare = prepare
        self._over = threading.Event()

    def stop(self) -> None:
        """Returns at once. The workers are gone by the time the thread finishes."""
        self._over.set()

    def run(self) -> None:
        try:
            with WorkerPool() as pool:
                self._judge(pool)
        except Exception as error:  # Otherwise the run would just end, with no word of why.
            self.failure = failure_of(error)

    def _judge(self, pool: WorkerPool) -> None:
        job, problem = self._prepare(pool)
        run = Run(job, pool)
        try:
            self.began.emit(run, problem)
            run.on("point", self.judged.emit).once("end", lambda _: self._over.set())
            self._over.wait()
        finally:
            run.cancel()
        run.wait()


class Phase(Enum):
    READY = auto()
    LOADING = auto()
    JUDGING = auto()
    ENDED = auto()
    FAILED = auto()


class ProjectSession(QObject):
    """Judges one project against one folder. With no `consent` to ask, it never runs the folder's code.

    `limits` are the teacher's usual ones. `changed_limits` and `unsaved_change` last while this folder is open.
    """

    changed = Signal()
    began = Signal(object)  # the Pairing, which is now known to be usable
    failed = Signal(object)  # why

    def __init__(self, limits: Limits, parent: QObject, consent: PythonConsent | None = None) -> None:
        super().__init__(parent)
        self.limits = limits
        self.problem_limits = self.changed_limits = NO_LIMITS
        self.unsaved_change: Suggestion | None = None
        self.title = ""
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
        self._background = LatestTask(self)
        self._watcher = FileWatcher(self)
        self._watcher.changed.connect(self._note_project_changed)

    @property
    def pairing(self) -> Pairing | None:
        return Pairing(self.project, self.folder) if self.project and self.folder else None

    @property
    def busy(self) -> bool:
        return self.phase in (Phase.LOADING, Phase.JUDGING)

    @property
    def score(self) -> float:
        return self._run.score if self._run else 0

    @property
    def limits_in_force(self) -> LimitsInForce:
        return Limits.resolve(option=self.changed_limits, problem=self.problem_limits, usual=self.limits)

    def set_limit(self, name: str, value: Any) -> None:
        """`name` is a field of `Limits`. A limit that the problem sets is changed for that problem alone."""
        if (stated := getattr(self.problem_limits, name)) is None:
            self.limits = replace(self.limits, **{name: value})
        else:
            change: dict[str, Any] = {name: None if value == stated else value}
            self.changed_limits = replace(self.changed_limits, **change)
        self.changed.emit()

    def use_the_problems_limits(self) -> None:
        self.changed_limits = NO_LIMITS
        self.changed.emit()

    def open(self, project: Path | None = None, folder: Path | None = None) -> None:
        """Replaces whichever is given. The verdicts go, as they are about something else."""
        self.project = _absolute(project) if project else self.project
        if folder:
            if (path := _absolute(folder)) != self.folder:
                self._forget_problem()
            self.folder = path
            # What is wrong with the folder is told at Run.
            self._background.request(lambda: open_problem(path), self._show_problem, lambda why: None)
        self._start_over(Phase.READY)

    def close(self) -> None:
        self.project = self.folder = None
        self._forget_problem()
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
        self._background.shut_down()
        for thread in self.findChildren(JudgeThread):
            thread.wait()

    def _judge(self, pairing: Pairing, python_allowed: bool | None) -> None:
        self.python_left_out = python_allowed is False
        usual, changed, unsaved = self.limits, self.changed_limits, self.unsaved_change

        def prepare(pool: WorkerPool) -> tuple[Job, Problem]:
            problem = open_problem(pairing.folder)
            settings = unsaved.apply(problem.settings) if unsaved else problem.settings
            options = Options(
                pairing.project, pairing.folder, time=changed.time, mem=changed.memory, turbo=changed.turbo
            )
            job = prepare_job(options, run_python=bool(python_allowed), usual=usual, settings=settings, pool=pool)
            return job, problem

        self._thread = JudgeThread(prepare, self)
        self._thread.began.connect(self._begin)
        self._thread.judged.connect(self._record)
        self._thread.finished.connect(self._finish)
        self._thread.start()

    def _forget_problem(self) -> None:
        self._background.cancel()
        self.problem_limits = self.changed_limits = NO_LIMITS
        self.title, self.unsaved_change = "", None

    def _show_problem(self, problem: Problem) -> None:
        if (stated := _stated_limits(problem)) != self.problem_limits and not self.busy:
            self.changed_limits = NO_LIMITS
        self.title, self.problem_limits = problem.settings.title or "", stated
        self.changed.emit()

    def _take_warnings(self, run: Run) -> bool:
        """Whether there are new ones. Python that is left out has a strip of its own."""
        before = self.warnings
        self.warnings = [
            each for each in run.warnings if not (self.python_left_out and find(each, PYTHON_LEFT_OUT.code))
        ]
        return self.warnings != before

    def _fail(self, failure: str) -> None:
        self.failure = failure
        self._end(Phase.FAILED)
        self.failed.emit(failure)

    def _start_over(self, phase: Phase) -> None:
        self._abandon_thread()
        self._watcher.stop()
        self.phase, self.plan, self.warnings, self.failure, self.project_changed = phase, None, [], "", False
        self.job, self._run, self.python_left_out = None, None, False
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

    @Slot(object, object)
    def _begin(self, run: Run, problem: Problem) -> None:
        if self._is_current():
            self.phase, self.job, self._run = Phase.JUDGING, run.job, run
            self.plan = run.plan if any(point.kind == IO for point in run.points) else None
            self._take_warnings(run)
            self.results.start(run.points)
            self._show_problem(problem)
            self.began.emit(self.pairing)

    @Slot(object)
    def _record(self, result: Result) -> None:
        if self._is_current() and self._run:
            self.results.grow_to(self._run.points)
            self.results.record(result)
            if self._take_warnings(self._run):
                self.changed.emit()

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


def _stated_limits(problem: Problem) -> Limits:
    """What the problem sets, for the form to show. Where points have limits of their own, the largest."""
    settings = problem.settings
    time = max((point.time or settings.time or 0 for point in problem.points), default=settings.time)
    memory = max((point.memory or settings.memory or 0 for point in problem.points), default=settings.memory)
    if not time and settings.steps:  # The teacher's usual time then plays no part.
        time = backstop_for(settings.steps)
    return Limits(time or None, memory or None, settings.turbo)


def _absolute(path: Path) -> Path:
    """Gives `.` and `..` a name to show, without asking a disk that may be slow or gone."""
    return Path(os.path.normpath(path.absolute()))
