"""Roles and causes on the class's page."""

from PySide6.QtCore import Qt

from tests.gui.games import IDLE, RENAMED, make_game_class


def test_no_to_a_doubtful_role_leads_to_the_choice_and_settles_nothing(marker, tmp_path, project):
    marker.mark(*make_game_class(tmp_path, project, Ben=RENAMED, Cai=IDLE))
    page, view = marker.page, marker.page.roles.view
    marker.commands.next_review.trigger()
    marker.wait_until(lambda: page.point.review.is_asking and page.point.review.isEnabled())
    marker.wait_until(lambda: page.point.roles.buttons[0].text().strip() == "Bat: Tree?")
    marker.click(page.point.review.no_button)
    marker.wait_until(lambda: view.chooser.question.text() == "Who plays Bat in the game of Cai?")
    assert page.views.current is view
    assert len(marker.session.snapshot.reviews) == 1
    marker.press(Qt.Key.Key_0)
    marker.wait_until(lambda: view.roles.index(1, 1).data() == "(nothing)")
    marker.settle()
    assert not marker.session.snapshot.reviews


def test_failures_are_grouped_by_cause_and_the_editor_tries_a_hand_in(marker, tmp_path, project):
    one_way = '(sprite {} (script (when-key "right arrow") (change-x {})))'
    class_folder, tests = make_game_class(tmp_path, project, Ann=one_way.format("Bat", 5), Ben=one_way.format("bat", 9))
    marker.mark(class_folder, tests)
    (answer,) = marker.session.file.wrong_answers("bat")
    assert (answer.details, len(answer.pupils)) == ("It can be steered only one way", 2)

    marker.window.editors.edit(tests)
    part = marker.window.editors.editor.game
    marker.wait_until(lambda: part.draft.tests)
    part.trying.project.choose("Ben")
    part.commands.try_all.trigger()
    marker.wait_until(lambda: part.tests.total.text().endswith("Passed: 0."))
