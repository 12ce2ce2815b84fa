"""Changes to how a class is marked. Each shows who gains and who loses before it is made, and can be taken back."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QPushButton, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.importing import Tests, read_sources, write_sources
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.classroom.marking import forget_results
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.classroom.preview import (
    AS_A_TEACHER,
    ComparedScore,
    Preview,
    preview_as_a_teacher,
    score_changes,
)
from scratch_judge_gui.gui.classroom.lessons_dialog import LessonsDialog
from scratch_judge_gui.gui.classroom.session import ClassSession, Task
from scratch_judge_gui.gui.classroom.snapshot import first_failure
from scratch_judge_gui.gui.classroom.wording import changes_text, one_line, score_text, who_changes
from scratch_judge_gui.gui.results.near_miss import remedy
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import column
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.editing import Pair, add_pairs, save_change

_Next = Callable[[], object]


class ScoreChangesDialog(ThemedDialog):
    """Lists who gains and who loses. If anyone loses, Enter keeps the marks as they are."""

    def __init__(self, parent: QWidget, lead: str, changes: Sequence[ComparedScore]) -> None:
        super().__init__(parent, tr("Who Gains and Who Loses"), tr("Change the Marks"))
        self.changes = changes
        self.summary = PlainLabel(changes_text(changes), bold=True, wrap=True)
        titles = tr("Pupil"), tr("Assignment"), tr("Old score"), tr("New score")
        self.table = Rows(tr("Scores that change"), titles, self._cell)
        self.table.refresh(len(changes))
        self.table.setColumnHidden(1, len({change.problem for change in changes}) == 1)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.setMinimumSize(540, 220)
        self.cancel_button.setText(tr("Keep the Marks"))
        for widget in (PlainLabel(lead, wrap=True), self.summary, self.table, self.buttons):
            self.column.addWidget(widget)
        self.open()
        harmless = self.cancel_button if _anyone_loses(changes) else self.accept_button
        harmless.setDefault(True)
        harmless.setFocus()

    def _cell(self, at: int, section: int) -> RowCell:
        change = self.changes[at]
        if section < 3:
            return RowCell((one_line(change.pupil.name), one_line(change.problem), score_text(change.before))[section])
        score = score_text(change.after)
        if change.after < change.before:
            return RowCell(tr("{score}, lower", score=score), Tone.BAD, "wrong")
        if change.needs_eye:
            return RowCell(tr("{score}, needs your eye", score=score), Tone.ACCENT, "eye")
        return RowCell(tr("{score}, higher", score=score), Tone.GOOD, "accepted")


class RuleChanges(QWidget):
    """It is itself the strips: the offer to read as a teacher would, and the last change with its way back."""

    offer_changed = Signal()
    told = Signal()  # the strip of the last change has come or gone

    def __init__(self, session: ClassSession) -> None:
        super().__init__()
        self._session = session
        self._way_back: _Next | None = None
        self._offers: dict[str, list[ComparedScore]] = {}
        self._problems: set[str] = set()
        self._declined: set[str] = set()
        self._before_afresh: list[Mark] = []
        self.offer = Notice("inspect", tr("Mark as a Teacher Rea&ds It"), two_lines=True)
        self.offer.button.setProperty("role", "primary")
        self.decline_button = QPushButton(tr("Keep It Exact"), autoDefault=True)
        self.offer.row.addWidget(self.decline_button)
        self.taken = Notice("changed", tr("Take &It Back"))
        self.taken.setProperty("role", "card")
        close_button = QPushButton(tr("Close"), autoDefault=True)
        self.taken.row.addWidget(close_button)
        column(self.offer, self.taken, on=self, margins=0, spacing=theme.GAP)
        self.hide()
        self.offer.button.clicked.connect(self._take_offer)
        self.decline_button.clicked.connect(self._decline_offer)
        self.taken.button.clicked.connect(self._take_back)
        close_button.clicked.connect(self.put_away)
        session.vet = self._vet
        session.opened.connect(self._begin)
        session.marked.connect(self._follow_marking)
        session.changed.connect(self._refresh)

    @property
    def offered_for(self) -> str | None:
        """The problem for which reading as a teacher would is on offer."""
        return next((name for name, changes in self._offers.items() if changes), None)

    def put_away(self) -> None:
        """Closes the strip of the last change."""
        self._tell("")

    def propose(self, problem: str, rule: Suggestion) -> None:
        lead = tr("The rule would be: {remedy}.", remedy=remedy(rule))

        def preview(tests: Tests) -> None:
            self._preview([tests], rule, lambda changes: self._confirm(lead, changes, partial(self._save, tests, rule)))

        self._with_writable_tests(problem, preview)

    def learn_from_class(self, problem: str) -> None:
        if class_file := self._session.file:
            dialog = LessonsDialog(self.window(), class_file, problem)
            dialog.agreed.connect(lambda pairs: self._with_writable_tests(problem, partial(self._add_tests, pairs)))
            dialog.open()

    def judge_afresh(self, marks: list[Mark], point_id: int | None = None) -> None:
        self._before_afresh = marks
        self._session.edit(lambda class_file: forget_results(class_file, marks, point_id))

    def _add_tests(self, pairs: list[Pair], tests: Tests) -> None:
        session = self._session
        session.request(
            lambda: add_pairs(tests.folder, pairs),
            lambda _: session.take_in(ClassInputs(), [tests]),
            partial(session.failed.emit, tr("The tests were not added.")),
        )

    def _vet(self, tests: list[Tests], go_on: Callable[[list[Tests]], object]) -> None:
        """Before tests are read in again."""
        session = self._session
        known = [each.name for each in tests if each.name in session.snapshot.problems]
        if not known or (class_file := session.file) is None:
            go_on(tests)
            return
        links = {name: session.snapshot.folders.get(name) for name in known}

        def take(changes: list[ComparedScore], earlier: list[Tests]) -> None:
            way_back = partial(session.take_in, ClassInputs(), earlier, vetted=True, then=partial(self._relink, links))
            self._tell(tr("The changed tests are in use. {changes}", changes=changes_text(changes)), way_back)
            go_on(tests)

        def weigh(earlier: list[Tests], changes: list[ComparedScore]) -> None:
            if not changes:
                go_on(tests)
                return
            dialog = ScoreChangesDialog(self.window(), tr("The tests or their rules have changed."), changes)
            changed = {change.problem for change in changes}
            dialog.accepted.connect(partial(take, changes, [each for each in earlier if each.name in changed]))
            dialog.rejected.connect(lambda: go_on([each for each in tests if each.name not in changed]))

        session.request(
            lambda: [Tests(name, class_file.problem_folder(name), passing=True) for name in known],
            lambda earlier: self._preview(tests, None, partial(weigh, earlier)),
            lambda _: go_on(tests),  # Stored tests that cannot be read are mended by these.
        )

    def _relink(self, links: dict[str, Path | None]) -> None:
        """The class goes by its earlier copy of the tests, but still knows their folder."""

        def relink(class_file: ClassFile) -> None:
            sources = read_sources(class_file)
            sources.problems |= {name: folder for name, folder in links.items() if folder}
            write_sources(class_file, sources)

        self._session.edit(relink)

    def _preview(
        self, tests: list[Tests], rule: Suggestion | None, then: Callable[[list[ComparedScore]], object]
    ) -> None:
        if class_file := self._session.file:
            preview = Preview(class_file, tests, rule)
            task = Task(tr("Finding who gains and who loses…"), preview.progress, preview.cancel)
            trouble = tr("The class was not marked again.")
            self._session.run_long(task, preview.run, lambda changes: preview.cancelled or then(changes), trouble)

    def _confirm(self, lead: str, changes: list[ComparedScore], make: Callable[[list[ComparedScore]], None]) -> None:
        if changes:
            ScoreChangesDialog(self.window(), lead, changes).accepted.connect(lambda: make(changes))
        else:
            make(changes)

    def _with_writable_tests(self, problem: str, use: Callable[[Tests], None]) -> None:
        session = self._session
        if importer := session.importer:
            session.request(
                lambda: [importer.writable_tests(problem)],
                lambda tests: session.ask_about(tests, lambda answered: use(answered[0]), self._complain),
                self._complain,
            )

    def _save(self, tests: Tests, rule: Suggestion, changes: list[ComparedScore] | None) -> None:
        """With no `changes`, it takes a rule back."""

        def done(reverse: Suggestion) -> None:
            if changes is not None:
                here, there = (
                    tr("Set for this class: {remedy}. {changes}"),
                    tr("Saved in the assignment: {remedy}. {changes}"),
                )
                words = (here if tests.passing else there).format(remedy=remedy(rule), changes=changes_text(changes))
                self._tell(words, partial(self._save, tests, reverse, None))
            self._session.take_in(ClassInputs(), [tests], vetted=True)

        self._show_offers({})
        self._session.request(lambda: save_change(tests.folder, rule), done, self._complain)

    def _complain(self, why: str) -> None:
        self._session.failed.emit(tr("The assignment’s settings were not changed."), why)

    def _take_back(self) -> None:
        if way_back := self._way_back:
            self._tell("")
            way_back()

    def _tell(self, words: str, way_back: _Next | None = None) -> None:
        self._way_back = way_back
        self.taken.button.setVisible(way_back is not None)
        self.taken.set_text(words)
        self.setVisible(bool(words or self.offered_for))
        self.told.emit()

    def _refresh(self) -> None:
        self.setEnabled(self._session.task is None)
        before, self._problems = self._problems, set(self._session.snapshot.problems)
        if before - self._problems:  # The way back must not bring a removed problem with it.
            self._tell("")
            self._show_offers({name: each for name, each in self._offers.items() if name in self._problems})

    def _begin(self) -> None:
        self._declined, self._before_afresh = set(), []
        self._tell("")
        self._look_for_offers()

    def _follow_marking(self) -> None:
        marks, before, self._before_afresh = self._session.snapshot.marks, self._before_afresh, []
        pairs = [(old, new) for old in before if (new := marks.get((old.hand_in.pupil.key, old.hand_in.problem)))]
        if pairs and not any(new.waiting for _, new in pairs):
            changes = score_changes(pairs)
            self._tell(tr("Judged afresh. {changes} {who}", changes=changes_text(changes), who=who_changes(changes)))
        self._look_for_offers()

    def _look_for_offers(self) -> None:
        """Tries quietly, while the teacher goes on, whether reading as a teacher would changes any mark."""
        session = self._session
        self._show_offers({})
        if session.task or session.snapshot.unmarked or (class_file := session.file) is None:
            return
        failed = {name for (_, name), mark in session.snapshot.marks.items() if first_failure(mark)} - self._declined
        names = [name for name in session.snapshot.current_problems if name in failed]

        def try_out(previews: dict[str, Preview | None]) -> None:
            for name, preview in previews.items():
                if preview:
                    session.run_aside(preview.run, partial(found, name, preview), preview.cancel)

        def found(name: str, preview: Preview, changes: list[ComparedScore]) -> None:
            if not preview.cancelled:
                self._show_offers(self._offers | {name: changes})

        session.request(
            lambda: {name: preview_as_a_teacher(class_file, name) for name in names}, try_out, lambda _: None
        )

    def _show_offers(self, offers: dict[str, list[ComparedScore]]) -> None:
        self._offers, text, who = offers, "", ""
        if name := self.offered_for:
            text = tr(
                "“{problem}” is marked exactly, as in a contest. If answers are read as a teacher would: {changes}",
                problem=one_line(name, 40),
                changes=changes_text(offers[name]),
            )
            who = who_changes(offers[name])
        self.offer.set_text(text, who)
        self.setVisible(bool(text or self.taken.label.text()))
        self.offer_changed.emit()

    def _take_offer(self) -> None:
        if (name := self.offered_for) is None:
            return
        if _anyone_loses(changes := self._offers[name]):
            self.propose(name, AS_A_TEACHER)
            return

        def check(tests: Tests, now: list[ComparedScore]) -> None:
            # The strip has shown these changes, unless the folder or the marks have changed since.
            save = partial(self._save, tests, AS_A_TEACHER)
            if now == changes:
                save(now)
            else:
                self._confirm(tr("The tests or their rules have changed."), now, save)

        self._with_writable_tests(name, lambda tests: self._preview([tests], AS_A_TEACHER, partial(check, tests)))

    def _decline_offer(self) -> None:
        if name := self.offered_for:
            self._declined.add(name)
            self._show_offers(self._offers | {name: []})


def _anyone_loses(changes: Sequence[ComparedScore]) -> bool:
    return any(change.after < change.before for change in changes)
