"""Choosing ready-made tests. The list has those that the solution passes, and any other can be made to order."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from scratch_judge_gui.gui.editors.common.fields import Choice, Vocabulary, as_they_are, read_vocabulary, show_colours
from scratch_judge_gui.gui.editors.common.part import OpenProject
from scratch_judge_gui.gui.editors.game.draft import GameContent
from scratch_judge_gui.gui.editors.game.guessing import Guess, guess_tests, suggestions
from scratch_judge_gui.gui.editors.game.step_widgets import refusal_of, things_to_touch
from scratch_judge_gui.gui.editors.game.trying import TestTrier, Tries
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, shorten, visible
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import tr, tr_count, translated
from scratch_judge_gui.project import load_project
from scratch_judge_gui.testing.names import EDGES
from scratch_judge_gui.testing.nocode.model import Scenario
from scratch_judge_gui.testing.nocode.ready_made import READY_MADE, ReadyMade, Wanted

_WIDTH, _HEIGHT = 640, 520
_LONGEST_NAME = 150
_TICKS = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}


class ReadyMadeDialog(ThemedDialog):
    chosen = Signal(object)  # the tests

    def __init__(self, parent: QWidget, content: GameContent, solution: Path, judged: OpenProject) -> None:
        super().__init__(parent, tr("Ready-Made Tests"), "")
        self._content, self._solution, self._vocabulary = content, solution, Vocabulary()
        self._reader, self._trier = LatestTask(self), TestTrier(judged, self)
        self._listed: list[Scenario] = []
        self.dialog: OtherTestDialog | None = None
        self.state = PlainLabel(tr("Finding out what your solution does…"), bold=True, wrap=True)
        self.list = QListWidget()
        self.list.setSpacing(3)
        self.list.setWordWrap(True)
        self.list.setAccessibleName(tr("Tests"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.other_button = link_button(tr("Make another…"), self._make_another)
        self.other_button.setEnabled(False)
        advice = tr("Pupils may use other names, keys and ways to start. The judge finds those out for each pupil.")
        foot = row(self.other_button, STRETCH, self.buttons)
        self.column.addLayout(column(self.state, (self.list, 1), PlainLabel(advice, muted=True, wrap=True), foot))
        self.resize(_WIDTH, _HEIGHT)
        self.accept_button.setDefault(True)
        self.list.itemChanged.connect(self._count)
        self.finished.connect(self._finish)
        self._reader.request(
            lambda: (read_vocabulary(solution), guess_tests(load_project(solution))), self._try, self.state.setText
        )
        self._count()

    @property
    def is_busy(self) -> bool:
        return self._reader.is_busy or self._trier.is_busy

    @property
    def tests(self) -> list[Scenario]:
        return [test for place, test in enumerate(self._listed) if self.list.item(place).checkState() == _TICKS[True]]

    def _try(self, found: tuple[Vocabulary, list[Guess]]) -> None:
        def take(tries: Tries) -> None:
            present = {test.steps for test in (*self._content.tests, *self._listed)}
            for test, is_ticked in suggestions([each for each in guesses if tries[each.test.steps].has_passed]):
                if test.steps not in present:
                    self._list(test, is_ticked)
            none = tr("The judge has no further test to suggest for your solution.")
            some = tr("Your solution passes these tests. Tick those that your assignment asks for.")
            self.state.setText(some if self._listed else none)

        self._vocabulary, guesses = found
        guesses = [each for each in guesses if not refusal_of(*each.test.steps)]
        self.other_button.setEnabled(True)
        if tests := tuple(Scenario(str(number), each.test.steps) for number, each in enumerate(guesses)):
            solution, content = self._solution, replace(self._content, tests=tests)
            self._trier.request(content, lambda unsaved: unsaved.on_file(solution), take, self.state.setText)
        else:
            take({})

    def _list(self, test: Scenario, is_ticked: bool) -> None:
        item = QListWidgetItem(visible(shorten(test.name, _LONGEST_NAME)))
        item.setCheckState(_TICKS[is_ticked])
        self._listed.append(test)
        self.list.addItem(item)
        self._count()

    def _make_another(self) -> None:
        def take(test: Scenario) -> None:
            if test not in self._listed:
                self._list(test, is_ticked=True)
            self.list.setCurrentRow(self._listed.index(test))
            self.list.currentItem().setCheckState(_TICKS[True])

        self.dialog = OtherTestDialog(self, self._vocabulary)
        self.dialog.made.connect(take)
        self.dialog.open()

    def _count(self) -> None:
        count = len(self.tests)
        self.accept_button.setText(tr_count("Add {count} Test", "Add {count} Tests", count))
        self.accept_button.setEnabled(count > 0)

    def _finish(self, outcome: int) -> None:
        self._reader.shut_down()
        self._trier.shut_down()
        if outcome == self.DialogCode.Accepted:
            self.chosen.emit(self.tests)


class OtherTestDialog(ThemedDialog):
    """Any ready-made test, with its blanks filled from the solution's names."""

    made = Signal(object)  # the Scenario

    def __init__(self, parent: QWidget, vocabulary: Vocabulary) -> None:
        super().__init__(parent, tr("Another Ready-Made Test"), tr("OK"))
        self._options = {
            Wanted.SPRITE: as_they_are(vocabulary.sprites),
            Wanted.VARIABLE: as_they_are(vocabulary.variables),
            Wanted.SPRITE_OR_EDGE: things_to_touch(vocabulary, EDGES, colours=False),
            Wanted.ANYTHING_TO_TOUCH: things_to_touch(vocabulary, EDGES, colours=True),
        }
        self.kind: Choice[ReadyMade] = Choice(tr("Test"), {kind: translated(kind.title) for kind in READY_MADE})
        self.blanks: list[Choice[str]] = [Choice("") for _ in range(max(len(kind.blanks) for kind in READY_MADE))]
        self.outcome = PlainLabel(bold=True, wrap=True)
        self._labels = [PlainLabel() for _ in self.blanks]
        self._form = QFormLayout(horizontalSpacing=theme.MARGIN, verticalSpacing=theme.GAP)
        self._form.addRow(PlainLabel(tr("Test")), self.kind)
        for label, choice in zip(self._labels, self.blanks, strict=True):
            self._form.addRow(label, choice)
            choice.currentIndexChanged.connect(self._refresh)
        self.column.addLayout(column(self._form, STRETCH, self.outcome, self.buttons))
        self.resize(_WIDTH - 80, self.sizeHint().height() + self.fontMetrics().height())
        self.accept_button.setDefault(True)
        self.kind.currentIndexChanged.connect(self._show_blanks)
        self.accepted.connect(lambda: self.made.emit(self.test))
        self._show_blanks()

    @property
    def test(self) -> Scenario | None:
        """None while a blank has nothing to offer."""
        blanks = self.blanks[: len(self.kind.chosen.blanks)]
        return (
            self.kind.chosen.make(*(each.chosen for each in blanks)) if all(each.count() for each in blanks) else None
        )

    def _show_blanks(self) -> None:
        blanks = self.kind.chosen.blanks
        for place, choice in enumerate(self.blanks):
            self._form.setRowVisible(choice, place < len(blanks))
        for blank, label, choice in zip(blanks, self._labels, self.blanks, strict=False):
            label.setText(blank.label)
            choice.setAccessibleName(translated(blank.label))
            choice.offer(self._options[blank.wanted])
            show_colours(choice)
        if (test := self.test) and refusal_of(*test.steps):  # Not the same sprite twice.
            choice.setCurrentIndex((choice.currentIndex() + 1) % choice.count())
        self._refresh()

    def _refresh(self) -> None:
        test = self.test
        refusal = refusal_of(*test.steps) if test else tr("Your solution has nothing to fill this with.")
        self.outcome.setText(shorten(test.name, _LONGEST_NAME) if test and not refusal else refusal)
        self.accept_button.setEnabled(not refusal)
