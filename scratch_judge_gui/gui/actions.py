"""Everything the teacher can ask for. Menus and buttons share these, so they agree on what is possible."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from scratch_judge_gui.gui.widgets.buttons import ActionSet


class Actions(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open_project = self._add(
            self.tr("Open &Project…"), self.tr("Choose the Scratch project to judge"), "Ctrl+O"
        )
        self.open_folder = self._add(
            self.tr("Open &Test Folder…"), self.tr("Choose the folder that holds your tests"), "Ctrl+T"
        )
        self.open_zip = self._add(
            self.tr("Open Tests in a &Zip…"), self.tr("Choose a zip that holds your tests"), "Ctrl+Shift+T"
        )
        self.new_problem = self._add(
            self.tr("&New Problem…"), self.tr("Make tests from inputs and expected outputs"), "Ctrl+N"
        )
        self.edit_problem = self._add(
            self.tr("&Edit Problem…"), self.tr("Make or change the inputs, expected outputs and rules"), "Ctrl+P"
        )
        self.clear_recent = self._add(self.tr("&Clear This List"), self.tr("Forget the recent files; none is deleted"))
        self.close = self._add(self.tr("&Close"), self.tr("Go back to the start page"), "Ctrl+W")
        self.quit = self._add(self.tr("&Quit"), self.tr("Leave Scratch Judge"), "Ctrl+Q")
        self.run = self._add(self.tr("&Run"), self.tr("Judge the project on every test point"), "F5", "Ctrl+R")
        self.stop = self._add(self.tr("&Stop"), self.tr("Stop judging, and keep the verdicts so far"), "Esc")
        self.next_failure = self._add(
            self.tr("&Next Failed Point"), self.tr("Select the next point that was not accepted"), "F8"
        )
        self.step_through = self._add(
            self.tr("Step T&hrough"), self.tr("See the selected point’s run, block by block"), "F7"
        )
        self.play = self._add(self.tr("&Play"), self.tr("Play the project yourself, with no test"), "F6")
        self.edit_tests = self._add(
            self.tr("&Game Tests…"), self.tr("Make or change tests for a game or a drawing, with no code"), "Ctrl+E"
        )
        self.help = self._add(self.tr("&Manual"), self.tr("Read the manual"), "F1")
        self.about = self._add(self.tr("&About Scratch Judge"), self.tr("The version and the licence"))
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
