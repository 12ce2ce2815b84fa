"""Which near miss one project's page offers, and what accepting it changes."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from scratch_judge_gui.gui.one_project.session import Phase, ProjectSession
from scratch_judge_gui.gui.results.near_miss import NearMissStrip, remedy
from scratch_judge_gui.gui.widgets.plain_text import shorten
from scratch_judge_gui.gui.widgets.tasks import LatestTask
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
        self._row = -1
        self._saved: _Saved | None = None
        self.offer.button.clicked.connect(self._take)
        self.taken.button.clicked.connect(self._take_back)
        session.changed.connect(self._refresh)

    def follow_row(self, row: int) -> None:
        self._row = row
        self._refresh()

    def shut_down(self) -> None:
        self._background.shut_down()

    def _refresh(self) -> None:
        session = self._session
        if self._saved and (self._saved.folder != session.folder or session.phase is Phase.READY):
            self._saved = None
        taken = ""
        if session.unsaved_change:
            text = tr("Set for now, but not saved, as a zip or an example cannot be changed: {remedy}.")
            taken = text.format(remedy=remedy(session.unsaved_change))
        elif self._saved:
            taken = tr("Saved in the problem’s settings, for every pupil: {remedy}.", remedy=remedy(self._saved.change))
        offered, heading = self._best_offer()
        self.show_state(offered, taken, heading)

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
            return offered, tr("Point {name} is nearly right: {seen}.", name=names[0], seen=offered.observation)
        return offered, tr_count(
            "{count} point is nearly right: {seen}.",
            "{count} points are nearly right: {seen}.",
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
