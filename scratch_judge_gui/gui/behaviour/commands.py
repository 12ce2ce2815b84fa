"""Everything the teacher can ask of the editor."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar


class Commands(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        add = self._add
        self.solution = add(self.tr("Choose Your S&olution…"), self.tr("Choose your own, right project"), "Ctrl+O")
        self.folder = add(self.tr("Choose the &Test Folder…"), self.tr("Choose where the tests are kept"), "Ctrl+T")
        self.save = add(self.tr("&Save"), self.tr("Save the tests in the test folder"), "Ctrl+S")
        self.close = add(self.tr("&Close"), self.tr("Close the editor"), "Ctrl+W")
        self.undo = add(self.tr("&Undo"), self.tr("Take back the last change"), "Ctrl+Z")
        self.redo = add(self.tr("&Redo"), self.tr("Make that change again"), "Ctrl+Y", "Ctrl+Shift+Z")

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

    def menu_bar(self) -> QMenuBar:
        bar = QMenuBar()
        menus = {
            self.tr("&File"): [[self.solution, self.folder], [self.save, self.close]],
            self.tr("&Edit"): [[self.undo, self.redo]],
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
        for title, groups in menus.items():
            menu = bar.addMenu(title)
            for group in groups:
                menu.addSeparator()
                menu.addActions(group)
        return bar

    def _add(self, text: str, tip: str, *keys: str) -> QAction:
        action = QAction(text, self)
        action.setStatusTip(tip)
        action.setShortcuts([QKeySequence(key) for key in keys])
        return action
