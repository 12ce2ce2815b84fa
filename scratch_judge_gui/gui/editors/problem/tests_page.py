"""The page with the table of tests, and the commands that act on it."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.common.part import Menus
from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.editors.problem.filling import Filling
from scratch_judge_gui.gui.editors.problem.pasting import Pasting, write_cells
from scratch_judge_gui.gui.editors.problem.tests_table import PairColumn, TestsModel, TestsTable
from scratch_judge_gui.gui.widgets import layout, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton, ActionSet
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.editing import Pair


class ProblemCommands(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.copy = add(tr("&Copy"), tr("Copy the selected cells"), "Ctrl+C")
        self.paste = add(tr("&Paste"), tr("Paste inputs, or two columns from a spreadsheet"), "Ctrl+V")
        self.delete = add(tr("&Delete Test"), tr("Delete the selected tests"), "Ctrl+Del")
        self.up = add(tr("Move &Up"), tr("Move this test up"), "Ctrl+Up")
        self.down = add(tr("Move Do&wn"), tr("Move this test down"), "Ctrl+Down")
        self.fill = add(tr("&Fill In Expected Outputs"), tr("Run your solution on every input"), "F5")
        self.make = add(tr("&Make Tests from My Solution…"), tr("Make strong tests from your solution"), "Ctrl+M")
        self.strength = add(tr("Check St&rength…"), tr("See which planted mistakes the tests catch"), "F6")
        self.stop = add(tr("&Stop"), tr("Stop running your solution"), "Esc")
        self.next_page = add(tr("&Next Page"), tr("Go to the tests, the settings or the subtasks"), "Ctrl+Tab")
        # These keys mean other things in a text field.
        self.of_the_table = [self.copy, self.paste, self.delete, self.up, self.down]
        for action in self.of_the_table:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def menus(self) -> Menus:
        return {
            tr("&Test"): [
                [self.copy, self.paste],
                [self.up, self.down, self.delete],
                [self.fill, self.make, self.strength, self.stop],
                [self.next_page],
            ]
        }


class TestsPage(QWidget):
    def __init__(self, draft: ProblemDraft, commands: ProblemCommands) -> None:
        super().__init__()
        self._draft, self._commands = draft, commands
        self.table = TestsTable(TestsModel(draft, self))
        self.table.addActions(commands.of_the_table)
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.filling, self._pasting = Filling(draft, self), Pasting(draft, self)
        self.fill_button = ActionButton(commands.fill, "run", primary=True)
        self.make_button = ActionButton(commands.make, primary=True)
        self.strength_button = ActionButton(commands.strength)
        self.advice, self.news = PlainLabel(muted=True, wrap=True), PlainLabel(wrap=True)

        editing = map(ActionButton, (commands.paste, commands.delete))
        running = self.filling.work, self.strength_button, self.make_button, self.fill_button
        below = layout.row(*editing, layout.STRETCH, *running)
        layout.column(
            self.advice, (self.table, 1), self.news, below, on=self, margins=(0, theme.GAP, 0, 0), spacing=theme.GAP
        )

        for action in commands.of_the_table:
            action.triggered.connect(self.table.finish_typing)
        commands.copy.triggered.connect(self._copy)
        commands.paste.triggered.connect(self._paste)
        commands.delete.triggered.connect(self._delete)
        commands.up.triggered.connect(lambda: self._move(-1))
        commands.down.triggered.connect(lambda: self._move(1))
        commands.stop.triggered.connect(self.filling.work.stop_button.click)
        self.table.clear_requested.connect(self._clear)
        self.table.typing_began.connect(lambda: commands.fill.setEnabled(not self.filling.busy))
        for signal in (draft.changed, self.filling.work.busy_changed, self.table.selectionModel().selectionChanged):
            signal.connect(self._refresh)
        for signal in (self.filling.told, self._pasting.told):
            signal.connect(self.tell)
        draft.changed.connect(lambda: self.tell(""))
        self.tell("")
        self._refresh()

    def tell(self, news: str) -> None:
        """It stands until the next change."""
        self.news.setText(news)
        self.news.setVisible(bool(news))

    def _selected_rows(self) -> list[int]:
        rows = {index.row() for index in self.table.selectionModel().selectedIndexes()}
        return sorted(row for row in rows if row < len(self._draft.pairs))

    def _selected_cells(self) -> set[tuple[int, int]]:
        cells = ((index.row(), index.column()) for index in self.table.selectionModel().selectedIndexes())
        return {(row, column) for row, column in cells if row < len(self._draft.pairs) and column < PairColumn.WORTH}

    def _refresh(self) -> None:
        draft, commands, rows, busy = self._draft, self._commands, self._selected_rows(), self.filling.busy
        editable = draft.may_change_tests
        commands.copy.setEnabled(bool(rows))
        commands.paste.setEnabled(editable)
        commands.delete.setEnabled(editable and bool(rows))
        commands.up.setEnabled(editable and len(rows) == 1 and rows[0] > 0)
        commands.down.setEnabled(editable and len(rows) == 1 and rows[0] < len(draft.pairs) - 1)
        commands.fill.setEnabled(editable and bool(draft.pairs) and not busy)
        commands.stop.setEnabled(busy)
        commands.make.setEnabled(editable and not busy)
        commands.strength.setEnabled(draft.highest_number > 0 and not busy)
        self.fill_button.setVisible(draft.lacks_outputs and not busy)
        self.strength_button.setVisible(bool(draft.pairs) and not draft.lacks_outputs and not busy)
        self.make_button.setVisible(editable and not busy)
        self.make_button.set_primary(not draft.pairs)
        if editable:
            advice = tr("An input has one line for each question that the project asks. Shift+Enter starts a new line.")
        elif draft.may_change_settings:
            advice = tr(
                "These tests are laid out for another judge, so they are read-only. The settings can be changed."
            )
        else:
            advice = tr("This assignment is in a zip, so it is read-only. To change it, unpack it and open the folder.")
        self.advice.setText(advice)

    def _copy(self) -> None:
        columns = sorted({column for _, column in self._selected_cells()})
        rows = ([self._draft.pairs[row][column] for column in columns] for row in self._selected_rows())
        QGuiApplication.clipboard().setText(write_cells(rows))

    def _paste(self) -> None:
        here = self.table.currentIndex()
        row, column = min(self._selected_cells(), default=(here.row(), here.column()))
        self._pasting.paste(row if row >= 0 else len(self._draft.pairs), int(column == PairColumn.EXPECTED))

    def _clear(self) -> None:
        """A test that would be left with nothing is deleted."""
        if not self._draft.may_change_tests or not (cells := self._selected_cells()):
            return
        pairs = [
            Pair(*("" if (row, column) in cells else text for column, text in enumerate(pair)))
            for row, pair in enumerate(self._draft.pairs)
        ]
        if any(any(pairs[row]) for row, _ in cells):
            self._draft.set_pairs(pairs)
        else:
            self._delete()

    def _delete(self) -> None:
        if rows := set(self._selected_rows()):
            self._draft.arrange([row for row in range(len(self._draft.pairs)) if row not in rows])
            self.table.go_to(min(rows), PairColumn.INPUT)

    def _move(self, by: int) -> None:
        order, row = list(range(len(self._draft.pairs))), self._selected_rows()[0]
        order.insert(row + by, order.pop(row))
        self._draft.arrange(order)
        self.table.go_to(row + by, self.table.currentIndex().column())
