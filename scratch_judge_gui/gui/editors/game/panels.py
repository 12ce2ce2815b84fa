"""The list of tests, the steps of the one on show, and the commands that act on them."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDialog, QSizePolicy, QWidget

from scratch_judge_gui.gui.editors.common.fields import Vocabulary
from scratch_judge_gui.gui.editors.common.window import BaseCommands, Menus
from scratch_judge_gui.gui.editors.game.draft import GameDraft
from scratch_judge_gui.gui.editors.game.record_dialog import RecordDialog
from scratch_judge_gui.gui.editors.game.step_forms import ActionForm, CheckForm
from scratch_judge_gui.gui.editors.game.step_widgets import StepDialog, StepForm, StepRows
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import TextField, label_for
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.testing.actions import GreenFlag
from scratch_judge_gui.testing.nocode.model import Check, Step


class GameCommands(BaseCommands):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.new_test = add(tr("&New Test"), tr("Add a test"), "Ctrl+N")
        self.copy_test = add(tr("Du&plicate"), tr("Add a copy of this test"), "Ctrl+D")
        self.rename_test = add(tr("&Rename"), tr("Give this test another name"), "F2")
        self.test_up = add(tr("Move &Up"), tr("Move this test up"), "Ctrl+Shift+Up")
        self.test_down = add(tr("Move Do&wn"), tr("Move this test down"), "Ctrl+Shift+Down")
        self.delete_test = add(tr("&Delete"), tr("Delete this test"), "Del")
        self.try_it = add(tr("&Try It"), tr("Run this test now"), "F5")
        self.step_through = add(tr("Step T&hrough"), tr("See that run, block by block"), "F7")

        self.add_action = add(tr("Add &Action…"), tr("Add a key, a click, an answer or a wait"), "Ctrl+I")
        self.add_check = add(tr("Add &Check…"), tr("Add something that must be true"), "Ctrl+K")
        self.record = add(tr("&Record…"), tr("Add actions by playing your solution"), "F6")
        self.edit_step = add(tr("C&hange…"), tr("Change the selected step"), "Ctrl+E")
        self.step_up = add(tr("Move &Up"), tr("Move the selected step up"), "Ctrl+Up")
        self.step_down = add(tr("Move Do&wn"), tr("Move the selected step down"), "Ctrl+Down")
        self.delete_step = add(tr("&Delete"), tr("Delete the selected steps"), "Del")
        # Del belongs to whichever list has the keyboard, and the lists see to that themselves.
        for action in (self.delete_test, self.delete_step):
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def _own_menus(self) -> Menus:
        return {
            tr("&Test"): [
                [self.new_test, self.copy_test, self.rename_test],
                [self.test_up, self.test_down, self.delete_test],
                [self.try_it, self.step_through],
            ],
            tr("&Step"): [
                [self.add_action, self.add_check, self.record],
                [self.edit_step, self.step_up, self.step_down, self.delete_step],
            ],
        }


class TestsPanel(QWidget):
    def __init__(self, draft: GameDraft, commands: GameCommands) -> None:
        super().__init__()
        self._draft, self._commands = draft, commands
        self._following = False
        self.rows = Rows(tr("Tests"), [tr("Tests")], self._cell)
        self.rows.when_empty = tr("Each test plays the game once, and is worth one point.")
        self.rows.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 11)
        self.rows.addAction(commands.delete_test)
        self.new_button = ActionButton(commands.new_test)
        buttons = [self.new_button, *map(ActionButton, (commands.delete_test, commands.test_up, commands.test_down))]
        for button in buttons:
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        column(self.rows, row(column(*buttons[:2]), column(*buttons[2:])), on=self, margins=0, spacing=theme.GAP)

        commands.new_test.triggered.connect(lambda: draft.add_test(tr("New test")))
        commands.copy_test.triggered.connect(lambda: draft.add_test(draft.tests[draft.current].name, draft.steps))
        commands.delete_test.triggered.connect(draft.remove_test)
        commands.test_up.triggered.connect(lambda: draft.move_test(-1))
        commands.test_down.triggered.connect(lambda: draft.move_test(1))
        self.rows.selectionModel().currentRowChanged.connect(self._select)
        self.rows.entered_row.connect(commands.rename_test.trigger)
        self.rows.doubleClicked.connect(commands.rename_test.trigger)
        draft.changed.connect(self._follow)
        self._follow()

    def _select(self) -> None:
        if not self._following:
            self._draft.select(self.rows.currentIndex().row())

    def _follow(self) -> None:
        draft, commands = self._draft, self._commands
        self._following = True
        self.rows.refresh(len(draft.tests))
        self.rows.select(draft.current)
        self._following = False
        for action in (commands.copy_test, commands.rename_test, commands.delete_test):
            action.setEnabled(draft.test is not None)
        commands.test_up.setEnabled(draft.current > 0)
        commands.test_down.setEnabled(draft.current < len(draft.tests) - 1)

    def _cell(self, place: int, section: int) -> RowCell:
        if place >= len(self._draft.tests):
            return RowCell()
        if (test := self._draft.tests[place]).checks:
            return RowCell(test.name)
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
        changing = (commands.edit_step, commands.step_up, commands.step_down, commands.delete_step)
        buttons = row(*(ActionButton(action, icon) for action, icon in adding), STRETCH, *map(ActionButton, changing))
        column(row(label, (self.name, 1)), (self.rows, 1), buttons, on=self, margins=0, spacing=theme.GAP)

    def _follow(self) -> None:
        draft = self._draft
        self.rows.show_steps(draft.steps)
        if draft.current != self._shown:
            self.rows.clearSelection()
            self.rows.scrollToTop()
        self._shown = draft.current
        if not draft.is_renaming:
            self._show_name()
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
        """A recording begins with its own green flag, which takes the place of one just above it."""
        below = self._selected().stop
        follows_a_flag = self._draft.steps[:below][-1:] == (GreenFlag(),)
        self._replace(range(below - follows_a_flag, below), actions)
