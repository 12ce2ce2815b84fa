"""Choosing ready-made tests. Their blanks are filled from the solution, and those that it passes are ticked."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QSizePolicy, QWidget

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.gui.editors.common.fields import Choice, Vocabulary, as_they_are, read_vocabulary, show_colours
from scratch_judge_gui.gui.editors.common.part import OpenProject
from scratch_judge_gui.gui.editors.game.draft import GameContent
from scratch_judge_gui.gui.editors.game.guessing import Filling, guess_fillings
from scratch_judge_gui.gui.editors.game.step_widgets import things_to_touch
from scratch_judge_gui.gui.editors.game.trying import TestTrier, Tries
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel, menu_text, shorten, tooltip
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, tr_count, translated
from scratch_judge_gui.project import load_project
from scratch_judge_gui.testing.errors import words_of
from scratch_judge_gui.testing.names import EDGES
from scratch_judge_gui.testing.nocode.model import Scenario, Step
from scratch_judge_gui.testing.nocode.ready_made import READY_MADE, ReadyMade, Wanted
from scratch_judge_gui.testing.nocode.steps import parse_step, spell_step

_LONGEST_NAME = 56


class ReadyMadeRow(QObject):
    """One ready-made test. Once the teacher has touched it, no guess changes it."""

    changed = Signal()

    def __init__(self, kind: ReadyMade, parent: QObject) -> None:
        super().__init__(parent)
        self.kind = kind
        self.guesses: list[Filling] = []
        self.is_touched = False
        self.box = QCheckBox(menu_text(kind.title))
        self.box.setEnabled(False)
        self.blanks: list[Choice[str]] = [Choice(translated(blank.label)) for blank in kind.blanks]
        self.icon, self.verdict = IconLabel("waiting", Tone.MUTED, 16), PlainLabel(muted=True)
        for choice in self.blanks:
            choice.setToolTip(choice.accessibleName())
            choice.setFixedWidth(choice.fontMetrics().horizontalAdvance("0") * 12 + 36)
            choice.activated.connect(self._take_choice)
        self.box.clicked.connect(self._touch)

    @property
    def test(self) -> Scenario | None:
        """None while a blank has nothing to offer."""
        is_filled = all(choice.count() for choice in self.blanks)
        return self.kind.make(*(choice.chosen for choice in self.blanks)) if is_filled else None

    def offer(self, vocabulary: Vocabulary, guesses: list[Filling]) -> None:
        options = {
            Wanted.SPRITE: as_they_are(vocabulary.sprites),
            Wanted.VARIABLE: as_they_are(vocabulary.variables),
            Wanted.SPRITE_OR_EDGE: things_to_touch(vocabulary, EDGES, colours=False),
            Wanted.ANYTHING_TO_TOUCH: things_to_touch(vocabulary, EDGES, colours=True),
        }
        offered = [options[blank.wanted] for blank in self.kind.blanks]
        for choice, names in zip(self.blanks, offered, strict=True):
            choice.offer(names)
            choice.setEnabled(bool(names))
            show_colours(choice)
        if len(self.blanks) > 1 and self.blanks[-1].count() > 1:
            self.blanks[-1].setCurrentIndex(1)  # Not the same sprite twice.
        self.guesses = [
            each for each in guesses if all(name in names for name, names in zip(each, offered, strict=True))
        ]
        self.fill(next(iter(self.guesses), ()))

    def fill(self, filling: Filling) -> None:
        for choice, name in zip(self.blanks, filling, strict=False):
            choice.choose(name)

    def show_verdict(self, tries: Tries, *, is_trying: bool) -> None:
        test = self.test
        refusal = _refusal(test) if test else tr("Your solution has nothing to fill this with.")
        tried = tries.get(test.steps) if test else None
        self.box.setText(menu_text(shorten(test.name if test else self.kind.title, _LONGEST_NAME)))
        self.box.setEnabled(not refusal)
        if refusal:
            self.box.setChecked(False)
            look = tr("Cannot work"), "skipped", Tone.MUTED
        elif tried:
            look = (tr("Passes"), "tick", Tone.GOOD) if tried.has_passed else (tr("Fails"), "wrong", Tone.BAD)
        else:
            look = (tr("Trying…"), "waiting", Tone.MUTED) if is_trying else (tr("Not tried"), "skipped", Tone.MUTED)
        self.verdict.setText(look[0])
        self.icon.set_icon(*look[1:])
        self.verdict.setToolTip(tooltip(refusal or (tried.result.details if tried else "")))
        self.box.setAccessibleDescription(look[0])

    def _take_choice(self) -> None:
        self.box.setChecked(True)
        self._touch()

    def _touch(self) -> None:
        self.is_touched = True
        self.changed.emit()


class ReadyMadeDialog(ThemedDialog):
    chosen = Signal(object)  # the tests

    def __init__(self, parent: QWidget, content: GameContent, solution: Path, judged: OpenProject) -> None:
        super().__init__(parent, tr("Ready-Made Tests"), "")
        self._content, self._tries = content, Tries()
        self._reader, self._trier = LatestTask(self), TestTrier(judged, self)
        self.rows = [ReadyMadeRow(kind, self) for kind in READY_MADE]
        self.state = ElidedLabel(muted=True)
        grid = QGridLayout()
        grid.setVerticalSpacing(6)
        grid.setHorizontalSpacing(theme.MARGIN)
        grid.setColumnStretch(0, 1)
        for place, title in enumerate((tr("Test"), tr("Roles, as your solution names them"), tr("Your solution"))):
            grid.addWidget(PlainLabel(title, bold=True), 0, place)
        for place, each in enumerate(self.rows, 1):
            each.box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            each.verdict.setMinimumWidth(self.fontMetrics().horizontalAdvance(tr("Cannot work")))
            grid.addWidget(each.box, place, 0)
            grid.addLayout(row(*each.blanks, STRETCH, spacing=6), place, 1)
            grid.addLayout(row(each.icon, each.verdict, spacing=6), place, 2)
            each.changed.connect(self._try)
        advice = tr("Pupils may use other names, keys and ways to start. The judge finds those out for each pupil.")
        self.column.addLayout(column(PlainLabel(advice, wrap=True), grid, STRETCH, row((self.state, 1), self.buttons)))
        self.resize(940, self.sizeHint().height())
        self.accept_button.setDefault(True)
        self.finished.connect(self._finish)

        def read() -> tuple[Vocabulary, list[list[Filling]]]:
            project = load_project(solution)
            return read_vocabulary(solution), [guess_fillings(project, kind) for kind in READY_MADE]

        self._solution = solution
        self._reader.request(read, self._offer, self._fail)
        self._refresh()

    @property
    def is_busy(self) -> bool:
        return self._reader.is_busy or self._trier.is_busy

    @property
    def tests(self) -> list[Scenario]:
        return [test for each in self.rows if each.box.isChecked() and (test := each.test)]

    def _offer(self, found: tuple[Vocabulary, list[list[Filling]]]) -> None:
        vocabulary, guesses = found
        for each, fillings in zip(self.rows, guesses, strict=True):
            each.offer(vocabulary, fillings)
        self._try()

    def _try(self) -> None:
        wanted = [each.test for each in self.rows if each.is_touched]
        wanted += [each.kind.make(*guess) for each in self.rows if not each.is_touched for guess in each.guesses]
        untried: dict[tuple[Step, ...], None] = dict.fromkeys(
            test.steps for test in wanted if test and test.steps not in self._tries and not _refusal(test)
        )
        if tests := tuple(Scenario(str(number), steps) for number, steps in enumerate(untried)):
            solution, content = self._solution, replace(self._content, tests=tests)
            self._trier.request(content, lambda unsaved: unsaved.on_file(solution), self._take, self._fail)
        self._refresh()

    def _take(self, tries: Tries) -> None:
        self._tries |= tries
        present = {test.steps for test in self._content.tests}
        passed = {steps for steps, tried in self._tries.items() if tried.has_passed} - present
        for each in (each for each in self.rows if not each.is_touched):
            if right := next((guess for guess in each.guesses if each.kind.make(*guess).steps in passed), None):
                each.fill(right)
                each.box.setChecked(True)
        self._refresh()

    def _fail(self, why: str) -> None:
        self._refresh()
        self.state.setText(why)

    def _refresh(self) -> None:
        for each in self.rows if not self._reader.is_busy else ():
            each.show_verdict(self._tries, is_trying=self.is_busy and (each.is_touched or bool(each.guesses)))
        count = len(self.tests)
        self.accept_button.setText(tr_count("Add {count} Test", "Add {count} Tests", count))
        self.accept_button.setEnabled(count > 0)
        advice = tr("Tick those that your task asks for.")
        self.state.setText(tr("Finding out what your solution does…") if self.is_busy else advice)

    def _finish(self, outcome: int) -> None:
        self._reader.shut_down()
        self._trier.shut_down()
        if outcome == self.DialogCode.Accepted:
            self.chosen.emit(self.tests)


def _refusal(test: Scenario) -> str:
    try:
        for step in test.steps:
            parse_step(spell_step(step))
    except Mistake as mistake:
        return words_of(mistake)
    return ""
