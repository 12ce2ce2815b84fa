"""Adds the term to a class's page: the strips, and what the Term menu does."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from scratch_judge_gui.classroom.class_file import SUFFIX, ClassFile, classes_folder
from scratch_judge_gui.classroom.intake_plan import IntakePlan
from scratch_judge_gui.classroom.model import Mark, Terms
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.page import ClassPage
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.wording import distinct_names, one_line
from scratch_judge_gui.gui.term.history_dialog import HistoryDialog
from scratch_judge_gui.gui.term.intake_dialog import IntakeDialog, free_name
from scratch_judge_gui.gui.term.news import NewsStrip
from scratch_judge_gui.gui.term.placing_dialog import PlacingDialog
from scratch_judge_gui.gui.term.terms_dialog import TermsDialog
from scratch_judge_gui.gui.term.watching import WatchStrip
from scratch_judge_gui.gui.widgets import file_dialogs
from scratch_judge_gui.gui.widgets.dialogs import ask_for_choice, ask_for_name
from scratch_judge_gui.messages import tr


class TermTools(QObject):
    def __init__(self, page: ClassPage, session: ClassSession, actions: ClassActions) -> None:
        super().__init__(page)
        self._page, self._session, self._actions = page, session, actions
        self.watch = WatchStrip(session)
        self.news = NewsStrip(session, page.rules, self.watch)
        page.add_strip(self.watch)
        page.add_strip(self.news)
        session.confirm_plan = self._confirm_plan
        page.place_shown.connect(self._enable_actions)
        effects: dict[QAction, Callable[[], object]] = {
            actions.terms: self._ask_for_terms,
            actions.changes: self.news.show_changes,
            actions.history: self._show_history,
            actions.late: self._set_late,
            actions.excused: self._set_excused,
            actions.merge: self._merge,
            actions.place_files: self._place_files,
            actions.watch: self._ask_what_to_watch,
            actions.reuse: self._ask_for_other_class,
            actions.rename: self._rename,
            actions.contest: self._set_contest,
        }
        for action, effect in effects.items():
            action.triggered.connect(page.save)
            action.triggered.connect(lambda _=False, effect=effect: effect())

    def shut_down(self) -> None:
        self.watch.shut_down()

    @property
    def _mark(self) -> Mark | None:
        return self._session.snapshot.mark_at(self._page.place)

    def _enable_actions(self) -> None:
        actions, snapshot, mark = self._actions, self._session.snapshot, self._mark
        is_idle = self._session.file is not None and self._session.task is None
        for action in (actions.watch, actions.reuse, actions.rename, actions.contest):
            action.setEnabled(is_idle)
        actions.terms.setEnabled(is_idle and bool(snapshot.problems))
        actions.changes.setEnabled(is_idle and bool(snapshot.changes))
        actions.place_files.setEnabled(is_idle and bool(snapshot.unmatched and snapshot.pupils))
        actions.merge.setEnabled(is_idle and mark is not None and len(snapshot.pupils) > 1)
        actions.history.setEnabled(mark is not None)
        actions.excused.setEnabled(mark is not None)
        actions.late.setEnabled(mark is not None and mark.hand_in.file is not None)
        if not self._session.unsaved_edits:
            actions.late.setChecked(mark is not None and mark.late)
            actions.excused.setChecked(mark is not None and mark.excused)
            actions.contest.setChecked(snapshot.is_contest)

    def _confirm_plan(self, plan: IntakePlan, go_on: Callable[[IntakePlan | None], object]) -> None:
        dialog = IntakeDialog(self._page.window(), self._session, plan)
        dialog.finished.connect(lambda is_accepted: go_on(dialog.plan if is_accepted else None))
        dialog.open()

    def _ask_for_terms(self) -> None:
        dialog = TermsDialog(self._page.window(), self._session.snapshot, self._page.problem)
        dialog.accepted.connect(lambda: self._session.edit(partial(_set_terms, dialog.changed)))
        dialog.open()

    def _show_history(self) -> None:
        if mark := self._mark:
            HistoryDialog(self._page.window(), self._session.snapshot, mark.hand_in.pupil).open()

    def _set_late(self) -> None:
        if place := self._page.place:
            late = self._actions.late.isChecked()
            self._session.edit_mark(place, ClassFile.set_late, late)

    def _set_excused(self) -> None:
        if place := self._page.place:
            excused = self._actions.excused.isChecked()
            self._session.edit_mark(place, ClassFile.set_excused, excused)

    def _set_contest(self) -> None:
        is_contest = self._actions.contest.isChecked()
        self._session.edit(lambda class_file: class_file.set_contest(is_contest))

    def _rename(self) -> None:
        def rename(title: str) -> None:
            self._session.edit(lambda class_file: class_file.rename(title))

        title = self._session.snapshot.title
        ask_for_name(self._page.window(), tr("Rename the Class"), tr("The class’s name:"), title, rename)

    def _merge(self) -> None:
        if (place := self._page.place) is None:
            return
        others = distinct_names(self._session.snapshot.pupils)
        question = tr("“{name}” is the same pupil as this one, whose name is kept:", name=others.pop(place.pupil))

        def merge(at: int) -> None:
            self._session.edit(lambda class_file: class_file.merge_pupils(list(others)[at], place.pupil))

        ask_for_choice(self._page.window(), tr("Merge Two Rows"), question, list(others.values()), merge)

    def _place_files(self) -> None:
        dialog = PlacingDialog(self._page.window(), self._session.snapshot, self._page.grid.problem)

        def place() -> None:
            places = dialog.places
            self._session.edit(lambda class_file: class_file.give_files(places))

        dialog.accepted.connect(place)
        dialog.open()

    def _ask_for_other_class(self) -> None:
        session, window = self._session, self._page.window()

        def read(path: Path) -> None:
            failed = partial(session.failed.emit, tr("The class cannot be opened."))
            session.request(partial(_assignments_in, path), partial(ask_which, path), failed)

        def ask_which(path: Path, names: list[str]) -> None:
            def use(at: int) -> None:
                session.edit(partial(_copy_assignment, path, names[at]))

            question = tr("Its tests, secrets, weight and penalty are copied, but no pupil’s work.")
            if names:
                ask_for_choice(window, tr("Use an Assignment Again"), question, [*map(one_line, names)], use)
            else:
                session.failed.emit(tr("That cannot be added."), tr("That class has no assignment with tests."))

        kind, beside = tr("Classes (*{suffix})", suffix=SUFFIX), session.snapshot.path or classes_folder() / "_"
        file_dialogs.ask_for_file(window, tr("Choose the Other Class"), kind, beside, read)

    def _ask_what_to_watch(self) -> None:
        title = tr("Choose the Folder in Which Pupils Save")
        file_dialogs.ask_for_folder(self._page.window(), title, None, self._ask_what_for)

    def _ask_what_for(self, folder: Path) -> None:
        names = list(self._session.snapshot.problems)
        new = free_name(folder.name or tr("Assignment"), names)
        choices: dict[str, tuple[str, ...]] = {one_line(name): (name,) for name in names}
        if len(names) > 1:
            choices[tr("All: each file’s name tells which")] = tuple(names)
        choices[tr("A new assignment, “{name}”", name=one_line(new, 60))] = (new,)

        def use(at: int) -> None:
            self._watch(folder, list(choices.values())[at])

        question, first = tr("Which assignment is the work for?"), names.index(self._page.grid.problem or names[-1])
        ask_for_choice(self._page.window(), tr("Watch a Folder"), question, list(choices), use, first)

    def _watch(self, folder: Path, problems: tuple[str, ...]) -> None:
        def begin() -> None:
            self.watch.watch(folder, problems)
            if len(problems) == 1 and len(self._session.snapshot.problems) > 1:
                self._page.show_everyone(problems[0])

        if problems[0] in self._session.snapshot.problems:
            begin()
        else:
            self._session.edit(lambda class_file: class_file.add_empty_problem(problems[0]), then=begin)


def _set_terms(changed: dict[str, Terms], class_file: ClassFile) -> None:
    with class_file.one_step("terms"):
        for name, terms in changed.items():
            class_file.set_terms(name, terms)


def _assignments_in(path: Path) -> list[str]:
    with ClassFile(path, create=False) as other:
        return [problem.name for problem in other.problems() if problem.points]


def _copy_assignment(path: Path, name: str, class_file: ClassFile) -> None:
    with ClassFile(path, create=False) as other:
        class_file.copy_problem(other, name)
