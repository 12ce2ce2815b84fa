"""What the teacher can ask of either editor."""

from PySide6.QtCore import QCoreApplication, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenuBar

from scratch_judge_gui.gui.widgets.buttons import ActionSet

Menus = dict[str, list[list[QAction]]]


class BaseCommands(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.solution = self._add(
            QCoreApplication.translate("Editor", "Choose Your S&olution…"),
            QCoreApplication.translate("Editor", "Choose your own, right project"),
            "Ctrl+O",
        )
        self.folder = self._add(
            QCoreApplication.translate("Editor", "Choose the &Test Folder…"),
            QCoreApplication.translate("Editor", "Choose where the tests are kept"),
            "Ctrl+T",
        )
        self.save = self._add(
            QCoreApplication.translate("Editor", "&Save"),
            QCoreApplication.translate("Editor", "Save the tests in the test folder"),
            "Ctrl+S",
        )
        self.close = self._add(
            QCoreApplication.translate("Editor", "&Close"),
            QCoreApplication.translate("Editor", "Close the editor"),
            "Ctrl+W",
        )
        self.undo = self._add(
            QCoreApplication.translate("Editor", "&Undo"),
            QCoreApplication.translate("Editor", "Take back the last change"),
            "Ctrl+Z",
        )
        self.redo = self._add(
            QCoreApplication.translate("Editor", "&Redo"),
            QCoreApplication.translate("Editor", "Make that change again"),
            "Ctrl+Y",
            "Ctrl+Shift+Z",
        )

    def menu_bar(self) -> QMenuBar:
        bar = QMenuBar()
        menus = {
            QCoreApplication.translate("Editor", "&File"): [[self.solution, self.folder], [self.save, self.close]],
            QCoreApplication.translate("Editor", "&Edit"): [[self.undo, self.redo]],
        }
        for title, groups in (menus | self._own_menus()).items():
            menu = bar.addMenu(title)
            for group in groups:
                menu.addSeparator()
                menu.addActions(group)
        return bar

    def _own_menus(self) -> Menus:
        raise NotImplementedError
