"""The selected cell in full: the comparison with its near miss, a behaviour test's log, or why there is neither."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.classroom.reviews import open_reviews
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.reviewing import ReviewStrip
from scratch_judge_gui.gui.classroom.rule_changes import RuleChanges
from scratch_judge_gui.gui.classroom.session import ClassSession, unless_closed
from scratch_judge_gui.gui.classroom.snapshot import CellAddress, credit_of, result_of
from scratch_judge_gui.gui.classroom.stage_picture import StagePicture
from scratch_judge_gui.gui.classroom.wording import note_on
from scratch_judge_gui.gui.debugger import DebugRequest, can_debug, point_request, smallest_request
from scratch_judge_gui.gui.results import verdicts
from scratch_judge_gui.gui.results.items import ByEyePanel
from scratch_judge_gui.gui.results.near_miss import advice_on
from scratch_judge_gui.gui.results.point_panel import PointPanel
from scratch_judge_gui.gui.results.smallest import SmallestInput
from scratch_judge_gui.gui.roles.strip import RoleStrip
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.layout import STRETCH, centred, column, row, stack
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds.rubric import MANUAL, at_level, credit_of_level, level_of_credit
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.problem import BEHAVIOUR, IO
from scratch_judge_gui.replay.kinds import REPLAYS


class _Run(NamedTuple):
    job: Job
    point: Point
    result: Result
    request: DebugRequest


class PointPane(QWidget):
    debug_requested = Signal(object)  # a DebugRequest

    def __init__(self, session: ClassSession, actions: ClassActions, stage: StagePicture, rules: RuleChanges) -> None:
        super().__init__()
        self._session, self._actions, self._stage, self._rules = session, actions, stage, rules
        self._background = LatestTask(self)
        self._shown: object = None
        self._place: CellAddress | None = None
        self._run: _Run | None = None
        self._debug_when_read = self._is_reading = False
        self.near_miss = Notice("inspect", tr("&Accept Them…"), two_lines=True)
        self.review = ReviewStrip(session, actions)
        self.roles = RoleStrip()
        self.roles.edit_requested.connect(session.edit)
        self.overrule_buttons: dict[str, ActionButton] = {}
        self.smallest = SmallestInput()
        self.panel = PointPanel(self._controls)
        by_eye = self.panel.panels[MANUAL]
        assert isinstance(by_eye, ByEyePanel)
        self.levels = by_eye.levels
        self.levels.setEnabled(True)
        self.comparison, self.log = self.panel.panels[IO], self.panel.panels[BEHAVIOUR]
        self.title = PlainLabel(bold=True, scale=1.2)
        self.reason = PlainLabel(muted=True, wrap=True)
        self.matching_button = ActionButton(actions.matching)
        self._note = self._note_card()
        self._panels = stack(self._note, self.panel)
        below = row(self.smallest, (self.review, 1))
        below.setAlignment(self.smallest, Qt.AlignmentFlag.AlignLeft)
        column((self._panels, 1), self.near_miss, self.roles, below, on=self, margins=0)
        self.near_miss.button.clicked.connect(self._accept_near_miss)
        rules.offer_changed.connect(self._show_near_miss)
        session.changed.connect(lambda: self.near_miss.setEnabled(session.task is None))
        actions.step_through.triggered.connect(self._debug)
        actions.overrule.triggered.connect(self._overrule)
        self.smallest.found.connect(self._debug_smallest)
        self.levels.chosen.connect(self._give_level)

    def show_place(self, place: CellAddress | None) -> None:
        class_file, mark = self._session.file, self._session.snapshot.mark_at(place)
        result = result_of(mark, place.point) if mark and place else None
        self._actions.step_through.setEnabled(can_debug(result))
        teachers_word = mark and (mark.corrections, open_reviews(mark), mark.cell_marks)
        shown = class_file, place, mark and (mark.hand_in, result or mark.waiting), teachers_word
        self._offer_overruling(mark, result)
        self.roles.show_mark(class_file, mark if result is None or result.kind == BEHAVIOUR else None)
        if shown == self._shown:
            return
        is_same_hand_in = bool(place and self._place and place[:2] == self._place[:2])
        self._shown, self._place, self._run, self._debug_when_read = shown, place, None, False
        self._is_reading = result is not None
        self.review.await_result()
        self.smallest.clear()
        if class_file and place and mark and result:
            if can_debug(result) or not is_same_hand_in:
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
        self.roles.shut_down()
        self.smallest.shut_down()
        self.panel.shut_down()

    def _controls(self, kind: str) -> QWidget:
        actions, controls = self._actions, QWidget()
        buttons = row(on=controls, margins=0)
        if kind != MANUAL:
            self.overrule_buttons[kind] = ActionButton(actions.overrule, "written")
            buttons.addWidget(self.overrule_buttons[kind])
        if kind in REPLAYS:
            buttons.addWidget(ActionButton(actions.step_through, "inspect"))
        return controls

    def _offer_overruling(self, mark: Mark | None, result: Result | None) -> None:
        self._actions.overrule.setEnabled(result is not None and result.kind != MANUAL)
        if mark and result:
            words = tr("Count as Failed") if credit_of(mark, result) == 1 else tr("Count as Passed")
            for button in self.overrule_buttons.values():
                button.show_as(tr("Take Back My Mark") if result.id in mark.cell_marks else words, "written")

    def _overrule(self) -> None:
        place, mark = self._place, self._session.snapshot.mark_at(self._place)
        if place and mark and (result := result_of(mark, place.point)):
            self._set_cell(place, result.id, None if result.id in mark.cell_marks else float(result.credit < 1))

    def _give_level(self, level: int | None) -> None:
        if self._place and self._run and (result := self._run.result).kind == MANUAL:
            credit = None if level is None else credit_of_level(level, len(result.facts["levels"]))
            self._set_cell(self._place, result.id, credit)

    def _set_cell(self, place: CellAddress, point: int, credit: float | None) -> None:
        self._session.edit_mark(place, ClassFile.set_cell, point, credit)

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
        elif mark.hand_in.file and not mark.has_points:
            self._show_note(tr("Nothing to mark by yet"), tr("You can play the project, and give your own score."))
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
        self._show_near_miss()
        self.review.show_result(self._place, None)
        self._stage.clear(tr("No run to show"))

    def _show_fault(self, why: str) -> None:
        self._is_reading = False
        self._show_note(tr("This test cannot be shown"), why)

    def _show_run(self, run: _Run) -> None:
        assert self._place is not None
        self._run, self._is_reading = run, False
        self.review.show_result(self._place, run.result)
        look = verdicts.look_of_review() if self.review.is_asking else verdicts.look_of(run.result.status)
        result, mark = run.result, self._session.snapshot.mark_at(self._place)
        if mark and (credit := mark.cell_marks.get(result.id)) is not None:
            look = verdicts.VerdictLook(tr("Your own mark"), "written", theme.Tone.ACCENT)
            if result.kind == MANUAL:
                result = at_level(result, level_of_credit(credit, len(result.facts["levels"])))
        self.panel.show_point(run.job, run.point, result, look)
        if not self.review.is_asking:
            self.smallest.show_point(run.job, run.point, run.result)
        self._panels.setCurrentWidget(self.panel)
        self._show_near_miss()
        if can_debug(result):
            self._stage.show_run(run.request.opening)
        else:
            self._stage.show_project(run.job.project_content)
        if self._debug_when_read:
            self._debug()

    def _show_near_miss(self) -> None:
        """Reading as a teacher would is the better offer, where there is both."""
        rule = self._run.result.suggestion if self._run else None
        if rule and self._place and self._place.problem != self._rules.offered_for:
            self.near_miss.set_text(rule.describe(), advice_on(rule))
        else:
            self.near_miss.set_text("")

    def _accept_near_miss(self) -> None:
        if self._place and self._run and (rule := self._run.result.suggestion):
            self._rules.propose(self._place.problem, rule)

    def _debug(self) -> None:
        self._debug_when_read = self._is_reading
        if self._run:
            self.debug_requested.emit(self._run.request)

    def _debug_smallest(self, job: Job, point: Point, result: Result) -> None:
        if self._run:
            request = smallest_request(job, point, result)
            self.debug_requested.emit(replace(request, project_name=self._run.request.project_name))


def _read(class_file: ClassFile, place: CellAddress, point_id: int, pupil_name: str) -> _Run:
    job, point, result = class_file.debugging(place.pupil, place.problem, point_id)
    # Pupils' files often share a name.
    named = replace(point_request(job, point, result), project_name=pupil_name)
    return _Run(job, point, result, named)
