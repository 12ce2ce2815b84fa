"""Shows what a download would do to the class, and takes the teacher's choices before anything changes."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import count

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QCheckBox, QHeaderView, QWidget

from scratch_judge_gui.classroom.intake_plan import Arrival, Effect, IntakeChoices, IntakePlan, Recipient, SenderDoubt
from scratch_judge_gui.gui.classroom.scores import mark_text
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.wording import distinct_names, one_line
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog, choice_box
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, TextField, label_for
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, tr_count

_SIZE = QSize(880, 500)
_WIDTHS = 170, 130, 200
_PROBLEM = 1
_URGENCY = Effect.REPLACES, Effect.OLDER, Effect.NO_PROJECT, Effect.SET_ASIDE, Effect.ADDED, Effect.SEEN


def plan_summary(plan: IntakePlan) -> str:
    found = Counter(arrival.effect for arrival in plan.arrivals)
    unused = found[Effect.OLDER] + found[Effect.NO_PROJECT] + found[Effect.SET_ASIDE]
    added, replacing, seen = found[Effect.ADDED], found[Effect.REPLACES], found[Effect.SEEN]
    pupils, unmatched = len(plan.new_pupils), len(plan.offer.matching.unmatched)
    parts = (
        (added, tr_count("{count} new hand-in", "{count} new hand-ins", added)),
        (
            replacing,
            tr_count("{count} hand-in replaces earlier work", "{count} hand-ins replace earlier work", replacing),
        ),
        (pupils, tr_count("{count} new pupil", "{count} new pupils", pupils)),
        (unused, tr_count("{count} file does not count", "{count} files do not count", unused)),
        (seen, tr_count("{count} file is in the class already", "{count} files are in the class already", seen)),
        (unmatched, tr_count("{count} unmatched file", "{count} unmatched files", unmatched)),
    )
    return "  ·  ".join(words for number, words in parts if number) or tr("Nothing new")


def free_name(name: str, taken: Collection[str]) -> str:
    folded = {each.casefold() for each in taken}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in names if each.casefold() not in folded)


class IntakeDialog(ThemedDialog):
    """Once it is accepted, `plan` is what to apply."""

    def __init__(self, parent: QWidget, session: ClassSession, plan: IntakePlan) -> None:
        super().__init__(parent, tr("Take In Hand-ins"), tr("Take In"))
        self._session, self._snapshot, self.plan = session, session.snapshot, plan
        self._names = distinct_names(self._snapshot.pupils)
        self._recipients: list[str | Recipient] = [*self._names, Recipient.NEW_PUPIL, Recipient.NOBODY]
        self._assignments = list(dict.fromkeys([*((name,) for name in self._snapshot.problems), plan.offer.problems]))
        self._requests, self._is_over = 0, False
        self.arrivals: list[Arrival] = []
        self.assignment = choice_box(tr("The assignment that it is for"), 26)
        self.assignment.setPlaceholderText(tr("Choose the assignment…"))
        self.assignment.addItems([one_line(", ".join(each), 80) for each in self._assignments])
        self.assignment.addItem(tr("A new assignment"))
        self.new_name = TextField(tr("The new assignment’s name"), tr("Its name"))
        self.new_name.setText(free_name(plan.offer.name, self._snapshot.problems))
        self.summary, self.why = ElidedLabel(bold=True), ElidedLabel(muted=True)
        self.table = Rows(tr("Hand-ins"), (tr("Pupil"), tr("Assignment"), tr("File"), tr("What happens")), self._cell)
        self.table.when_empty = tr("Choose the assignment above. You then see what happens to each file.")
        self.recipient = choice_box(tr("Whose work it is"), 22)
        self.recipient.addItems([*self._names.values(), tr("A new pupil"), tr("Nobody: set it aside")])
        self.counts = QCheckBox(tr("It &counts in place of the earlier file"))
        self._lay_out()

        self.table.selectionModel().currentRowChanged.connect(self._follow_row)
        self.recipient.activated.connect(self._choose_recipient)
        self.counts.clicked.connect(self._choose_version)
        self.new_name.textEdited.connect(self._refresh)
        session.changed.connect(self._follow_class)
        self._begin()

    def accept(self) -> None:
        if self._wanted() == self.plan.offer.problems:
            super().accept()
        else:  # The new assignment's name has been changed.
            self._plan_again(super().accept)

    def done(self, result: int) -> None:
        self._is_over = True
        super().done(result)

    def _lay_out(self) -> None:
        header = self.table.horizontalHeader()
        for section, width in enumerate(_WIDTHS):
            header.setSectionResizeMode(section, QHeaderView.ResizeMode.Interactive)
            self.table.setColumnWidth(section, width)
        title = ElidedLabel(self.plan.offer.name, bold=True, scale=1.2)
        which = row(label_for(self.assignment, tr("These hand-ins are &for")), self.assignment, self.new_name, STRETCH)
        whose = row(label_for(self.recipient, tr("The selected work is &by")), self.recipient, self.counts, STRETCH)
        last = row((ElidedLabel(tr("Nothing is deleted, and Undo takes it all back."), muted=True), 1), self.buttons)
        parts = title, which, self.summary, (self.table, 1), whose, self.why, last
        self.column.addLayout(column(*parts, spacing=theme.GAP))
        self.resize(_SIZE.boundedTo(self.screen().availableSize() * 0.92))

    def _begin(self) -> None:
        """Offers the likeliest assignment. For a few files that could be for any, the teacher must choose."""
        plan = self.plan
        is_open_question = plan.is_unsure and len(plan.offer.problems) > 1
        is_whole_class = 2 * len(plan.offer.files) > len(self._names)
        if plan.is_held or (is_open_question and is_whole_class):
            self.assignment.setCurrentIndex(len(self._assignments))
        else:
            self.assignment.setCurrentIndex(-1 if is_open_question else self._assignments.index(plan.offer.problems))
        self.assignment.currentIndexChanged.connect(lambda: self._plan_again())
        self._show(plan)
        if self._wanted() not in ((), plan.offer.problems):
            self._plan_again()
        self.accept_button.setDefault(True)
        self.assignment.setFocus()

    @property
    def _is_for_a_new_one(self) -> bool:
        return self.assignment.currentIndex() == len(self._assignments)

    def _wanted(self) -> tuple[str, ...]:
        """The assignments that are chosen. None while the choice is open, or the new name will not do."""
        if self._is_for_a_new_one:
            name = self.new_name.text().strip()
            return (name,) if name and name == free_name(name, self._snapshot.problems) else ()
        return self._assignments[at] if (at := self.assignment.currentIndex()) >= 0 else ()

    def _plan_again(self, then: Callable[[], object] = lambda: None) -> None:
        importer, plan, wanted = self._session.importer, self.plan, self._wanted()
        if importer and wanted:
            self._request(lambda: importer.file.revise(importer.plan_again(plan, wanted), plan.choices), then)
        self._refresh()

    def _revise(self, choices: IntakeChoices) -> None:
        plan = self.plan = replace(self.plan, choices=choices)  # A second choice may come before the answer.
        if class_file := self._session.file:
            self._request(lambda: class_file.revise(plan, choices), lambda: None)

    def _request(self, work: Callable[[], IntakePlan], then: Callable[[], object]) -> None:
        def done(plan: IntakePlan) -> None:
            self._requests -= 1
            if not self._is_over:
                self._show(plan)
                then()

        def failed(why: str) -> None:
            if not self._is_over:
                self.reject()
                self._session.failed.emit(tr("That cannot be added."), why)

        self._requests += 1
        self._session.request(work, done, failed)
        self._refresh()

    def _show(self, plan: IntakePlan) -> None:
        """What needs a look comes first, and a row stays where it is while the teacher chooses."""
        is_same = plan.offer is self.plan.offer
        places = {each.file: at for at, each in enumerate(self.arrivals if is_same else ())}
        self.plan = plan
        self.arrivals = sorted(
            plan.arrivals,
            key=lambda each: (places.get(each.file, 0), not self._doubt_about(each), _URGENCY.index(each.effect)),
        )
        self.table.setColumnHidden(_PROBLEM, len(plan.offer.problems) == 1)
        self._refresh()

    def _refresh(self) -> None:
        is_chosen = bool(self._wanted())
        self.new_name.setVisible(self._is_for_a_new_one)
        self.accept_button.setEnabled(is_chosen and not self._requests)
        if is_chosen:
            self.summary.setText(plan_summary(self.plan))
        elif self._is_for_a_new_one:
            self.summary.setText(tr("Give the assignment a name that no other has."))
        else:
            self.summary.setText(tr("The files’ names do not tell which assignment they are for."))
        self.table.refresh(len(self.arrivals) if is_chosen else 0)
        if not self.table.currentIndex().isValid():
            self.table.select(0)
        self._follow_row()

    @property
    def _arrival(self) -> Arrival | None:
        return self.arrivals[at] if 0 <= (at := self.table.currentIndex().row()) < len(self.arrivals) else None

    def _follow_row(self) -> None:
        arrival = self._arrival
        doubt = arrival and self._doubt_about(arrival)
        names = ", ".join(each.name for each in doubt.candidates) if doubt else ""
        advice = tr("It may be the work of {names}. If you know whose it is, choose the pupil above.", names=names)
        self.why.setText(advice if doubt else "")
        self.recipient.setEnabled(arrival is not None)
        self.counts.setVisible(arrival is not None and arrival.effect in (Effect.REPLACES, Effect.OLDER))
        if arrival is None:
            self.recipient.setCurrentIndex(-1)
        elif not self._requests:  # Until then, the plan is behind what was chosen.
            key = arrival.pupil.key if arrival.pupil else Recipient.NOBODY
            self.recipient.setCurrentIndex(
                self._recipients.index(key if key in self._recipients else Recipient.NEW_PUPIL)
            )
            self.counts.setChecked(arrival.effect is Effect.REPLACES)

    def _choose_recipient(self, at: int) -> None:
        if arrival := self._arrival:
            recipients = {**self.plan.choices.recipients, arrival.sender.key: self._recipients[at]}
            self._revise(replace(self.plan.choices, recipients=recipients))

    def _choose_version(self, counts: bool) -> None:
        if arrival := self._arrival:
            self._revise(replace(self.plan.choices, counts={**self.plan.choices.counts, arrival.file: counts}))

    def _follow_class(self) -> None:
        if self._session.file is None:
            self.reject()

    def _doubt_about(self, arrival: Arrival) -> SenderDoubt | None:
        return next((doubt for doubt in self.plan.doubts if doubt.sender.key == arrival.sender.key), None)

    def _cell(self, at: int, section: int) -> RowCell:
        if at >= len(self.arrivals):
            return RowCell()
        arrival = self.arrivals[at]
        texts = (arrival.pupil or arrival.sender).name, arrival.problem, arrival.file.rpartition("/")[2]
        if section < len(texts):
            return RowCell(one_line(texts[section]), muted=arrival.effect is Effect.SEEN)
        return self._outcome(arrival)

    def _outcome(self, arrival: Arrival) -> RowCell:
        key = arrival.pupil.key if arrival.pupil else ""
        if arrival.effect is Effect.REPLACES:
            mark = self._snapshot.marks.get((key, arrival.problem))
            if mark is None or mark.score is None or mark.is_pending:
                return RowCell(tr("Replaces earlier work"), Tone.WARNING, "changed")
            score = mark_text(self._snapshot.problems[arrival.problem], mark)
            return RowCell(tr("Replaces work that scored {score}", score=score), Tone.WARNING, "changed")
        if arrival.effect is Effect.ADDED:
            if key in self._names:
                return RowCell(tr("New work"), icon="accepted", icon_tone=Tone.GOOD)
            if doubt := self._doubt_about(arrival):
                names = one_line(", ".join(each.name for each in doubt.candidates))
                return RowCell(tr("A new pupil, or is it {names}?", names=names), Tone.WARNING, "warning")
            return RowCell(tr("A new pupil"), icon="pupils", icon_tone=Tone.ACCENT)
        words = {
            Effect.OLDER: tr("It is kept, but the earlier file counts"),
            Effect.NO_PROJECT: tr("It has no project that can be read"),
            Effect.SET_ASIDE: tr("It is set aside"),
            Effect.SEEN: tr("It is in the class already"),
        }
        return RowCell(words[arrival.effect], icon="skipped", muted=True)
