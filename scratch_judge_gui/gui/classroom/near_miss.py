"""Offering the setting under which the selected answer is accepted, for the whole class."""

from scratch_judge_gui.classroom.importing import Tests
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.results.near_miss import NearMissStrip, remedy
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.editing import save_change


class ClassNearMisses(NearMissStrip):
    def __init__(self, session: ClassSession) -> None:
        super().__init__(tr("&Accept Them"), tr("&Take It Back"))
        self._session = session
        self._problem = self._taken = ""
        self._way_back: tuple[str, Suggestion] | None = None
        self.offer.button.clicked.connect(lambda: self._change(self._problem, self.offered))
        self.taken.button.clicked.connect(self._take_back)
        session.opened.connect(lambda: self._show_taken(None, ""))
        session.changed.connect(lambda: self.setEnabled(session.task is None))

    def show_offer(self, problem: str, suggestion: Suggestion | None) -> None:
        self._problem = problem
        self.show_state(suggestion, "" if suggestion else self._taken)  # There is room for only one of them.

    def _show_taken(self, way_back: tuple[str, Suggestion] | None, words: str) -> None:
        self._way_back, self._taken = way_back, words
        self.show_offer(self._problem, self.offered)

    def _take_back(self) -> None:
        if self._way_back:
            self._change(*self._way_back, undoing=True)

    def _change(self, problem: str, change: Suggestion | None, *, undoing: bool = False) -> None:
        session, importer = self._session, self._session.importer
        if importer is None or change is None:
            return

        def write() -> tuple[Tests, Suggestion]:
            tests = importer.writable_tests(problem)
            return tests, save_change(tests.folder, change)

        def done(found: tuple[Tests, Suggestion]) -> None:
            tests, reverse = found
            if undoing:
                self._show_taken(None, "")
            else:
                here, there = tr("Set for this class: {remedy}."), tr("Saved in the problem: {remedy}.")
                self._show_taken((problem, reverse), (here if tests.passing else there).format(remedy=remedy(change)))
            session.take_in(ClassInputs(), [tests])

        self.setEnabled(False)
        session.request(write, done, self.show_failure)
