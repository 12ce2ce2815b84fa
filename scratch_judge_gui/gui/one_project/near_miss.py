"""Which near miss one project's page offers, and what accepting it changes."""

import threading
from collections import Counter
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from scratch_judge_gui.classroom.preview import AS_A_TEACHER, could_read_as_a_teacher, results_under
from scratch_judge_gui.gui.one_project.session import Phase, ProjectSession
from scratch_judge_gui.gui.results.near_miss import NearMissStrip, remedy
from scratch_judge_gui.gui.widgets.plain_text import shorten
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.judging import Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.editing import save_change
from scratch_judge_gui.problem.places import is_protected


@dataclass(frozen=True)
class _Saved:
    folder: Path
    change: Suggestion
    reverse: Suggestion


class ProjectNearMisses(NearMissStrip):
    """Saves the setting in the problem. In a zip or an example, it lasts only while that is open."""

    def __init__(self, session: ProjectSession) -> None:
        super().__init__(tr("Do That and Judge &Again"), tr("&Undo"))
        self._session = session
        self._background = LatestTask(self)
        self._trying, self._trial_over = LatestTask(self), threading.Event()
        self._tried: Job | None = None
        self._as_a_teacher = ""  # what reading so would change, if anything
        self._row = -1
        self._saved: _Saved | None = None
        self.offer.button.clicked.connect(self._take)
        self.taken.button.clicked.connect(self._take_back)
        session.changed.connect(self._refresh)

    def follow_row(self, row: int) -> None:
        self._row = row
        self._refresh()

    def shut_down(self) -> None:
        self._trial_over.set()
        self._trying.shut_down()
        self._background.shut_down()

    def _refresh(self) -> None:
        session = self._session
        if self._saved and (self._saved.folder != session.folder or session.phase is Phase.READY):
            self._saved = None
        taken = ""
        if session.unsaved_change:
            taken = tr(
                "Set for now, but not saved, as a zip or an example cannot be changed: {remedy}.",
                remedy=remedy(session.unsaved_change),
            )
        elif self._saved:
            taken = tr(
                "Saved in the assignment’s settings, for every pupil: {remedy}.", remedy=remedy(self._saved.change)
            )
        self._try_as_a_teacher()
        offered, heading = (AS_A_TEACHER, self._as_a_teacher) if self._as_a_teacher else self._best_offer()
        if self._trying.is_busy:  # An offer must not turn into another under the mouse.
            offered = None
        self.show_state(offered, taken, heading)

    def _try_as_a_teacher(self) -> None:
        """Once for each run that has failed somewhere, in a folder with no settings."""
        session = self._session
        job = session.job if session.phase is Phase.ENDED else None
        if job is self._tried:
            return
        self._trial_over.set()
        self._trying.cancel()
        self._tried, self._as_a_teacher, self._trial_over = job, "", (over := threading.Event())
        counts = session.results.counts
        if job and could_read_as_a_teacher(job.problem) and counts[Status.AC] < counts.total() == len(job.points):
            trial = partial(results_under, job, AS_A_TEACHER, over.is_set)
            self._trying.request(trial, self._weigh, lambda _: self._refresh())

    def _weigh(self, tried: list[Result]) -> None:
        results = self._session.results
        passed = {each.id for row in range(len(results.points)) if (each := results.result(row)) and each.credit}
        gains = sum(each.status is Status.AC and each.id not in passed for each in tried)
        losses = sum(each.status is not Status.AC and each.id in passed for each in tried)
        if gains > losses:
            self._as_a_teacher = tr_count(
                "Read as a teacher would, {count} more test passes.",
                "Read as a teacher would, {count} more tests pass.",
                gains,
            )
            if losses:
                lost = tr_count(
                    "{count} test that passes now would fail.", "{count} tests that pass now would fail.", losses
                )
                self._as_a_teacher += f" {lost}"
        self._refresh()

    def _best_offer(self) -> tuple[Suggestion | None, str]:
        """That of the selected point, or else the one that helps the most points, with its heading."""
        results = self._session.results
        rows = range(len(results.points) if self._session.phase is Phase.ENDED else 0)
        found = {row: result.suggestion for row in rows if (result := results.result(row)) and result.suggestion}
        if not found:
            return None, ""
        counts = Counter(repr(each) for each in found.values())
        offered = found.get(self._row) or max(found.values(), key=lambda each: counts[repr(each)])
        names = [shorten(results.points[row].name, 30) for row, each in found.items() if each == offered]
        if len(names) == 1:
            return offered, tr("Test {name} is nearly right: {seen}.", name=names[0], seen=offered.observation)
        return offered, tr_count(
            "{count} test is nearly right: {seen}.",
            "{count} tests are nearly right: {seen}.",
            len(names),
            seen=offered.observation,
        )

    def _take(self) -> None:
        session, change = self._session, self.offered
        if not (change and session.job and session.folder):
            return
        if is_protected(session.job.problem.folder):
            session.unsaved_change = session.unsaved_change + change if session.unsaved_change else change
            session.run()
        else:
            self._write(session.folder, change, undoing=False)

    def _take_back(self) -> None:
        if self._saved:
            self._write(self._saved.folder, self._saved.reverse, undoing=True)
        else:
            self._session.unsaved_change = None
            self._session.run()

    def _write(self, folder: Path, change: Suggestion, *, undoing: bool) -> None:
        def done(reverse: Suggestion) -> None:
            self.setEnabled(True)
            self._saved = None if undoing else _Saved(folder, change, reverse)
            if self._session.folder == folder:
                self._session.run()

        self.setEnabled(False)
        self._background.request(lambda: save_change(folder, change), done, self.show_failure)
