import gc
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from scratch_judge_gui.gui.main_window import MainWindow
from scratch_judge_gui.gui.settings import Pairing, SettingsFile
from tests.gui.class_teacher import MARKUP, RIGHT, SQUARES, ClassTeacher, make_download, make_problem

PATIENCE_MS = 60_000

ECHO = """
(list input) (list output) (var i)
(sprite Owl
  (script (flag) (copy))
  (define (copy) :warp (set i 0) (repeat (size-of input) (change i 1) (add output (item input i)))))
"""
# Echoes the first line, but never ends if that is "loop".
SOMETIMES_ENDLESS = """
(list input) (list output) (var i)
(sprite Owl (script (flag) (if (= (item input 1) "loop") (forever (change i 1))) (add output (item input 1))))
"""


class Teacher:
    """Uses the real window, and reads what it shows."""

    def __init__(self, qtbot, settings_path: Path):
        self.qtbot = qtbot
        self.window = MainWindow(SettingsFile(settings_path))
        self.page = self.window.page
        qtbot.addWidget(self.window, before_close_func=lambda window: window.editors.discard())
        with qtbot.waitActive(self.window, timeout=PATIENCE_MS):
            self.window.show()
            self.window.activateWindow()

    def wait_until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def wait_for_the_end(self):
        self.wait_until(lambda: not self.window.session.busy)

    def judge(self, pairing):
        self.window.open(pairing.project, pairing.folder)
        self.click(self.page.run_button)
        self.wait_for_the_end()

    def click(self, button):
        assert button.isVisible() and button.isEnabled()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.window.focusWidget() or self.window, key, modifier)

    def look_at(self, row):
        self.page.table.selectRow(row)
        title = f"Test {self.column(self.page.table, 0)[row]}"
        self.wait_until(lambda: self.page.comparison.title.text() == title)

    def column(self, view, number):
        model = view.model()
        return [model.index(row, number).data() for row in range(model.rowCount())]

    def verdicts(self):
        return self.column(self.page.table, 1)

    def answer(self, words, window=None):
        """Waits for a question, presses that button, and returns what was asked."""

        def boxes():
            return [box for box in (window or self.window).findChildren(QMessageBox) if box.isVisible()]

        self.wait_until(boxes)
        (box,) = boxes()
        text = box.text()
        (button,) = [each for each in box.buttons() if each.text().replace("&", "") == words]
        self.click(button)
        return text

    def dismiss_message(self):
        (box,) = [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]
        text, text_format = box.text(), box.textFormat()
        box.accept()
        return text, text_format


@pytest.fixture
def qt_dialogs(qapp, tmp_path):
    """Qt's own file dialog can be typed into. It keeps a history, which must not be the user's."""
    for file_format in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(file_format, QSettings.Scope.UserScope, str(tmp_path))
    qapp.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)


@pytest.fixture(autouse=True)
def classes_folder(tmp_path, monkeypatch):
    """No test writes among the user's own classes."""
    monkeypatch.setattr("scratch_judge_gui.classroom.class_file.classes_folder", lambda: tmp_path / "classes")
    return tmp_path / "classes"


@pytest.fixture(autouse=True)
def _garbage_waits():
    """As in the program, no widget is freed by another thread or inside an event."""
    gc.disable()
    yield
    gc.collect()
    gc.enable()


@pytest.fixture(autouse=True)
def _no_dialog_left_open():
    """A dialog outlives the window that it belongs to, and would hold up later tests of the same process."""
    yield
    while dialog := QApplication.activeModalWidget():
        dialog.hide()


@pytest.fixture
def settings_path(tmp_path):
    return tmp_path / "config" / "settings.json"


@pytest.fixture
def start_window(qtbot, settings_path):
    return lambda: Teacher(qtbot, settings_path)


@pytest.fixture
def teacher(start_window):
    return start_window()


@pytest.fixture
def exercise(tmp_path, build_project):
    """Makes a project, by default one that echoes its input, and a point for each (input, expected) pair."""

    def make(*points, source=ECHO, name="echo"):
        folder = tmp_path / "проверка 一"
        folder.mkdir(exist_ok=True)
        for number, (given, expected) in enumerate(points, start=1):
            (folder / f"{number}.in").write_text(given, encoding="utf-8")
            (folder / f"{number}.out").write_text(expected, encoding="utf-8")
        return Pairing(build_project(source, name), folder)

    return make


@pytest.fixture
def endless_run(teacher, exercise):
    """The first point has its verdict, and the second would take an hour."""
    pairing = exercise(("a", "a"), ("loop", "loop"), source=SOMETIMES_ENDLESS, name="endless")
    teacher.page.limits.time.setValue(3_600_000)
    teacher.window.open_and_run(pairing)
    teacher.wait_until(lambda: teacher.verdicts() == ["AC Accepted", "Waiting"])
    return pairing


@pytest.fixture
def marker(teacher, qt_dialogs):
    return ClassTeacher(teacher)


@pytest.fixture
def project(build_project):
    return lambda source: build_project(source).read_bytes()


@pytest.fixture
def double(tmp_path):
    return make_problem(tmp_path / "double")


@pytest.fixture
def moodle_zip(tmp_path, project):
    files = {
        "Pupil One_11_assignsubmission_file/a.sb3": project(RIGHT),
        "Pupil Two_12_assignsubmission_file/a.sb3": project(SQUARES),
        "Ученик Три_13_assignsubmission_file/a.sb3": project(SQUARES),
        "=1+1_14_assignsubmission_file/a.sb3": project(MARKUP),
        "Pupil Five_15_assignsubmission_file/a.sb3": b"broken",
    }
    return make_download(tmp_path / "9A-Double-7.zip", files)


@pytest.fixture
def marked(marker, moodle_zip, double):
    marker.mark(moodle_zip, double)
    return marker
