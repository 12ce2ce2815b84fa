"""Everything the teacher can ask of the problem editor."""

from PySide6.QtCore import QObject, Qt

from scratch_judge_gui.gui.editors.common.commands import BaseCommands, Menus


class ProblemCommands(BaseCommands):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.copy = add(self.tr("&Copy"), self.tr("Copy the selected cells"), "Ctrl+C")
        self.paste = add(self.tr("&Paste"), self.tr("Paste inputs, or two columns from a spreadsheet"), "Ctrl+V")
        self.delete = add(self.tr("&Delete Test"), self.tr("Delete the selected tests"), "Ctrl+Del")
        self.up = add(self.tr("Move &Up"), self.tr("Move this test up"), "Ctrl+Up")
        self.down = add(self.tr("Move Do&wn"), self.tr("Move this test down"), "Ctrl+Down")
        self.fill = add(self.tr("&Fill In Expected Outputs"), self.tr("Run your solution on every input"), "F5")
        self.stop = add(self.tr("&Stop"), self.tr("Stop running your solution"), "Esc")
        self.next_page = add(self.tr("&Next Page"), self.tr("Go to the tests, the rules or the scoring"), "Ctrl+Tab")
        # These keys mean other things in a text field.
        self.of_the_table = [self.copy, self.paste, self.delete, self.up, self.down]
        for action in self.of_the_table:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def _own_menus(self) -> Menus:
        return {
            self.tr("&Test"): [
                [self.copy, self.paste],
                [self.up, self.down, self.delete],
                [self.fill, self.stop],
                [self.next_page],
            ]
        }
