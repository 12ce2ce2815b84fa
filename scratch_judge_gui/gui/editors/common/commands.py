"""What the teacher can ask of either editor."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenuBar

from scratch_judge_gui.gui.widgets.buttons import ActionSet, fill_menu
from scratch_judge_gui.messages import tr

Menus = dict[str, list[list[QAction]]]


class BaseCommands(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.solution = self._add(tr("Choose Your S&olution…"), tr("Choose your own, right project"), "Ctrl+O")
        self.folder = self._add(tr("Choose the &Test Folder…"), tr("Choose where the tests are kept"), "Ctrl+T")
        self.save = self._add(tr("&Save"), tr("Save the tests in the test folder"), "Ctrl+S")
        self.close = self._add(tr("&Close"), tr("Close the editor"), "Ctrl+W")
        self.undo = self._add(tr("&Undo"), tr("Take back the last change"), "Ctrl+Z")
        self.redo = self._add(tr("&Redo"), tr("Make that change again"), "Ctrl+Y", "Ctrl+Shift+Z")

    def menu_bar(self) -> QMenuBar:
        bar = QMenuBar()
        fill_menu(bar.addMenu(tr("&File")), [self.solution, self.folder], [self.save, self.close])
        fill_menu(bar.addMenu(tr("&Edit")), [self.undo, self.redo])
        for title, groups in self._own_menus().items():
            fill_menu(bar.addMenu(title), *groups)
        return bar

    def _own_menus(self) -> Menus:
        raise NotImplementedError
