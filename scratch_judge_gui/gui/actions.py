"""Everything the teacher can ask for. Menus and buttons share these, so they agree on what is possible."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from scratch_judge_gui.gui.widgets.buttons import ActionSet
from scratch_judge_gui.messages import tr


class Actions(ActionSet):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open_project = self._add(tr("Open &Project…"), tr("Choose the Scratch project to judge"), "Ctrl+O")
        self.open_folder = self._add(tr("Open &Test Folder…"), tr("Choose the folder that holds your tests"), "Ctrl+T")
        self.open_zip = self._add(tr("Open Tests in a &Zip…"), tr("Choose a zip that holds your tests"), "Ctrl+Shift+T")
        self.new_problem = self._add(tr("&New Problem…"), tr("Make tests from inputs and expected outputs"), "Ctrl+N")
        self.edit_problem = self._add(
            tr("&Edit Problem…"), tr("Make or change the inputs, expected outputs and rules"), "Ctrl+P"
        )
        self.clear_recent = self._add(tr("&Clear This List"), tr("Forget the recent files; none is deleted"))
        self.close = self._add(tr("&Close"), tr("Go back to the start page"), "Ctrl+W")
        self.quit = self._add(tr("&Quit"), tr("Leave Scratch Judge"), "Ctrl+Q")
        self.run = self._add(tr("&Run"), tr("Judge the project on every test point"), "F5", "Ctrl+R")
        self.stop = self._add(tr("&Stop"), tr("Stop judging, and keep the verdicts so far"), "Esc")
        self.next_failure = self._add(tr("&Next Failed Point"), tr("Select the next point that was not accepted"), "F8")
        self.step_through = self._add(tr("Step T&hrough"), tr("See the selected point’s run, block by block"), "F7")
        self.play = self._add(tr("&Play"), tr("Play the project yourself, with no test"), "F6")
        self.edit_tests = self._add(
            tr("&Game Tests…"), tr("Make or change tests for a game or a drawing, with no code"), "Ctrl+E"
        )
        self.help = self._add(tr("&Manual"), tr("Read the manual"), "F1")
        self.about = self._add(tr("&About Scratch Judge"), tr("The version and the licence"))
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
