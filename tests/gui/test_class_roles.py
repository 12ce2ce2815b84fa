"""Roles and causes on the class's page."""

from PySide6.QtCore import Qt

from tests.gui.class_teacher import make_download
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
    tabs = page.views.tabs
    assert tabs.isTabVisible(1) and tabs.rect().contains(tabs.tabRect(tabs.count() - 1))
    assert len(marker.session.snapshot.reviews) == 1
    marker.press(Qt.Key.Key_0)
    marker.wait_until(lambda: view.roles.index(1, 1).data() == "(nothing)")
    marker.settle()
    assert not marker.session.snapshot.reviews


def test_those_who_miss_a_rule_are_one_group_whatever_their_variables_are_called(marker, tmp_path, project):
    rubric = make_download(tmp_path / "task", {"rubric.toml": b'[[item]]\nname = "Score"\nhas = "variables"'})
    files = {f"{name}.sb3": project(f"(var {name} 0) (sprite Cat (script (flag) (hide)))") for name in ("Ann", "Ben")}
    marker.mark(make_download(tmp_path / "class", files), rubric)
    (answer,) = marker.session.file.wrong_answers("task")
    assert (answer.details, len(answer.pupils), marker.page.footnote.text()) == ("The rule is not met", 2, "")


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


def test_no_to_a_role_that_nothing_could_play_offers_to_pass_the_test(marker, tmp_path, project):
    marker.mark(*make_game_class(tmp_path, project, Dee="(var n 0)"))
    review = marker.page.point.review
    marker.commands.next_review.trigger()
    marker.wait_until(lambda: review.is_asking and review.isEnabled())
    point = marker.page.table.place.point
    marker.click(review.no_button)
    assert "nothing that could play" in marker.answer("Count as Passed")
    marker.wait_until(lambda: [mark.cell_marks for mark in marker.session.snapshot.marks.values()] == [{point: 1}])
