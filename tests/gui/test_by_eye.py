"""From hand-ins alone to marks by a rubric: the gallery, the marking screen, overruling and hints."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from scratch_judge_gui.gui.classroom.scores import typed_score
from scratch_judge_gui.messages import JudgeError
from tests.gui.class_teacher import make_download

LOOPS = '(sprite Cat (script (flag) (forever (if (key-down "space") (say "hop")))))'
STILL = "(sprite Cat (script (flag) (hide)))"
COUNTS = '(sprite Cat (script (when-key "2") (say "two")))'
ASKS = '(sprite Cat (script (flag) (ask "How many?")))'
RUBRIC = """
[[item]]
name = "Uses a loop"
has = "loops"
worth = 6

[[item]]
name = "Own ideas"
by_eye = ["None", "Some", "Many"]
worth = 4
"""


@pytest.fixture
def hand_ins(tmp_path, project):
    files = {"Ann.sb3": project(LOOPS), "Bob.sb3": project(STILL), "Cyd.sb3": project(COUNTS), "Dee.sb3": b"broken"}
    return make_download(tmp_path / "games", files)


@pytest.fixture
def by_rubric(marker, hand_ins, tmp_path):
    marker.mark(hand_ins, make_download(tmp_path / "open task", {"rubric.toml": RUBRIC.encode()}))
    return marker


def playing(marker, name):
    screen = marker.window.by_eye.screen
    marker.wait_until(lambda: screen.name.text() == name and screen.stages.playing)
    return screen.stages.playing.session


def test_hand_ins_alone_open_a_gallery_and_one_step_gives_a_rubric(marker, hand_ins):
    marker.mark(hand_ins)
    gallery = marker.window.by_eye.gallery
    marker.wait_until(lambda: len(gallery.pictures) == 4)
    assert [gallery.pictures[each.file].isNull() for each in gallery.exhibits] == [False, False, False, True]
    marker.click(marker.page.first_rubric.button)
    dialog = marker.dialog("Choose a Rubric")
    dialog.titles.setCurrentRow(1)
    dialog.items.item(6).setCheckState(Qt.CheckState.Unchecked)
    assert dialog.total.text() == "Out of 16"
    marker.click(dialog.accept_button)
    marker.wait_for_row("Bob", "pending no no no no 1 of 2 pending")
    assert not marker.page.first_rubric.isVisible()


def test_two_keys_mark_a_pupil_and_the_game_gets_the_others(by_rubric):
    marker, screen = by_rubric, by_rubric.window.by_eye.screen
    assert marker.rows()["Ann"] == "pending AC pending"
    marker.commands.export.trigger()
    assert "3 hand-ins" in marker.answer("Mark Them First")
    marker.come_back()
    ann = playing(marker, "Ann")
    marker.qtbot.keyPress(marker.window.focusWidget(), Qt.Key.Key_Space)
    marker.wait_until(lambda: ann.view.output_lines)
    screen.findings.select(0)
    marker.wait_until(lambda: screen.blocks.scripts.current)
    screen.comment.setPlainText("Well done")
    marker.press(Qt.Key.Key_2)
    marker.press(Qt.Key.Key_PageDown)
    playing(marker, "Bob")
    marker.press(Qt.Key.Key_1)
    marker.settle()
    marker.click(screen.comment.earlier_button)
    (menu,) = [each for each in marker.window.findChildren(QMenu) if each.isVisible()]
    menu.actions()[0].trigger()
    menu.close()
    marker.come_back()
    marker.press(Qt.Key.Key_PageDown)
    cyd = playing(marker, "Cyd")
    marker.press(Qt.Key.Key_2)
    marker.wait_until(lambda: cyd.view.output_lines)
    marker.settle()
    assert marker.rows()["Cyd"] == "pending no pending"
    marker.press(Qt.Key.Key_3, Qt.KeyboardModifier.ControlModifier)
    marker.wait_for_row("Cyd", "4 of 10 no 4 of 4")
    assert (marker.rows()["Ann"], marker.rows()["Bob"]) == ("8 of 10 AC 2 of 4", "0 of 10 no 0 of 4")
    assert "Well done" in marker.note("Bob")
    marker.window.by_eye.hide_names.setChecked(True)
    assert screen.name.text().startswith("Pupil ")


def test_a_cell_is_overruled_undone_and_flagged_when_the_hand_in_changes(by_rubric, hand_ins, project):
    marker, pane = by_rubric, by_rubric.page.point
    marker.click_cell("Bob", 3)
    # The buttons are made as the item is shown, and cannot be hit until Qt has laid them out.
    marker.wait_until(lambda: pane.levels.isVisible() and pane.levels.buttons[2].height())
    marker.click(pane.levels.buttons[2])
    marker.wait_for_row("Bob", "4 of 10 no 4 of 4")
    marker.click_cell("Bob", 2)
    marker.press(Qt.Key.Key_F3)
    marker.wait_for_row("Bob", "10 of 10 6 of 6 4 of 4")
    marker.commands.undo.trigger()
    marker.wait_for_row("Bob", "4 of 10 no 4 of 4")
    marker.type_score("7")
    marker.wait_for_row("Bob", "7 of 10 no 4 of 4")
    (hand_ins / "Bob.sb3").write_bytes(project(LOOPS))
    marker.commands.mark.trigger()
    marker.take_in()
    marker.wait_until(lambda: marker.page.grid.cell(1, 3).icon == "changed")
    marker.settle()
    marker.commands.export.trigger()
    assert "not marked by eye" in marker.answer("Go On Anyway")
    assert "has changed since you marked it" in marker.answer("Go On Anyway")
    marker.dialog("Export the Gradebook").reject()


def test_replaced_work_is_marked_by_eye_again(marker, tmp_path, project):
    hand_ins = make_download(tmp_path / "games", {"Ann.sb3": project(STILL)})
    marker.mark(hand_ins, make_download(tmp_path / "task", {"rubric.toml": RUBRIC.encode()}))
    screen, button = marker.window.by_eye.screen, marker.page.filters.pending_button
    marker.session.edit(lambda file: file.set_cell(file.pupils()[0].key, "task", 2, 1))
    marker.wait_for_row("Ann", "4 of 10 no 4 of 4")
    assert not button.isVisible()
    (hand_ins / "Ann.sb3").write_bytes(project(LOOPS))
    marker.commands.mark.trigger()
    marker.take_in()
    marker.wait_for_row("Ann", "10 of 10 AC 4 of 4")
    assert button.isVisible() and "Mark 1 Hand-in" in button.text()
    marker.commands.export.trigger()
    assert "has changed since you marked it" in marker.answer("Look First")
    playing(marker, "Ann")
    marker.click(screen.stale.button)
    marker.wait_until(lambda: not marker.commands.mark_by_eye.isEnabled())


def test_a_number_for_a_project_that_asks_never_becomes_a_mark(marker, tmp_path, project):
    hand_ins = make_download(tmp_path / "quizzes", {"Ann.sb3": project(ASKS)})
    marker.mark(hand_ins, make_download(tmp_path / "task", {"rubric.toml": RUBRIC.encode()}))
    marker.commands.mark_by_eye.trigger()
    playing(marker, "Ann")
    stage = marker.window.by_eye.screen.stages.playing.stage
    marker.wait_until(stage.answer.isVisible)
    marker.click(stage)
    assert not stage.answer.hasFocus()
    marker.press(Qt.Key.Key_2)
    marker.settle()
    assert marker.rows()["Ann"] == "pending no pending"
    marker.press(Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    marker.wait_for_row("Ann", "2 of 10 no 2 of 4")


def test_a_hint_points_at_its_block_in_the_card_and_in_the_debugger(by_rubric, hand_ins):
    marker, hints = by_rubric, by_rubric.page.pupil_card.hints
    marker.click_cell("Bob", 2)
    marker.wait_until(hints.button.isVisible)
    marker.click(hints.button)
    dialog = marker.dialog("Hints")
    assert dialog.blocks.scripts.current == hints.hints[0].block
    dialog.accept()
    marker.window.open(hand_ins / "Bob.sb3")
    marker.window.commands.play.trigger()
    marker.wait_until(lambda: marker.window.debugger.page)
    page = marker.window.debugger.page
    page.hints.setCurrentRow(0)
    assert page.code.scripts.current == marker.window.debugger.session.hints[0].block


def test_one_project_shows_both_kinds_of_item(teacher, hand_ins, tmp_path):
    teacher.window.open(hand_ins / "Ann.sb3", make_download(tmp_path / "task", {"rubric.toml": RUBRIC.encode()}))
    teacher.click(teacher.page.run_button)
    teacher.wait_for_the_end()
    teacher.page.table.selectRow(0)
    assert teacher.page.panel.currentWidget().blocks.scripts.current
    teacher.page.table.selectRow(1)
    assert [each.text() for each in teacher.page.panel.currentWidget().levels.buttons] == ["None", "Some", "Many"]


@pytest.mark.parametrize(("typed", "score"), [("17", 85), ("17/20", 85), (" 8,5 / 10", 85), ("85%", 85), ("", None)])
def test_scores_as_typed(typed, score):
    assert typed_score(typed, 20) == score


@pytest.mark.parametrize("typed", ["21", "-1", "17/0", "-1/-2", "1/inf", "nan", "good", "1/2/3"])
def test_what_is_no_score(typed):
    with pytest.raises(JudgeError, match="from 0 to 20"):
        typed_score(typed, 20)
