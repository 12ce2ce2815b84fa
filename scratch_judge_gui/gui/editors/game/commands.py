"""Everything the teacher can ask of the editor."""

from PySide6.QtCore import QObject, Qt

from scratch_judge_gui.gui.editors.common.commands import BaseCommands, Menus


class GameCommands(BaseCommands):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.new_test = add(self.tr("&New Test"), self.tr("Add a test"), "Ctrl+N")
        self.copy_test = add(self.tr("Du&plicate"), self.tr("Add a copy of this test"), "Ctrl+D")
        self.rename_test = add(self.tr("&Rename"), self.tr("Give this test another name"), "F2")
        self.test_up = add(self.tr("Move &Up"), self.tr("Move this test up"), "Ctrl+Shift+Up")
        self.test_down = add(self.tr("Move Do&wn"), self.tr("Move this test down"), "Ctrl+Shift+Down")
        self.delete_test = add(self.tr("&Delete"), self.tr("Delete this test"), "Del")
        self.try_it = add(self.tr("&Try It"), self.tr("Run this test now"), "F5")
        self.step_through = add(self.tr("Step T&hrough"), self.tr("See that run, block by block"), "F7")

        self.add_action = add(self.tr("Add &Action…"), self.tr("Add a key, a click, an answer or a wait"), "Ctrl+I")
        self.add_check = add(self.tr("Add &Check…"), self.tr("Add something that must be true"), "Ctrl+K")
        self.record = add(self.tr("&Record…"), self.tr("Add actions by playing your solution"), "F6")
        self.edit_step = add(self.tr("C&hange…"), self.tr("Change the selected step"), "Ctrl+E")
        self.step_up = add(self.tr("Move &Up"), self.tr("Move the selected step up"), "Ctrl+Up")
        self.step_down = add(self.tr("Move Do&wn"), self.tr("Move the selected step down"), "Ctrl+Down")
        self.delete_step = add(self.tr("&Delete"), self.tr("Delete the selected steps"), "Del")
        # Del belongs to whichever list has the keyboard, and the lists see to that themselves.
        for action in (self.delete_test, self.delete_step):
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)

    def _own_menus(self) -> Menus:
        return {
            self.tr("&Test"): [
                [self.new_test, self.copy_test, self.rename_test],
                [self.test_up, self.test_down, self.delete_test],
                [self.try_it, self.step_through],
            ],
            self.tr("&Step"): [
                [self.add_action, self.add_check, self.record],
                [self.edit_step, self.step_up, self.step_down, self.delete_step],
            ],
        }
