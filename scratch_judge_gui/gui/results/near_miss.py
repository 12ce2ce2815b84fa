"""Offering the setting under which a failed point is accepted, and taking it back."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtWidgets import QVBoxLayout, QWidget

from scratch_judge_gui.gui.one_project.session import Phase, ProjectSession
from scratch_judge_gui.gui.results.near_miss_text import remedy
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.editing import save_change
from scratch_judge_gui.problem.places import is_protected


@dataclass(frozen=True)
class _Saved:
    folder: Path
    change: Suggestion
    reverse: Suggestion


class NearMisses(QWidget):
    """A zip or an example cannot be written to, so there the setting lasts while it is open."""

    def __init__(self, session: ProjectSession) -> None:
        super().__init__()
        self._session = session
        self._background = LatestTask(self)
        self._row = -1
        self._offered: Suggestion | None = None
        self._saved: _Saved | None = None
        self.offer = Notice("inspect", tr("Do That and Judge &Again"), two_lines=True)
        self.taken = Notice("changed", tr("&Undo"))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(theme.GAP)
        column.addWidget(self.taken)
        column.addWidget(self.offer)
        self.hide()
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
        if session.unsaved_change:
            text = tr("Set for now, but not saved, as a zip or an example cannot be changed: {remedy}.")
            self.taken.set_text(text.format(remedy=remedy(session.unsaved_change)))
        elif self._saved:
            text = tr("Saved in the problem’s settings, for every pupil: {remedy}.")
            self.taken.set_text(text.format(remedy=remedy(self._saved.change)))
        else:
            self.taken.set_text("")
        self._show_offer()
        self.setVisible(not (self.offer.isHidden() and self.taken.isHidden()))

    def _show_offer(self) -> None:
        """That of the selected point, or else the one that helps the most points."""
        results = self._session.results
        rows = range(len(results.points) if self._session.phase is Phase.ENDED else 0)
        found = {row: result.suggestion for row in rows if (result := results.result(row)) and result.suggestion}
        if not found:
            self._offered = None
            self.offer.set_text("")
            return
        counts = Counter(repr(each) for each in found.values())
        self._offered = offered = found.get(self._row) or max(found.values(), key=lambda each: counts[repr(each)])
        names = [results.points[row].name for row, each in found.items() if each == offered]
        if len(names) == 1:
            heading = tr(
                "Point {name} is nearly right: {seen}.", seen=offered.observation, name=plain_text.shorten(names[0], 30)
            )
        else:
            heading = tr("{count} points are nearly right: {seen}.", seen=offered.observation, count=len(names))
        advice = tr("To accept such answers from every pupil: {remedy}.", remedy=remedy(offered))
        self.offer.set_text(heading, advice)

    def _take(self) -> None:
        session, change = self._session, self._offered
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

        def failed(why: str) -> None:
            self.setEnabled(True)
            plain_text.show_problem(self.window(), tr("The problem’s settings were not changed."), why)

        self.setEnabled(False)
        self._background.request(lambda: save_change(folder, change), done, failed)
