"""The page on which a class is marked: it wires the grid, the cards and the actions to the session."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.importing import rename_problem
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.bars import FilterBar, FootNote, TitleBar, WarningStrips
from scratch_judge_gui.gui.classroom.class_card import ClassCard
from scratch_judge_gui.gui.classroom.first_rubric import FirstRubric
from scratch_judge_gui.gui.classroom.grid_model import FIRST, NAME, GridModel, Narrowing
from scratch_judge_gui.gui.classroom.grid_view import GridView
from scratch_judge_gui.gui.classroom.handing_back import HandingBack
from scratch_judge_gui.gui.classroom.matching_dialog import MatchingDialog
from scratch_judge_gui.gui.classroom.point_pane import PointPane
from scratch_judge_gui.gui.classroom.pupil_card import PupilCard
from scratch_judge_gui.gui.classroom.roles_tab import RolesTab
from scratch_judge_gui.gui.classroom.rule_changes import RuleChanges
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.classroom.views import Views
from scratch_judge_gui.gui.classroom.wording import answer_text
from scratch_judge_gui.gui.copies.line import CopiesLine
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import fill_menu
from scratch_judge_gui.gui.widgets.dialogs import ask, ask_for_name
from scratch_judge_gui.gui.widgets.layout import column, row, split
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.problem import IO

_CARD_WIDTH = 420


class ClassPage(QWidget):
    saving = Signal()  # what has just been typed, in any view
    pending_wanted = Signal()  # the first hand-in that is yet to be marked by eye
    place_shown = Signal()  # the selection or the class has changed

    def __init__(self, session: ClassSession, actions: ClassActions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        session.changed.connect(self._rescue_keys)  # Before any button is disabled.
        self.grid = GridModel(self)
        self.title_bar = TitleBar(session, actions, self.grid)
        self.warnings = WarningStrips(session, actions)
        self.handing_back = HandingBack(session)
        self.rules = RuleChanges(session)
        self.first_rubric = FirstRubric(session, actions)
        self.views = Views(self)
        self.filters = FilterBar(actions)
        self.table = GridView(self.grid)
        self.footnote = FootNote()
        self.copies = CopiesLine(session.edit)
        self.class_card = ClassCard(session, self.grid)
        self.pupil_card = PupilCard(session, actions)
        self.point = PointPane(session, actions, self.pupil_card.stage, self.rules)
        self._lay_out()
        self.roles = RolesTab(session, self.grid, self.views, actions.show_roles)
        self._connect_parts()
        self._connect_actions()
        self._refresh()

    @property
    def problem(self) -> str | None:
        """The one that is shown, or else that of the selected cell."""
        return self.grid.problem or (place.problem if (place := self.table.place) else None)

    @property
    def place(self) -> CellAddress | None:
        """The selected cell, while the grid is in view."""
        return self.table.place if self.views.current is self.marks_view else None

    def add_strip(self, strip: QWidget) -> None:
        self._strips.addWidget(strip)

    def save(self) -> None:
        self.pupil_card.save()
        self.saving.emit()

    def show_everyone(self, problem: str) -> None:
        self.filters.clear()
        self.class_card.let_go()
        if self.grid.problem != problem:
            self.filters.choose_problem(problem)

    def shut_down(self) -> None:
        for part in (self.class_card, self.point, self.pupil_card, self.copies, self.roles.view):
            part.shut_down()

    def _lay_out(self) -> None:
        marks = column((self.table, 1), row((self.footnote, 1), self.copies), spacing=2)
        upper, lower = QWidget(), QWidget()
        for half, wide, card in ((upper, marks, self.class_card), (lower, self.point, self.pupil_card)):
            card.setFixedWidth(_CARD_WIDTH)
            row((wide, 1), card, on=half, margins=0, spacing=theme.GAP + 2)
        self.marks_view = split({upper: 140, lower: 110}, vertical=True, gap=theme.GAP + 2)
        self.marks_view.setFocusProxy(self.table)
        self.views.add(self._actions.show_marks, self.marks_view)
        choices = row(self.views.tabs, (self.filters, 1), spacing=theme.MARGIN)
        strips = self.title_bar, self.warnings, self.first_rubric, self.rules, self.handing_back
        margins = theme.MARGIN, theme.GAP, theme.MARGIN, 2
        self._strips = column(*strips, spacing=theme.GAP)
        column(self._strips, choices, (self.views.stack, 1), on=self, margins=margins, spacing=theme.GAP)

    def _connect_parts(self) -> None:
        self._session.changed.connect(self._refresh)
        self._session.opened.connect(self._begin)
        self._session.marked.connect(self._select_something)
        self._session.marked.connect(self._compare)
        self._session.changed.connect(self._keep_copies_current)
        self.rules.offer_changed.connect(self._show_next_step)
        self.views.changed.connect(self._show_next_step)
        self.views.changed.connect(self._show_place)
        self.first_rubric.make_button.clicked.connect(self._show_empty_problem)
        self.filters.changed.connect(self._refresh)
        self.filters.changed.connect(self._keep_copies_current)
        self.filters.problems.currentIndexChanged.connect(self.class_card.let_go)
        self.filters.everyone_button.clicked.connect(self.class_card.let_go)
        self.class_card.group_changed.connect(self._show_grid)
        self.class_card.group_chosen.connect(self._go_to_group)
        self.class_card.chart.chosen.connect(lambda at: self.table.sort_by(FIRST + at))
        self.point.roles.class_requested.connect(lambda: self._go_to_role(None))
        self.point.review.role_wanted.connect(self._go_to_role)
        self.table.moved.connect(self._show_place)
        self.table.opened.connect(self._open_cell)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)

    def _connect_actions(self) -> None:
        actions, session, card = self._actions, self._session, self.pupil_card

        after_warning = partial(self.handing_back.warn_first, actions.next_review.trigger, self.pending_wanted.emit)
        effects: dict[QAction, Callable[[], object]] = {
            actions.mark: session.mark_again,
            actions.stop: session.stop,
            actions.matching: lambda: MatchingDialog(self.window(), session, actions, self.table.place).open(),
            actions.learn: self._learn_from_class,
            actions.rename_problem: self._rename_problem,
            actions.remove_problem: self._remove_problem,
            actions.next_failure: self._go_to_next_failure,
            actions.next_review: self._go_to_next_review,
            actions.mark_by_eye: self.pending_wanted.emit,
            actions.afresh_point: lambda: self._judge_afresh(whole_pupil=False),
            actions.afresh_pupil: lambda: self._judge_afresh(whole_pupil=True),
            actions.afresh_class: lambda: self.rules.judge_afresh(list(session.snapshot.marks.values())),
            actions.similar: self.copies.open_window,
            actions.search: self.filters.search.setFocus,
            actions.sort: lambda: self.table.sort_by(max(NAME, self.table.currentIndex().column())),
            actions.undo: lambda: session.edit(ClassFile.undo),
            actions.redo: lambda: session.edit(ClassFile.redo),
            actions.override: card.score.setFocus,
            actions.comment: card.comment.setFocus,
            actions.secret: self._set_secret,
            actions.save_copy: self.handing_back.save_copy,
            actions.export: lambda: after_warning(self._export),
            actions.fill_in: lambda: after_warning(lambda: self.handing_back.fill_in(self.grid.problem)),
            actions.feedback: lambda: after_warning(self.handing_back.write_feedback),
        }
        for action, effect in effects.items():
            # What has just been typed is saved first.
            action.triggered.connect(self.save)
            action.triggered.connect(lambda _=False, effect=effect: effect())
        card.score.returnPressed.connect(self.table.setFocus)

    def _rescue_keys(self) -> None:
        """A button that is disabled for a task would pass the keyboard on to whatever comes next."""
        focus = self.window().focusWidget()
        if self._session.task and isinstance(focus, QPushButton) and not self.views.stack.isAncestorOf(focus):
            self.views.current.setFocus()

    def _begin(self) -> None:
        self.filters.clear()
        self.table.setFocus()
        if not self._session.task:
            self._select_something()
            self._compare()

    def _show_empty_problem(self) -> None:
        """So that its hand-ins are those on which the editor tries the tests."""
        if name := self._session.snapshot.empty_problem:
            self.show_everyone(name)

    def _compare(self) -> None:
        if class_file := self._session.file:
            self.copies.session.compare(class_file, self._to_compare())

    def _to_compare(self) -> list[str] | None:
        """None for all. In a long term it is the assignment in view, or else the latest."""
        snapshot = self._session.snapshot
        if len(current := snapshot.current_problems) == len(snapshot.problems):
            return None
        return [self.grid.problem] if self.grid.problem else current

    def _keep_copies_current(self) -> None:
        copies, problems = self.copies.session, self._session.snapshot.problems
        if copies.file is not self._session.file:
            copies.clear()
        elif copies.problems != self._to_compare() or (
            not copies.is_busy and any(each.problem not in problems for each in copies.findings)
        ):
            self._compare()
        else:
            copies.reread()

    def _refresh(self) -> None:
        self.filters.show_problems(list(self._session.snapshot.problems))
        self._show_next_step()
        self._show_grid()
        self.title_bar.refresh()
        self.footnote.show_problem(self._session.snapshot, self.filters.problem)
        self.class_card.refresh()

    def _show_next_step(self) -> None:
        """Only one button stands out: a strip's, or else the first of these that has something to do."""
        snapshot, filters, is_on_marks = self._session.snapshot, self.filters, self.views.current is self.marks_view
        reviews, pending = len(snapshot.reviews), len(snapshot.to_mark_by_eye)
        filters.show_reviews(reviews)
        filters.show_pending(pending if is_on_marks else 0)
        self._actions.next_review.setEnabled(reviews > 0)
        self._actions.mark_by_eye.setEnabled(pending > 0)
        steps = {filters.review_button: reviews, filters.pending_button: pending, self.title_bar.export_button: 1}
        is_free = is_on_marks and not (self.rules.offered_for or snapshot.empty_problem)
        first = next(button for button, count in steps.items() if count)
        for button in steps:
            button.set_primary(is_free and button is first)

    def _show_grid(self) -> None:
        filters, group, before = self.filters, self.class_card.group, self.table.place
        keys = {pupil.key for pupil in group.answer.pupils} if group else None
        narrowing = Narrowing(filters.search.text(), filters.failures.isChecked(), keys)
        self.grid.show(self._session.snapshot, filters.problem, narrowing)
        self.table.fit_names()
        self.roles.refresh()
        filters.show_group(answer_text(group.answer) if group else "")
        if before and self.table.place is None:
            self.table.go_to(before)
        self._show_place()

    def _show_place(self) -> None:
        place = self.place
        self.pupil_card.show_place(place)
        self.point.show_place(place)
        self._enable_actions(place)
        self.place_shown.emit()

    def _enable_actions(self, place: CellAddress | None) -> None:
        actions, snapshot, task = self._actions, self._session.snapshot, self._session.task
        is_open = self._session.file is not None
        is_idle, can_edit = is_open and task is None, is_open and (task is None or task.is_marking)
        for action in (actions.mark, actions.export, actions.fill_in, actions.feedback, actions.afresh_class):
            action.setEnabled(is_idle)
        actions.override.setEnabled(place is not None)
        actions.comment.setEnabled(place is not None or self.views.current is not self.marks_view)
        actions.play.setEnabled(is_open)
        actions.similar.setEnabled(is_open)
        actions.afresh_pupil.setEnabled(is_idle and place is not None)
        actions.afresh_point.setEnabled(is_idle and place is not None and place.point is not None)
        actions.stop.setEnabled(bool(task and task.cancel))
        actions.save_copy.setEnabled(is_idle and snapshot.path is not None)
        actions.matching.setEnabled(can_edit)
        actions.edit_problem.setEnabled(self.problem in snapshot.folders)
        problem = snapshot.problems.get(self.problem or "")
        actions.learn.setEnabled(is_idle and problem is not None and any(each.kind == IO for each in problem.points))
        actions.rename_problem.setEnabled(is_idle and self.problem is not None)
        actions.remove_problem.setEnabled(is_idle and self.problem is not None and len(snapshot.problems) > 1)
        actions.undo.setEnabled(snapshot.undoable is not None)
        actions.redo.setEnabled(snapshot.redoable is not None)
        actions.secret.setEnabled(place is not None and place.point is not None)
        if not self._session.unsaved_edits:
            actions.secret.setChecked(place is not None and place.point in snapshot.problems[place.problem].secret)

    def _select_something(self) -> None:
        is_typing = self.pupil_card.score.hasFocus() or self.pupil_card.comment.hasFocus()
        if not (is_typing or self.table.selectionModel().hasSelection()):
            self.table.setCurrentIndex(self.grid.index(0, FIRST))
            if not self.grid.pupils or not self.grid.is_failure(0, FIRST):
                self.table.select_next_failure()

    def _go_to_group(self) -> None:
        if (group := self.class_card.group) and self.grid.pupils:
            self.table.go_to(CellAddress(self.grid.pupils[0].key, group.problem, group.answer.point_id))

    def _go_to_role(self, role: str | None) -> None:
        if place := self.table.place:
            if self.grid.problem != place.problem:
                self.filters.choose_problem(place.problem)
            self.roles.go_to(place, role)

    def _go_to_next_failure(self) -> None:
        self.views.show(self.marks_view)
        if self.table.select_next_failure():
            self.table.setFocus()

    def _go_to_next_review(self) -> None:
        self.views.show(self.marks_view)
        if place := self._session.snapshot.next_review(self.table.place):
            if self.grid.problem not in (None, place.problem):
                self.filters.choose_problem(place.problem)
            if not self.grid.index_of(place).isValid():
                self.filters.clear()
                self.class_card.let_go()
            self.table.go_to(place)
            self.table.setFocus()

    def _judge_afresh(self, *, whole_pupil: bool) -> None:
        if (place := self.table.place) and (mark := self._session.snapshot.mark_at(place)):
            if whole_pupil:
                self.rules.judge_afresh(self.grid.marks_of(mark.hand_in.pupil))
            else:
                self.rules.judge_afresh([mark], place.point)

    def _open_cell(self) -> None:
        if (place := self.table.place) and self.grid.problem is None:
            self.filters.choose_problem(place.problem)
        elif self._actions.step_through.isEnabled():
            self._actions.step_through.trigger()
        else:
            self._actions.play.trigger()

    def _show_menu(self, at: QPoint) -> None:
        actions = self._actions
        own_word = [actions.overrule, actions.override, actions.comment, actions.correct_reading, actions.secret]
        looking, term = [actions.play, actions.step_through, actions.history], [actions.late, actions.excused]
        menu = fill_menu(QMenu(self.window()), looking, own_word, term, [actions.sort, actions.matching])
        menu.insertMenu(actions.sort, actions.afresh_menu(menu))
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self.table.viewport().mapToGlobal(at))

    def _export(self) -> None:
        self.handing_back.export([pupil.key for pupil in self.grid.in_order(self._session.snapshot.pupils)])

    def _set_secret(self) -> None:
        if (place := self.table.place) and (point := place.point) is not None:
            secret = self._actions.secret.isChecked()
            self._session.edit(lambda class_file: class_file.set_secret(place.problem, point, secret))

    def _learn_from_class(self) -> None:
        if name := self.problem:
            self.rules.learn_from_class(name)

    def _rename_problem(self) -> None:
        if name := self.problem:

            def rename(new_name: str) -> None:
                self._session.edit(lambda class_file: rename_problem(class_file, name, new_name))

            ask_for_name(self.window(), tr("Rename the Assignment"), tr("The assignment’s name:"), name, rename)

    def _remove_problem(self) -> None:
        if name := self.problem:
            text = tr("Remove “{name}” from this class, with your scores and comments?")
            answers = {tr("&Remove"): lambda: self._session.remove_problem(name), tr("Cancel"): None}
            ask(self.window(), text.format(name=plain_text.shorten(name, 80)), answers)
