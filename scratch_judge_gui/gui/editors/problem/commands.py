"""Everything the teacher can ask of the problem editor."""

from PySide6.QtCore import QObject, Qt

from scratch_judge_gui.gui.editors.common.commands import BaseCommands, Menus
from scratch_judge_gui.messages import tr


class ProblemCommands(BaseCommands):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.copy = add(tr("&Copy"), tr("Copy the selected cells"), "Ctrl+C")
        self.paste = add(tr("&Paste"), tr("Paste inputs, or two columns from a spreadsheet"), "Ctrl+V")
        self.delete = add(tr("&Delete Test"), tr("Delete the selected tests"), "Ctrl+Del")
        self.up = add(tr("Move &Up"), tr("Move this test up"), "Ctrl+Up")
        self.down = add(tr("Move Do&wn"), tr("Move this test down"), "Ctrl+Down")
        self.fill = add(tr("&Fill In Expected Outputs"), tr("Run your solution on every input"), "F5")
        self.stop = add(tr("&Stop"), tr("Stop running your solution"), "Esc")
        self.next_page = add(tr("&Next Page"), tr("Go to the tests, the rules or the scoring"), "Ctrl+Tab")
        # These keys mean other things in a text field.
        self.of_the_table = [self.copy, self.paste, self.delete, self.up, self.down]
        for action in self.of_the_table:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def _own_menus(self) -> Menus:
        return {
            tr("&Test"): [
                [self.copy, self.paste],
                [self.up, self.down, self.delete],
                [self.fill, self.stop],
                [self.next_page],
            ]
        }
