"""The main screens in each language that comes with the program: they fit, and their keyboard letters work."""

import re
from collections import Counter

import pytest
from PySide6.QtWidgets import QAbstractButton, QLabel, QMenu, QMenuBar, QTabBar, QWidget

from scratch_judge_gui.gui.classroom.grid_model import FIRST
from scratch_judge_gui.gui.examples import example_pairings
from scratch_judge_gui.gui.language import speak
from scratch_judge_gui.messages import tr
from tests.gui.class_teacher import RIGHT, ClassTeacher, make_download
from tests.gui.test_debugger import Debugger
from tests.gui.test_problem_editor import Editor

SMALL_SCREEN = 1366, 700


@pytest.fixture(params=["en", "es", "vi", "zh_CN"])
def teacher(request, qapp, start_window):
    speak(request.param)
    yield start_window()
    speak("en")


def repeated_letters(texts):
    letters = {text: found[1].lower() for text in texts if (found := re.search("&(.)", text.replace("&&", "")))}
    counts = Counter(letters[text] for text in texts if text in letters)
    return [text for text, letter in letters.items() if counts[letter] > 1]


def check(window):
    least = window.minimumSizeHint()
    assert least.width() <= SMALL_SCREEN[0] and least.height() <= SMALL_SCREEN[1]
    bar = window.findChild(QMenuBar)
    for menu in window.findChildren(QMenu):
        assert repeated_letters([action.text() for action in menu.actions()]) == []
    texts = [action.text() for action in bar.actions() if action.isVisible()]
    for widget in filter(QWidget.isVisible, window.findChildren(QWidget)):
        if isinstance(widget, QAbstractButton) or (isinstance(widget, QLabel) and widget.buddy()):
            texts.append(widget.text())
        elif isinstance(widget, QTabBar):
            texts += map(widget.tabText, range(widget.count()))
    assert repeated_letters(texts) == []
    assert [text for text in texts if re.search(r"\([A-Z]\)", text)] == []  # A letter that does nothing.


def test_a_class_and_the_editor(teacher, double, project, tmp_path):
    window, marker = teacher.window, ClassTeacher(teacher)
    check(window)
    (double / "rubric.toml").write_text('[[item]]\nname = "A"\nby_eye = ["No", "Yes"]')
    marker.mark(make_download(tmp_path / "9A", {"Ann.sb3": project(RIGHT)}), double)
    marker.click_cell("Ann", FIRST)
    check(window)
    table = marker.page.table
    assert table.columnWidth(FIRST + 2) > table.fontMetrics().horizontalAdvance(tr("pending")) + 4
    marker.commands.show_gallery.trigger()
    check(window)

    window.editors.new()
    editor = Editor(teacher)
    for page in range(editor.part.tabs.count()):
        editor.part.tabs.setCurrentIndex(page)
        check(editor.window)
    for part in (editor.window.game, editor.window.rubric):
        editor.window.show_part(part)
        check(editor.window)


def test_a_game_and_its_debugger(teacher):
    window, log = teacher.window, teacher.page.log
    teacher.judge(next(each for each in example_pairings().values() if each.project.parent.name == "cake-chase"))
    teacher.page.table.selectRow(0)
    teacher.wait_until(lambda: log.explanation.text() == tr("Every check passed."))
    assert tr("The test failed here.") not in teacher.column(log.rows, 1)
    check(window)
    window.commands.step_through.trigger()
    check(Debugger(teacher).settle().window)
