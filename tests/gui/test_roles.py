"""Who plays each role in a class, and the teacher's corrections."""

import pytest
from PySide6.QtCore import Qt

from scratch_judge_gui.gui.roles.strip import RoleStrip
from scratch_judge_gui.gui.roles.view import RolesView
from tests.gui.games import IDLE, RENAMED, SOLUTION, make_game_class


@pytest.fixture
def games(marker, tmp_path, project):
    marker.mark(*make_game_class(tmp_path, project, Ann=SOLUTION, Ben=RENAMED, Cai=IDLE))
    return marker


def mark_of(games, name):
    return next(mark for mark in games.session.snapshot.marks.values() if mark.hand_in.pupil.name == name)


def test_the_class_shows_each_role_and_a_digit_corrects_one(games):
    session, view = games.session, RolesView()
    games.qtbot.addWidget(view, before_close_func=RolesView.shut_down)

    def show():
        view.show_marks(session.file, list(session.snapshot.marks.values()))

    def roles():
        cells = (view.roles.index(row, 1) for row in range(3))
        return [(cell.data(), cell.data(Qt.ItemDataRole.AccessibleDescriptionRole)) for cell in cells]

    view.edit_requested.connect(session.edit)
    session.changed.connect(show)
    show()
    view.show()
    view.activateWindow()
    view.setFocus()
    games.wait_until(lambda: view.isActiveWindow() and not view.is_reading)
    assert roles() == [("Bat", ""), ("Schläger", ""), ("Tree", "Unsure")]
    assert "Schläger is steered by left arrow and right arrow" in view.roles.index(1, 2).data()
    assert not view.roles.pupils[1].pictures["Schläger"].isNull()
    assert view.chooser.question.text() == "Who plays Bat in the game of Cai?"
    assert [button.accessibleName() for button in view.chooser.buttons] == ["Tree", "<b>Rock", "(nothing)"]

    games.qtbot.keyClick(view.table, Qt.Key.Key_2)
    games.wait_until(lambda: roles()[2] == ("<b>Rock", "Your choice"))
    games.settle()
    assert mark_of(games, "Cai").corrections == {"roles": {"Bat": "<b>Rock"}}
    assert not mark_of(games, "Cai").reviews
    games.commands.undo.trigger()
    games.wait_until(lambda: roles()[2] == ("Tree", "Unsure"))
    session.changed.disconnect(show)


def test_a_choice_in_the_strip_marks_that_pupil_again(games):
    strip = RoleStrip()
    games.qtbot.addWidget(strip, before_close_func=RoleStrip.shut_down)
    strip.edit_requested.connect(games.session.edit)
    strip.show_mark(games.session.file, mark_of(games, "Ben"))
    games.wait_until(strip.isVisible)
    button = strip.buttons[0]
    assert (button.text().strip(), mark_of(games, "Ben").score) == ("Bat: Schläger", 100)
    next(action for action in button.menu().actions() if action.text() == "Tree").trigger()
    games.wait_until(lambda: mark_of(games, "Ben").score == 0)
