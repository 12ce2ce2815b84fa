"""The teacher's word on how one pupil is read: answering the judge's question, correcting it, and taking that back."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QFrame, QPushButton, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.classroom.reviews import asked_alike, decide, doubted_role, open_reviews
from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.classroom.wording import one_line
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton, link_button
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog, ask, choice_box
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, shorten
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Result
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.problem.answers.reading import Corrections, Reading

_MOST_ANSWERS = 200
_MOST_PHRASES = 10


class ReviewStrip(QWidget):
    """Below the selected point: the question if there is one, and else the ways to correct the reading."""

    role_wanted = Signal(object)  # the name of a role for which the teacher is to choose

    def __init__(self, session: ClassSession, actions: ClassActions) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self._place: CellAddress | None = None
        self._result: Result | None = None
        self._is_awaiting = False
        self.question = PlainLabel(bold=True, wrap=True)
        self.yes_button = QPushButton(tr("&Yes"), autoDefault=True)
        self.no_button = QPushButton(tr("&No"), autoDefault=True)
        self.yes_button.setToolTip(tr("This settles all of this pupil’s tests that hang on it"))
        self.no_button.setToolTip(tr("The tests stay wrong, and you are asked nothing more about this pupil"))
        self.correct_button = ActionButton(actions.correct_reading)
        self.take_back_button = link_button(tr("Take Back My Corrections"), self._take_back)
        self._asking = QFrame()
        self._asking.setProperty("role", "notice")
        asking = IconLabel("eye", Tone.ACCENT), (self.question, 1), self.yes_button, self.no_button
        row(*asking, on=self._asking, margins=(theme.MARGIN, 4, 4, 4), spacing=theme.GAP)
        self.correct_button.setProperty("role", "link")
        links = row(self.take_back_button, STRETCH, self.correct_button)  # Far from where Yes and No have just been.
        column(self._asking, links, on=self, margins=0, spacing=0)
        self.yes_button.clicked.connect(lambda: self._decide(yes=True))
        self.no_button.clicked.connect(lambda: self._decide(yes=False))
        actions.correct_reading.triggered.connect(self._correct)
        session.changed.connect(self._refresh)
        self._refresh()

    @property
    def is_asking(self) -> bool:
        return not self._asking.isHidden()

    def await_result(self) -> None:
        """Another cell is being read. The strip keeps its place, but no click may reach the last one."""
        self._is_awaiting = True
        self._refresh()

    def show_result(self, place: CellAddress | None, result: Result | None) -> None:
        """The result is a whole one."""
        self._place, self._result, self._is_awaiting = place, result, False
        self._refresh()

    def _refresh(self) -> None:
        mark, result = self._session.snapshot.mark_at(self._place), self._result
        is_asking = bool(mark and result and any(each.id == result.id for each in open_reviews(mark)))
        is_read, is_corrected = bool(mark and result and result.reading), bool(mark and mark.corrections)
        can_edit = not self._is_awaiting and (self._session.task is None or self._session.task.is_marking)
        self.question.setText(shorten(result.review or "", 400) if result else "")
        self._asking.setVisible(is_asking)
        self._actions.correct_reading.setEnabled(is_read and can_edit)
        self.correct_button.setVisible(is_read and not is_asking)
        self.take_back_button.setVisible(is_corrected and not is_asking)
        self.setEnabled(can_edit)
        self.setVisible(is_asking or is_read or is_corrected)

    def _decide(self, *, yes: bool) -> None:
        place, result, session = self._place, self._result, self._session
        if not (place and result and (class_file := session.file)):
            return
        if not yes and (role := doubted_role(result)):
            if role.played_by or role.alternatives:
                self.role_wanted.emit(role.name)
            else:
                self._offer_to_overrule(place, result)
            return

        def decide_for(others: Sequence[tuple[Pupil, Result]], file: ClassFile) -> None:
            with file.one_step("reading"):
                for pupil, whole in others:
                    decide(file, pupil.key, place.problem, whole, yes=yes)

        def offer(others: list[tuple[Pupil, Result]]) -> None:
            if others := [each for each in others if each[0].key != place.pupil]:
                text = tr_count(
                    "{count} other pupil uses the same words: {names}. Give the same answer there?",
                    "{count} other pupils use the same words: {names}. Give the same answer there?",
                    len(others),
                    names=one_line(", ".join(pupil.name for pupil, _ in others), 600),
                )
                same = tr("&Yes for Them Too") if yes else tr("&No for Them Too")
                answers = {same: lambda: session.edit(lambda file: decide_for(others, file))}
                ask(self.window(), text, {**answers, tr("I Will Look at Each"): None})

        session.edit(lambda file: decide(file, place.pupil, place.problem, result, yes=yes))
        session.request(lambda: asked_alike(class_file, place.problem, result), offer, lambda _: None)

    def _offer_to_overrule(self, place: CellAddress, result: Result) -> None:
        text = tr("The project has nothing that could play this role, so the test cannot be run. Count it as passed?")
        overrule = partial(self._session.edit_mark, place, ClassFile.set_cell, result.id, 1.0)
        ask(self.window(), text, {tr("Count as Passed"): overrule, tr("Cancel"): None})

    def _correct(self) -> None:
        place, reading, session = self._place, self._result and self._result.reading, self._session
        if not (place and reading and (mark := session.snapshot.mark_at(place))):
            return
        points = session.snapshot.problems[place.problem].points

        def expected() -> list[str]:
            lines = (line.strip() for point in points for line in point.read_expected()[:_MOST_ANSWERS])
            return list(dict.fromkeys(filter(None, lines)))[:_MOST_ANSWERS]

        def show(answers: list[str]) -> None:
            dialog = ReadingDialog(self.window(), mark.hand_in.pupil.name, reading, mark.corrections, answers)
            dialog.accepted.connect(lambda: self._save(place, dialog.corrections))
            dialog.open()

        session.request(expected, show, lambda _: show([]))

    def _take_back(self) -> None:
        if self._place:
            self._save(self._place, {})

    def _save(self, place: CellAddress, corrections: Mapping[str, Any]) -> None:
        self._session.edit_mark(place, ClassFile.correct_reading, corrections)


class ReadingDialog(ThemedDialog):
    """Asks where one pupil's answer is, and what their own phrases mean. `answers` are the expected ones."""

    def __init__(
        self, parent: QWidget, pupil: str, reading: Reading, given: Mapping[str, Any], answers: Sequence[str]
    ) -> None:
        super().__init__(parent, tr("Correct the Reading"), tr("Mark This Pupil Again"))
        self._given, now = given, Corrections.of(given)
        places: dict[tuple[str, ...], str] = {(): tr("wherever the judge finds it")}
        for each in reading.places:
            places[(each.key,)] = tr("{place}, here “{value}”", place=each.name, value=one_line(each.value, 40))
        places.setdefault(now.place, tr("where you said before"))
        self._places = list(places)
        self.place = _box(tr("The answer is in"), list(places.values()), self._places.index(now.place))
        self._answers = ["", *dict.fromkeys([*answers, *now.meanings.values()])]
        self.meanings: dict[str, QComboBox] = {}
        form = QFormLayout()
        form.addRow(PlainLabel(tr("The answer is in")), self.place)
        for phrase in list(dict.fromkeys([*reading.phrases, *now.meanings]))[:_MOST_PHRASES]:
            caption = tr("“{phrase}” means", phrase=one_line(phrase, 40))
            options = [tr("(left to the judge)"), *self._answers[1:]]
            self.meanings[phrase] = _box(caption, options, self._answers.index(now.meanings.get(phrase, "")))
            form.addRow(PlainLabel(caption), self.meanings[phrase])
        lead = tr("This holds for all tests of this assignment, for {pupil} alone.", pupil=one_line(pupil, 60))
        self.column.addWidget(PlainLabel(lead, wrap=True))
        self.column.addLayout(form)
        self.column.addWidget(self.buttons)

    @property
    def corrections(self) -> dict[str, Any]:
        chosen = {phrase: self._answers[box.currentIndex()] for phrase, box in self.meanings.items()}
        meanings = {
            phrase: answer for phrase, answer in {**self._given.get("meanings", {}), **chosen}.items() if answer
        }
        corrections = {**self._given, "place": list(self._places[self.place.currentIndex()]), "meanings": meanings}
        return {key: value for key, value in corrections.items() if value}


def _box(name: str, options: Sequence[str], chosen: int) -> QComboBox:
    box = choice_box(name, 44)
    box.addItems([one_line(option, 140) for option in options])
    box.setCurrentIndex(chosen)
    return box
