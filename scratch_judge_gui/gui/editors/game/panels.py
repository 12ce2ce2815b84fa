"""The list of tests, and the steps of the one on show."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QHeaderView, QMenu, QPushButton, QSizePolicy, QWidget

from scratch_judge_gui.gui.editors.common.fields import NumberField, Vocabulary
from scratch_judge_gui.gui.editors.game.commands import GameCommands
from scratch_judge_gui.gui.editors.game.draft import GameDraft
from scratch_judge_gui.gui.editors.game.record_dialog import RecordDialog
from scratch_judge_gui.gui.editors.game.step_forms import ActionForm, CheckForm
from scratch_judge_gui.gui.editors.game.step_widgets import StepDialog, StepForm, StepRows
from scratch_judge_gui.gui.editors.game.try_panel import TryPanel, look_of_try
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton, fill_menu
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, TextField, label_for, number_text
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import joined, tr, tr_count
from scratch_judge_gui.testing.actions import GreenFlag, StartGame
from scratch_judge_gui.testing.nocode.model import Check, Step
from scratch_judge_gui.testing.nocode.values import HIGHEST_WORTH


def _more_button(rows: Rows, *groups: Sequence[QAction]) -> QPushButton:
    """For what is done to the selected row. A right click on the rows opens the same menu."""
    button = QPushButton(tr("More"), autoDefault=True)
    button.setMenu(menu := fill_menu(QMenu(button), *groups))
    rows.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    rows.customContextMenuRequested.connect(lambda place: menu.popup(rows.viewport().mapToGlobal(place)))
    return button


class TestsPanel(QWidget):
    def __init__(self, draft: GameDraft, commands: GameCommands, trying: TryPanel) -> None:
        super().__init__()
        self._draft, self._commands, self._trying = draft, commands, trying
        self._following = False
        self.rows = Rows(tr("Tests"), [tr("Tests"), tr("Worth")], self._cell)
        self.rows.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Fixed)
        self.rows.setColumnWidth(1, self.fontMetrics().horizontalAdvance(tr("Worth")) + 24)
        self.total = ElidedLabel(muted=True)
        self.rows.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        self.rows.addAction(commands.delete_test)
        ready_made = ActionButton(commands.ready_made)
        changing = [commands.copy_test, commands.rename_test], [commands.test_up, commands.test_down]
        more = _more_button(self.rows, *changing, [commands.delete_test])
        ready_made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        buttons = row((ready_made, 1), ActionButton(commands.new_test), more)
        column(self.rows, self.total, buttons, on=self, margins=0, spacing=theme.GAP)

        commands.new_test.triggered.connect(lambda: draft.add_test(tr("New test")))
        commands.copy_test.triggered.connect(lambda: draft.add_tests([draft.tests[draft.current]]))
        commands.delete_test.triggered.connect(draft.remove_test)
        commands.test_up.triggered.connect(lambda: draft.move_test(-1))
        commands.test_down.triggered.connect(lambda: draft.move_test(1))
        self.rows.selectionModel().currentRowChanged.connect(self._select)
        self.rows.entered_row.connect(commands.rename_test.trigger)
        self.rows.doubleClicked.connect(commands.rename_test.trigger)
        draft.changed.connect(self._follow)
        trying.changed.connect(self._show_verdicts)
        self._follow()

    def _select(self) -> None:
        if not self._following:
            self._draft.select(self.rows.currentIndex().row())

    def _follow(self) -> None:
        draft, commands = self._draft, self._commands
        self._following = True
        self._show_verdicts()
        self.rows.select(draft.current)
        self._following = False
        for action in (commands.copy_test, commands.rename_test, commands.delete_test):
            action.setEnabled(draft.test is not None)
        commands.test_up.setEnabled(draft.current > 0)
        commands.test_down.setEnabled(draft.current < len(draft.tests) - 1)

    def _show_verdicts(self) -> None:
        tests, was_following = self._draft.tests, self._following
        self._following = True
        self.rows.refresh(len(tests))
        self._following = was_following
        worth = number_text(sum(test.worth for test in tests))
        total = tr_count(
            "{count} test, worth {worth}.", "{count} tests, worth {worth} in all.", len(tests), worth=worth
        )
        tries = [tried for test in tests if (tried := self._trying.tried(test))]
        if len(tries) == len(tests):
            total = joined((total, tr("Passed: {count}.", count=sum(tried.has_passed for tried in tries))))
        self.total.setText(total)

    def _cell(self, place: int, section: int) -> RowCell:
        if place >= len(self._draft.tests):
            return RowCell()
        test = self._draft.tests[place]
        if section == 1:
            return RowCell(number_text(test.worth))
        if tried := self._trying.tried(test):
            look = look_of_try(tried)
            return RowCell(test.name, icon=look.icon, meaning=look.words, icon_tone=look.tone)
        if test.checks_something:
            return RowCell(test.name, icon="skipped", meaning=tr("Not tried yet"))
        return RowCell(test.name, icon="warning", meaning=tr("This test needs a check."), icon_tone=Tone.WARNING)


class StepsPanel(QWidget):
    """New steps go below the selected one, or else at the end."""

    def __init__(self, draft: GameDraft, commands: GameCommands) -> None:
        super().__init__()
        self._draft, self._commands = draft, commands
        self._shown = -1
        self.vocabulary = Vocabulary()
        self.dialog: QDialog | None = None
        self.name = TextField(tr("Name"), tr("What it tests, such as “The cat walks to the right”"))
        self.worth = NumberField(tr("Worth"), 1, 0.01, HIGHEST_WORTH, decimals=6)
        self.worth.setToolTip(tr("How much this test counts beside the others"))
        self.rows = StepRows(tr("Steps, in order"))
        self.rows.when_empty = tr("No steps yet.")
        self.rows.setSelectionMode(StepRows.SelectionMode.ContiguousSelection)
        self.rows.addAction(commands.delete_step)
        self._lay_out()

        commands.add_action.triggered.connect(lambda: self._add(tr("Add an Action"), ActionForm))
        commands.add_check.triggered.connect(lambda: self._add(tr("Add a Check"), CheckForm))
        commands.record.triggered.connect(self._record)
        commands.edit_step.triggered.connect(self._edit)
        commands.step_up.triggered.connect(lambda: self._move(-1))
        commands.step_down.triggered.connect(lambda: self._move(1))
        commands.delete_step.triggered.connect(lambda: self._replace(self._selected(), ()))
        for action in (commands.rename_test, commands.new_test, commands.copy_test):
            action.triggered.connect(self._start_naming)
        self.name.textEdited.connect(draft.rename_test)
        self.worth.valueChanged.connect(draft.set_worth)
        self.name.editingFinished.connect(self._show_name)
        self.name.returnPressed.connect(self.rows.setFocus)
        self.rows.doubleClicked.connect(commands.edit_step.trigger)
        self.rows.entered_row.connect(commands.edit_step.trigger)
        self.rows.selectionModel().selectionChanged.connect(self._enable_commands)
        draft.changed.connect(self._follow)
        self._follow()

    def _lay_out(self) -> None:
        commands, label = self._commands, label_for(self.name, tr("&Name"))
        adding = ((commands.add_action, "run"), (commands.add_check, "inspect"), (commands.record, "flag"))
        more = _more_button(
            self.rows, [commands.edit_step], [commands.step_up, commands.step_down], [commands.delete_step]
        )
        buttons = row(*(ActionButton(action, icon) for action, icon in adding), STRETCH, more)
        heading = row(label, (self.name, 1), theme.GAP, label_for(self.worth, tr("&Worth")), self.worth)
        column(heading, (self.rows, 1), buttons, on=self, margins=0, spacing=theme.GAP)

    def _follow(self) -> None:
        draft = self._draft
        self.rows.show_steps(draft.steps)
        if draft.current != self._shown:
            self.rows.clearSelection()
            self.rows.scrollToTop()
        self._shown = draft.current
        if not draft.is_renaming:
            self._show_name()
        if draft.test and draft.test.worth != self.worth.value():
            with QSignalBlocker(self.worth):
                self.worth.setValue(draft.test.worth)
        self._enable_commands()

    def _show_name(self) -> None:
        if (name := self._draft.test.name if self._draft.test else "") != self.name.text():
            self.name.setText(name)

    def _start_naming(self) -> None:
        self.name.setFocus()
        self.name.selectAll()

    def _enable_commands(self) -> None:
        draft, commands, selected = self._draft, self._commands, self._selected()
        for action in (commands.add_action, commands.add_check):
            action.setEnabled(draft.test is not None)
        commands.record.setEnabled(draft.test is not None and draft.content.solution is not None)
        commands.edit_step.setEnabled(len(selected) == 1)
        commands.delete_step.setEnabled(bool(selected))
        commands.step_up.setEnabled(bool(selected) and selected.start > 0)
        commands.step_down.setEnabled(bool(selected) and selected.stop < len(draft.steps))

    def _selected(self) -> range:
        """With none selected, the empty place at the end."""
        rows, end = [index.row() for index in self.rows.selectionModel().selectedRows()], len(self._draft.steps)
        return range(min(rows), min(max(rows) + 1, end)) if rows else range(end, end)

    def _replace(self, place: range, new: Sequence[Step]) -> None:
        steps = self._draft.steps
        self._draft.set_steps([*steps[: place.start], *new, *steps[place.stop :]])
        self.rows.select(min(place.start + max(len(new) - 1, 0), len(self._draft.steps) - 1))
        self.rows.setFocus()

    def _insert(self, new: Sequence[Step]) -> None:
        below = self._selected().stop
        self._replace(range(below, below), new)

    def _move(self, by: int) -> None:
        steps, selected = list(self._draft.steps), self._selected()
        moved = steps[selected.start : selected.stop]
        del steps[selected.start : selected.stop]
        steps[selected.start + by : selected.start + by] = moved
        self._draft.set_steps(steps)
        self.rows.select(selected.start + by, len(moved))

    def _add(self, title: str, form: type[ActionForm | CheckForm]) -> None:
        self._open(title, form(self.vocabulary, None)).made.connect(lambda step: self._insert([step]))

    def _edit(self) -> None:
        place = self._selected()
        step = self._draft.steps[place.start]
        if isinstance(step, Check):
            dialog = self._open(tr("Change a Check"), CheckForm(self.vocabulary, step))
        else:
            dialog = self._open(tr("Change an Action"), ActionForm(self.vocabulary, step))
        dialog.made.connect(lambda changed: self._replace(place, [changed]))

    def _open(self, title: str, form: StepForm) -> StepDialog:
        dialog = self.dialog = StepDialog(self.window(), title, form, self._draft.content.solution is not None)
        dialog.open()
        return dialog

    def _record(self) -> None:
        if solution := self._draft.content.solution:
            dialog = self.dialog = RecordDialog(self.window(), solution)
            dialog.recorded.connect(self._take_recording)
            dialog.open()

    def _take_recording(self, actions: Sequence[Step]) -> None:
        """A recording begins with its own green flag, which takes the place of a start just above it."""
        below = self._selected().stop
        follows_a_flag = self._draft.steps[:below][-1:] in ((GreenFlag(),), (StartGame(),))
        self._replace(range(below - follows_a_flag, below), actions)
