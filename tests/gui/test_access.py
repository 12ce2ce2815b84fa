"""The keyboard, screen readers, themes and small screens."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton

from tests.gui.class_teacher import RIGHT, SQUARES, make_download
from tools.screenshots import system_palette

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def set_theme(qapp):
    before = qapp.palette()
    yield lambda dark: qapp.setPalette(system_palette(dark=dark))
    qapp.setPalette(before)


def test_judging_by_keyboard(teacher, exercise):
    pairing = exercise(("a", "x"), ("b", "b"), ("c", "x"))
    teacher.window.open(pairing.project, pairing.folder)
    teacher.press(Qt.Key.Key_F5)
    teacher.wait_for_the_end()
    visited = [teacher.page.table.selected_row()]
    for key in (Qt.Key.Key_F8, Qt.Key.Key_F8, Qt.Key.Key_Down):
        teacher.press(key)
        visited.append(teacher.page.table.selected_row())
    assert visited == [0, 2, 0, 1]
    teacher.press(Qt.Key.Key_W, CONTROL)
    assert teacher.window.welcome.isVisible()


def test_escape_stops(teacher, endless_run):
    teacher.press(Qt.Key.Key_Escape)
    assert teacher.verdicts() == ["AC Accepted", "Not judged"]


def test_tab_visits_every_control_in_reading_order_and_each_has_a_name(teacher, exercise):
    teacher.judge(exercise(("a", "a")))
    page, limits = teacher.page, teacher.page.limits
    page.project_tile.setFocus()
    for control in (
        *(page.folder_tile, limits.time, limits.memory, limits.turbo, page.run_button, page.play_button),
        page.edit_button,
        *(page.table, page.step_through_button, page.comparison.input, page.comparison.outputs, page.project_tile),
    ):
        teacher.press(Qt.Key.Key_Tab)
        assert teacher.window.focusWidget() is control
        assert control.accessibleName() or (isinstance(control, QAbstractButton) and control.text())


def test_the_open_window_follows_a_change_of_theme(teacher, exercise, set_theme):
    teacher.judge(exercise(("a", "b")))
    table = teacher.page.table
    for dark in (True, False, True):
        set_theme(dark)
        teacher.wait_until(lambda dark=dark: (table.palette().base().color().lightness() < 128) == dark)
        picture = table.grab().toImage()
        assert (picture.pixelColor(20, picture.height() - 20).lightness() < 128) == dark
        assert (table.model().index(0, 1).data(Qt.ItemDataRole.ForegroundRole).lightness() > 128) == dark


def test_long_names_do_not_push_the_window_off_a_small_screen(teacher, exercise):
    teacher.judge(exercise(("a", "b" * 500), name="a very long name " * 6))
    teacher.look_at(0)
    needed = teacher.window.minimumSizeHint()
    # 1366 by 768 at 125%, less the task bar and the title.
    assert needed.width() <= 1092
    assert needed.height() <= 540


def menu_actions(menu):
    for action in menu.actions():
        if action.isVisible():
            yield action
            if action.menu():
                yield from menu_actions(action.menu())


def repeated(keys):
    return [key for key, count in Counter(key for key in keys if key).items() if count > 1]


def letter(part):
    return QKeySequence.mnemonic(part.text()).toString()


@pytest.mark.parametrize("with_a_class", [False, True])
def test_no_key_has_two_meanings(marker, double, tmp_path, project, with_a_class):
    window = marker.window
    if with_a_class:
        marker.mark(make_download(tmp_path / "9A", {"a.sb3": project(RIGHT), "b.sb3": project(SQUARES)}), double)
    actions = list(dict.fromkeys(menu_actions(window.menus)))
    clashes = repeated(key.toString() for action in actions for key in action.shortcuts())
    for menu in (action.menu() for action in actions if action.menu()):
        clashes += [(menu.title(), key) for key in repeated(map(letter, menu.actions()))]
    titles = [letter(action) for action in window.menus.actions() if action.isVisible()]
    buttons = window.centralWidget().currentWidget().findChildren(QAbstractButton)
    clashes += [button.text() for button in buttons if button.shortcut().toString() in titles]
    assert clashes + repeated(titles) == []
