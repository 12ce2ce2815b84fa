"""The commands that act on game tests and their steps."""

from PySide6.QtCore import QObject, Qt

from scratch_judge_gui.gui.editors.common.part import Menus
from scratch_judge_gui.gui.widgets.buttons import ActionSet
from scratch_judge_gui.messages import tr


class GameCommands(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.ready_made = add(tr("Ready-&Made Tests…"), tr("Pick from tests that most games need"), "Ctrl+R")
        self.new_test = add(tr("&New Test"), tr("Add a test"), "Ctrl+N")
        self.copy_test = add(tr("Du&plicate"), tr("Add a copy of this test"), "Ctrl+D")
        self.rename_test = add(tr("&Rename"), tr("Give this test another name"), "F2")
        self.test_up = add(tr("Move &Up"), tr("Move this test up"), "Ctrl+Shift+Up")
        self.test_down = add(tr("Move Do&wn"), tr("Move this test down"), "Ctrl+Shift+Down")
        self.delete_test = add(tr("&Delete"), tr("Delete this test"), "Del")
        self.try_it = add(tr("&Try It"), tr("Run this test now"), "F5")
        self.try_all = add(tr("Try &All"), tr("Run every test now"), "Ctrl+F5")
        self.try_on_file = add(tr("Try All on a Pupi&l’s Project…"), tr("Choose a project, and run every test on it"))
        self.strength = add(tr("Measure the &Strength…"), tr("See which mistakes these tests would miss"), "F8")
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

    def game_menus(self) -> Menus:
        return {
            tr("&Test"): [
                [self.ready_made, self.new_test, self.copy_test, self.rename_test],
                [self.test_up, self.test_down, self.delete_test],
                [self.try_it, self.try_all, self.try_on_file, self.step_through],
                [self.strength],
            ],
            tr("&Step"): [
                [self.add_action, self.add_check, self.record],
                [self.edit_step, self.step_up, self.step_down, self.delete_step],
            ],
        }
