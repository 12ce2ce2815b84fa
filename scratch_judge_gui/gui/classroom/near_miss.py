"""Offering the setting under which the selected answer is accepted, for the whole class."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from scratch_judge_gui.classroom.importing import Tests
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.results.near_miss_text import remedy
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.editing import save_change


class NearMissOffer(QWidget):
    def __init__(self, session: ClassSession) -> None:
        super().__init__()
        self._session = session
        self._offered: tuple[str, Suggestion] | None = None
        self._way_back: tuple[str, Suggestion] | None = None
        self.offer = Notice("inspect", tr("&Accept Them"), two_lines=True)
        self.taken = Notice("changed", tr("&Take It Back"))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.taken)
        column.addWidget(self.offer)
        self.hide()
        self.offer.button.clicked.connect(lambda: self._change(self._offered, undoing=False))
        self.taken.button.clicked.connect(lambda: self._change(self._way_back, undoing=True))
        session.opened.connect(lambda: self._show_taken(None, ""))
        session.changed.connect(lambda: self.setEnabled(session.task is None))

    def show_offer(self, problem: str, suggestion: Suggestion | None) -> None:
        self._offered = (problem, suggestion) if suggestion else None
        if suggestion:
            advice = tr("To accept such answers from every pupil: {remedy}.", remedy=remedy(suggestion))
            self.offer.set_text(suggestion.describe(), advice)
        else:
            self.offer.set_text("")
        self._fit()

    def _show_taken(self, way_back: tuple[str, Suggestion] | None, words: str) -> None:
        self._way_back = way_back
        self.taken.set_text(words)
        self._fit()

    def _fit(self) -> None:
        self.taken.setVisible(self._way_back is not None and self._offered is None)
        self.setVisible(bool(self._way_back or self._offered))

    def _change(self, wanted: tuple[str, Suggestion] | None, *, undoing: bool) -> None:
        session, desk = self._session, self._session.desk
        if wanted is None or desk is None:
            return
        problem, change = wanted

        def write() -> tuple[Tests, Suggestion]:
            tests = desk.writable_tests(problem)
            return tests, save_change(tests.folder, change)

        def done(found: tuple[Tests, Suggestion]) -> None:
            tests, reverse = found
            if undoing:
                self._show_taken(None, "")
            else:
                here, there = tr("Set for this class: {remedy}."), tr("Saved in the problem: {remedy}.")
                self._show_taken((problem, reverse), (here if tests.passing else there).format(remedy=remedy(change)))
            session.take_in(ClassInputs(), [tests])

        def failed(why: str) -> None:
            self.setEnabled(True)
            session.failed.emit(tr("The problem’s settings were not changed."), why)

        self.setEnabled(False)
        session.request(write, done, failed)
