"""The list of tests."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from scratch_judge_gui.gui.editors.game.commands import GameCommands
from scratch_judge_gui.gui.editors.game.draft import GameDraft
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr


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
