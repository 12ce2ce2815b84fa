"""Watches a folder in which the pupils save their work, and has each project marked once it is whole."""

from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QApplication, QPushButton

from scratch_judge_gui.classroom.intake.watching import FolderNews, FolderWatcher
from scratch_judge_gui.classroom.intake_plan import Effect, IntakePlan
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.wording import one_line
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, tr_count

LOOK_EVERY_MS = 1500


class WatchStrip(Notice):
    """A pupil who saves again replaces their own work unasked. Other work is replaced only after the plan is shown."""

    toggled = Signal()

    def __init__(self, session: ClassSession) -> None:
        super().__init__("eye", tr("Stop Watching"), two_lines=True)
        self._session = session
        self._background = LatestTask(self)
        self._timer = QTimer(self, interval=LOOK_EVERY_MS)
        self._watcher: FolderWatcher | None = None
        self._problems: tuple[str, ...] = ()
        self._senders: set[tuple[str, str]] = set()
        self._news = FolderNews(is_there=True)
        self._trouble = ""
        self._has_news = self._is_taking = False
        self.setProperty("role", "card")
        self.changes_button = QPushButton(autoDefault=True)
        self.row.insertWidget(self.row.indexOf(self.button), self.changes_button)
        self._timer.timeout.connect(self._look)
        self.button.clicked.connect(self.stop)
        session.changed.connect(self._refresh)

    @property
    def is_watching(self) -> bool:
        return self._watcher is not None

    def watch(self, folder: Path, problems: tuple[str, ...]) -> None:
        self.stop()
        self._watcher, self._problems, self._senders = FolderWatcher(folder), problems, set()
        self._news, self._trouble, self._has_news, self._is_taking = FolderNews(is_there=True), "", False, False
        self._timer.start()
        self._look()
        self._refresh()
        self.toggled.emit()

    def stop(self) -> None:
        if self._watcher:
            self._watcher = None
            self._timer.stop()
            self._background.cancel()
            self.set_text("")
            self.toggled.emit()

    def shut_down(self) -> None:
        self.stop()
        self._background.shut_down()

    def _look(self) -> None:
        if self._watcher and not self._background.is_busy:
            self._background.request(self._watcher.look, self._hear, self._note_trouble)

    def _hear(self, news: FolderNews) -> None:
        self._news, self._has_news = news, self._has_news or bool(news.whole)
        is_free = not (self._is_taking or self._session.task or QApplication.activeModalWidget())
        if self._has_news and news.is_there and is_free:
            self._plan()
        self._refresh()

    def _plan(self) -> None:
        watcher, importer, problems = self._watcher, self._session.importer, self._problems
        if watcher is None or importer is None:
            return

        def take(plan: IntakePlan) -> None:
            if self._watcher is not watcher:
                return
            if self._session.task:  # The teacher has begun something meanwhile.
                self._note_trouble("")
            else:
                self._session.take_plan(plan, asking=self._needs_asking(plan), then=self._follow)

        self._has_news, self._is_taking = False, True
        self._session.request(
            lambda: importer.plan((watcher.folder,), problems, whole_only=True), take, self._note_trouble
        )

    def _needs_asking(self, plan: IntakePlan) -> bool:
        doubted = {doubt.sender.key for doubt in plan.doubts}
        return any(
            each.effect is Effect.REPLACES or (each.effect is Effect.ADDED and each.sender.key in doubted)
            for each in plan.arrivals
            if (each.sender.key, each.problem) not in self._senders
        )

    def _follow(self, done: IntakePlan | None) -> None:
        self._is_taking, self._trouble = False, ""
        if done is None:
            self.stop()
            return
        self._problems = done.offer.problems
        self._senders.update((each.sender.key, each.problem) for each in done.arrivals)

    def _note_trouble(self, why: str) -> None:
        """The next look tries again."""
        self._trouble, self._has_news, self._is_taking = why, True, False
        self._refresh()

    def _refresh(self) -> None:
        snapshot = self._session.snapshot
        if self._session.file is None or any(name not in snapshot.problems for name in self._problems):
            self.stop()
        if self._watcher is None:
            return
        missing = [
            pupil.name
            for pupil in snapshot.pupils
            if not any(
                (mark := snapshot.marks[pupil.key, name]).hand_in.file or mark.excused for name in self._problems
            )
        ]
        words = tr_count(
            "Watching “{folder}”: {count} pupil of {total} has handed in.",
            "Watching “{folder}”: {count} pupils of {total} have handed in.",
            len(snapshot.pupils) - len(missing),
            folder=one_line(self._watcher.folder.name or str(self._watcher.folder), 60),
            total=len(snapshot.pupils),
        )
        if unfinished := len(self._news.unfinished):
            words += " " + tr_count("{count} file is not whole yet.", "{count} files are not whole yet.", unfinished)
        trouble = self._trouble if self._news.is_there else tr("The folder cannot be reached. Nothing is lost.")
        self.icon.set_icon(*(("warning", Tone.WARNING) if trouble else ("eye", Tone.ACCENT)))
        waiting_for = tr("Not yet: {names}", names=", ".join(missing)) if missing else str(self._watcher.folder)
        changed = len(snapshot.changes)
        self.changes_button.setText(tr_count("{count} Score Changed…", "{count} Scores Changed…", changed))
        self.changes_button.setVisible(changed > 0)
        self.set_text(words, trouble or waiting_for)
