"""A teacher who marks a class in the real window, and the small class that the tests share."""

import zipfile

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

RIGHT = '(sprite Cat (script (flag) (ask "?") (say (* (answer) 2))))'
SQUARES = '(sprite Cat (script (flag) (ask "?") (say (* (answer) (answer)))))'
MARKUP = '(sprite Cat (script (flag) (ask "?") (say "<b>")))'
ENDLESS = '(var i 0) (sprite Cat (script (flag) (ask "?") (forever (change i 1))))'


def make_problem(folder, pairs=((2, 4), (3, 6))):
    folder.mkdir(parents=True, exist_ok=True)
    for number, (given, expected) in enumerate(pairs, 1):
        (folder / f"{number}.in").write_text(f"{given}\n", encoding="utf-8")
        (folder / f"{number}.out").write_text(f"{expected}\n", encoding="utf-8")
    return folder


def make_download(path, files):
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
    else:
        for name, content in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
    return path


class ClassTeacher:
    def __init__(self, teacher):
        self.teacher, self.window, self.qtbot = teacher, teacher.window, teacher.qtbot
        self.wait_until, self.click, self.press = teacher.wait_until, teacher.click, teacher.press
        self.answer, self.commands = teacher.answer, teacher.window.class_commands

    @property
    def page(self):
        return self.window.classroom.page

    @property
    def session(self):
        return self.window.classroom.session

    def drop(self, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        how = (QPoint(50, 50), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0))
        QApplication.sendEvent(self.window, QDragEnterEvent(*how))
        QApplication.sendEvent(self.window, QDropEvent(*how))

    def mark(self, *paths):
        self.drop(*paths)
        self.settle()

    def settle(self):
        self.wait_until(
            lambda: self.session and self.session.file and not (self.session.task or self.session.unsaved_edits)
        )

    def rows(self):
        """Each pupil's cells after the name, without the note."""
        grid = self.page.grid
        cells = [[grid.index(r, c).data() for c in range(grid.columnCount() - 1)] for r in range(grid.rowCount())]
        return {name: " ".join(rest).strip() for name, *rest in cells}

    def wait_for_row(self, name, cells):
        self.wait_until(lambda: self.page and self.rows().get(name) == cells)
        self.settle()

    def note(self, name):
        return self.page.grid.index(list(self.rows()).index(name), self.page.grid.columnCount() - 1).data()

    def click_cell(self, name, column, double=False):
        table = self.page.table
        at = table.visualRect(self.page.grid.index(list(self.rows()).index(name), column)).center()
        self.qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=at)
        if double:
            self.qtbot.mouseDClick(table.viewport(), Qt.MouseButton.LeftButton, pos=at)

    def type_score(self, text):
        field = self.page.pupil_card.score
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field, text)
        self.qtbot.keyClick(field, Qt.Key.Key_Return)

    def dialog(self, title):
        def found():
            return [
                each for each in self.window.findChildren(QDialog) if each.isVisible() and title in each.windowTitle()
            ]

        self.wait_until(found)
        return found()[0]

    def weigh(self, accept):
        """Answers who gains and who loses, and returns each one's name with the scores before and after."""
        dialog = self.dialog("Who Gains")
        changes = {each.pupil.name: (each.before, each.after) for each in dialog.changes}
        self.click(dialog.accept_button if accept else dialog.cancel_button)
        return changes

    def take_in(self):
        """Accepts the plan for a download as it is shown."""
        dialog = self.dialog("Take In")
        self.wait_until(dialog.accept_button.isEnabled)
        self.click(dialog.accept_button)

    def choose(self, title, path):
        dialog = self.dialog(title)
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def come_back(self):
        """After a dialog, keys go to the window again."""
        self.window.activateWindow()
        self.wait_until(self.window.isActiveWindow)
