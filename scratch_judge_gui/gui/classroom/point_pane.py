"""The selected cell in full: the comparison with its near miss, a behaviour test's log, or why there is neither."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.importing import Tests
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.session import ClassSession, unless_closed
from scratch_judge_gui.gui.classroom.snapshot import CellAddress, result_of
from scratch_judge_gui.gui.classroom.stage_picture import StagePicture
from scratch_judge_gui.gui.classroom.wording import note_on
from scratch_judge_gui.gui.debugger import DebugRequest, can_debug, point_request
from scratch_judge_gui.gui.results import verdicts
from scratch_judge_gui.gui.results.near_miss import NearMissStrip, remedy
from scratch_judge_gui.gui.results.point_panel import PointPanel
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.layout import STRETCH, centred, column, row, stack
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.editing import save_change
from scratch_judge_gui.problem.problem import BEHAVIOUR, IO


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


class _Run(NamedTuple):
    job: Job
    point: Point
    result: Result
    request: DebugRequest


class PointPane(QWidget):
    debug_requested = Signal(object)  # a DebugRequest

    def __init__(self, session: ClassSession, actions: ClassActions, stage: StagePicture) -> None:
        super().__init__()
        self._session, self._actions, self._stage = session, actions, stage
        self._background = LatestTask(self)
        self._shown: object = None
        self._place: CellAddress | None = None
        self._run: _Run | None = None
        self._debug_when_read = self._is_reading = False
        self.near_miss = ClassNearMisses(session)
        self.panel = PointPanel(self._controls)
        self.comparison, self.log = self.panel.panels[IO], self.panel.panels[BEHAVIOUR]
        self.title = PlainLabel(bold=True, scale=1.2)
        self.reason = PlainLabel(muted=True, wrap=True)
        self.matching_button = ActionButton(actions.matching)
        self._note = self._note_card()
        self._panels = stack(self._note, self.panel)
        column((self._panels, 1), self.near_miss, on=self, margins=0)
        actions.step_through.triggered.connect(self._debug)

    def show_place(self, place: CellAddress | None) -> None:
        class_file, mark = self._session.file, self._session.snapshot.mark_at(place)
        result = result_of(mark, place.point) if mark and place else None
        self._actions.step_through.setEnabled(can_debug(result))
        shown = class_file, place, mark and (mark.hand_in, result or mark.waiting)
        if shown == self._shown:
            return
        self._shown, self._place, self._run, self._debug_when_read = shown, place, None, False
        self._is_reading = result is not None
        if class_file and place and mark and result:
            self._stage.clear()
            name = mark.hand_in.pupil.name
            self._background.request(
                unless_closed(lambda: _read(class_file, place, result.id, name)), self._show_run, self._show_fault
            )
        else:
            self._background.cancel()
            self._explain(mark)

    def shut_down(self) -> None:
        self._background.shut_down()
        self.panel.shut_down()

    def _controls(self) -> QWidget:
        controls = QWidget()
        secret, step_through = _box_for(self._actions.secret, tr("Secret")), self._actions.step_through
        row(secret, ActionButton(step_through, "inspect"), on=controls, margins=0)
        return controls

    def _note_card(self) -> QFrame:
        card = QFrame()
        card.setProperty("role", "card")
        for label in (self.title, self.reason):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        margins = 4 * theme.MARGIN, theme.GAP, 4 * theme.MARGIN, theme.GAP
        column(STRETCH, self.title, self.reason, centred(self.matching_button), STRETCH, on=card, margins=margins)
        return card

    def _explain(self, mark: Mark | None) -> None:
        if mark is None:
            advice = tr("You then see its input, and the expected output beside the pupil’s.")
            self._show_note(tr("Choose a cell"), advice)
        elif mark.waiting or mark.results:
            self._show_note(tr("Not marked yet") if mark.waiting else tr("No such test"), mark.hand_in.note)
        else:
            title = tr("This file cannot be judged") if mark.hand_in.file else tr("No project to mark")
            self._show_note(title, note_on(mark.hand_in), can_match=True)

    def _show_note(self, title: str, reason: str, *, can_match: bool = False) -> None:
        self.title.setText(title)
        self.reason.setText(plain_text.shorten(reason, 400))
        self.matching_button.setVisible(can_match)
        self._panels.setCurrentWidget(self._note)
        self.near_miss.show_offer("", None)
        self._stage.clear(tr("No run to show"))

    def _show_fault(self, why: str) -> None:
        self._is_reading = False
        self._show_note(tr("This point cannot be shown"), why)

    def _show_run(self, run: _Run) -> None:
        assert self._place is not None
        self._run, self._is_reading = run, False
        self.panel.show_point(run.job, run.point, run.result, verdicts.look_of(run.result.status))
        self._panels.setCurrentWidget(self.panel)
        self.near_miss.show_offer(self._place.problem, run.result.suggestion)
        self._stage.show_run(run.request.opening)
        if self._debug_when_read:
            self._debug()

    def _debug(self) -> None:
        self._debug_when_read = self._is_reading
        if self._run:
            self.debug_requested.emit(self._run.request)


def _read(class_file: ClassFile, place: CellAddress, point_id: int, pupil_name: str) -> _Run:
    job, point, result = class_file.debugging(place.pupil, place.problem, point_id)
    # Pupils' files often share a name.
    named = replace(point_request(job, point, result), project_name=pupil_name)
    return _Run(job, point, result, named)


def _box_for(action: QAction, words: str) -> QCheckBox:
    box = QCheckBox(words)
    box.setToolTip(action.statusTip())
    box.clicked.connect(action.trigger)
    action.toggled.connect(box.setChecked)
    action.enabledChanged.connect(box.setEnabled)
    return box
