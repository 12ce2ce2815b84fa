"""Reading the marks, and the teacher's last word on them."""

import sqlite3
from contextlib import closing

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.gui.editors.problem import tests_model
from scratch_judge_gui.resources import EXAMPLES
from tests.gui.class_teacher import RIGHT, SQUARES, make_download, make_problem

CONTROL = Qt.KeyboardModifier.ControlModifier


def test_a_cell_shows_the_comparison_and_the_stage(marked):
    marked.click_cell("Pupil Two", 3)
    comparison = marked.page.point.comparison
    marked.wait_until(lambda: comparison.title.text() == "Point 2")
    outputs = comparison.outputs.model()
    assert [outputs.index(0, column).data() for column in (0, 1)] == ["6", "9"]
    marked.wait_until(lambda: marked.page.pupil_card.stage.image.width() == 480)
    marked.click_cell("Pupil Five", 2)
    assert marked.page.point.title.text() == "This file cannot be judged"
    assert marked.page.pupil_card.stage.image.isNull()
    assert not marked.commands.step_through.isEnabled()


def test_a_game_shows_its_log(marker, tmp_path):
    game = EXAMPLES / "cake-chase"
    marker.mark(make_download(tmp_path / "games", {"a.sb3": (game / "endless-cake.sb3").read_bytes()}), game / "tests")
    marker.wait_until(marker.page.point.log.isVisible)
    assert marker.page.point.log.rows.model().rowCount() > 0
    marker.wait_until(lambda: not marker.page.pupil_card.stage.image.isNull())


def test_sorting_search_and_the_filter_keep_the_selected_pupil(marked):
    marked.click_cell("Pupil Two", 1)
    for _ in range(2):
        marked.press(Qt.Key.Key_F9)
    assert list(marked.rows())[:3] == ["Pupil One", "Pupil Two", "Ученик Три"]
    marked.page.filters.failures.setChecked(True)
    assert set(marked.rows()) == {"=1+1", "Pupil Five", "Pupil Two", "Ученик Три"}
    assert marked.page.pupil_card.name.text() == "Pupil Two"
    marked.page.filters.search.setText("ТРИ")
    assert list(marked.rows()) == ["Ученик Три"]
    assert not marked.page.pupil_card.score.isEnabled()


def test_the_keyboard_goes_from_failure_to_failure_and_into_the_debugger(marked):
    visited = []
    for _ in range(3):
        marked.press(Qt.Key.Key_F8)
        visited.append((marked.page.pupil_card.name.text(), marked.page.table.place.point))
    assert visited == [("=1+1", 2), ("Pupil Two", 2), ("Ученик Три", 2)]
    marked.press(Qt.Key.Key_F7)
    marked.wait_until(lambda: marked.window.debugger)
    assert "Ученик Три" in marked.window.debugger.windowTitle()


def test_the_chart_and_the_groups_of_wrong_answers(marked):
    card = marked.page.class_card
    assert [(bar.passed, bar.judged) for bar in card.chart.bars] == [(3, 4), (1, 4)]
    marked.wait_until(lambda: card.answers.rowCount() == 3)
    assert [card.answers.item(row, 0).text() for row in (0, 1)] == ["2 pupils said “9”", "1 pupil said “<b>”"]
    assert "&lt;b&gt;" in card.answers.item(1, 0).toolTip()
    card.answers.selectRow(0)
    assert list(marked.rows()) == ["Pupil Two", "Ученик Три"]
    assert marked.page.table.place.point == 2
    marked.click(marked.page.filters.everyone_button)
    assert len(marked.rows()) == 5


def test_no_label_reads_markup_and_the_page_fits_a_small_screen(marked):
    marked.session.edit(lambda class_file: class_file.rename_pupil(class_file.pupils()[0].key, "<b>long " * 40))
    marked.settle()
    assert marked.page.pupil_card.name.text().startswith("<b>long")
    assert {label.textFormat() for label in marked.page.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    needed = marked.window.minimumSizeHint()
    assert needed.width() <= 1092
    assert needed.height() <= 540


def test_a_score_and_a_comment_are_saved_undone_and_redone(marked):
    marked.click_cell("Pupil Two", 3)
    marked.type_score("72,5")
    marked.wait_for_row("Pupil Two", "72.5 AC WA")
    marked.qtbot.keyClicks(marked.page.pupil_card.comment, "Nearly")
    marked.click_cell("Pupil One", 2)
    marked.settle()
    assert (marked.note("Pupil Two"), marked.note("Pupil One")) == ("“Nearly”", "")
    for key, cells, note in ((Qt.Key.Key_Z, "72.5", ""), (Qt.Key.Key_Z, "50", ""), (Qt.Key.Key_Y, "72.5", "")):
        marked.press(key, CONTROL)
        marked.settle()
        assert (marked.rows()["Pupil Two"].split()[0], marked.note("Pupil Two")) == (cells, note)
    marked.click_cell("Pupil Two", 3)
    marked.type_score("")
    marked.wait_for_row("Pupil Two", "50 AC WA")


def test_what_is_typed_just_before_closing_is_kept(marked, classes_folder):
    marked.click_cell("Pupil Two", 3)
    marked.qtbot.keyClicks(marked.page.pupil_card.comment, "Last words")
    marked.qtbot.keyClicks(marked.page.pupil_card.score, "60")
    marked.window.close()
    with ClassFile(next(classes_folder.iterdir())) as saved:
        assert [(m.hand_in.pupil.name, m.score, m.comment) for m in saved.marks() if m.comment] == [
            ("Pupil Two", 60, "Last words")
        ]


def test_what_is_no_score_is_refused(marked):
    marked.click_cell("Pupil Two", 3)
    for typed, complaint in (("lots", "not a score"), ("101", "from 0 to 100"), ("nan", "from 0 to 100")):
        marked.type_score(typed)
        assert complaint in marked.answer("OK")
        assert (marked.rows()["Pupil Two"], marked.page.pupil_card.score.text()) == ("50 AC WA", "")


def test_a_locked_file_is_told_and_the_comment_is_not_lost(marked, classes_folder):
    marked.click_cell("Pupil Two", 3)
    with closing(sqlite3.connect(next(classes_folder.iterdir()))) as other:
        other.execute("BEGIN IMMEDIATE")
        marked.qtbot.keyClicks(marked.page.pupil_card.comment, "Keep me")
        assert "locked by another program" in marked.answer("OK")
    marked.click_cell("Pupil One", 2)
    marked.settle()
    assert marked.note("Pupil Two") == "“Keep me”"


def test_marking_again_reads_changed_tests_and_flags_a_changed_hand_in(marker, tmp_path, project, double):
    folder = make_download(tmp_path / "9C", {"a.sb3": project(RIGHT), "b.sb3": project(SQUARES)})
    marker.mark(folder, double)
    marker.click_cell("b", 3)
    marker.type_score("80")
    make_problem(double, [(2, 4), (3, 6), (5, 25)])
    marker.press(Qt.Key.Key_F5)
    marker.wait_for_row("b", "80 AC WA AC")
    assert marker.note("b") == ""
    make_download(folder, {"b.sb3": project(RIGHT)})
    marker.press(Qt.Key.Key_F5)
    marker.wait_for_row("b", "80 AC AC WA")
    assert marker.note("b").startswith("Changed since")
    marker.click(marker.page.pupil_card.keep_button)
    marker.settle()
    assert "Changed" not in marker.note("b")


def test_marking_again_does_not_take_another_zip_of_the_same_name(marked, moodle_zip, project):
    before = marked.rows()
    make_download(moodle_zip, {"Pupil Nine_99_assignsubmission_file/a.sb3": project(RIGHT)})
    marked.click(marked.page.title_bar.mark_button)
    marked.settle()
    assert marked.rows() == before


def test_a_near_miss_is_accepted_for_everyone_and_taken_back(marker, tmp_path, project):
    problem = make_problem(tmp_path / "greet", [(1, "hello")])
    loud = project('(sprite Cat (script (flag) (ask "?") (say "HELLO")))')
    marker.mark(make_download(tmp_path / "9D", {"a.sb3": loud, "b.sb3": loud}), problem)
    near_miss = marker.page.point.near_miss
    marker.wait_until(near_miss.offer.isVisible)
    marker.click(near_miss.offer.button)
    marker.wait_for_row("b", "100 AC")
    assert "ignore_case = true" in (problem / "problem.toml").read_text()
    marker.wait_until(near_miss.taken.isVisible)
    marker.click(near_miss.taken.button)
    marker.wait_for_row("b", "0 WA")


def test_the_matching_is_corrected(marker, tmp_path, project, double):
    files = {"Pupil A/v1.sb3": project(RIGHT), "Pupil A/v2.sb3": project(SQUARES), "Pupil B/notes.docx": b"x"}
    marker.mark(make_download(tmp_path / "9E", files | {"Pupil C/v1.sb3": project(RIGHT)}), double)
    assert marker.rows()["Pupil A"] == "50 AC WA"
    marker.click(marker.page.title_bar.matching_button)
    dialog = marker.dialog("Matching")

    def select(file):
        dialog.table.selectRow([row.file for row in dialog.rows.rows].index(file))

    def name(title, text):
        prompt = marker.dialog(title)
        prompt.findChild(QLineEdit).setText(text)
        marker.click(prompt.accept_button)

    select("Pupil A/v1.sb3")
    marker.click(dialog.use_button)
    marker.wait_for_row("Pupil A", "100 AC AC")
    select("Pupil A/v2.sb3")
    dialog.pupil.setCurrentText("Pupil B")
    marker.click(dialog.use_button)
    marker.wait_for_row("Pupil B", "50 AC WA")
    marker.click(dialog.rename_button)
    name("Rename", "<b>")
    marker.wait_for_row("<b>", "50 AC WA")
    marker.click(dialog.aside_button)
    marker.wait_for_row("<b>", "–")
    assert (dialog.row.file, dialog.row.pupil) == ("Pupil A/v2.sb3", None)
    dialog.pupil.setCurrentText("A new pupil…")
    marker.click(dialog.use_button)
    name("New Pupil", "Pupil D")
    marker.wait_for_row("Pupil D", "50 AC WA")
    marker.click(dialog.remove_button)
    marker.answer("Remove")
    marker.wait_until(lambda: "Pupil D" not in marker.rows())


def test_namesakes_can_be_told_apart(marker, tmp_path, project, double):
    files = {f"Pupil One_{n}_assignsubmission_file/a.sb3": project(each) for n, each in ((7, RIGHT), (8, SQUARES))}
    marker.mark(make_download(tmp_path / "twins.zip", files), double)
    assert marker.rows() == {"Pupil One (7)": "100 AC AC", "Pupil One (8)": "50 AC WA"}


def test_a_problem_saved_in_the_editor_marks_the_class_again(marked):
    marked.commands.edit_problem.trigger()
    editor = marked.window.editors.problem
    tests = editor.findChild(tests_model.TestsModel)
    marked.wait_until(lambda: tests.rowCount() >= 2)
    (cell,) = [cell for column in range(tests.columnCount()) if (cell := tests.index(1, column)).data() == "6"]
    tests.setData(cell, "9")
    editor.commands.save.trigger()
    marked.wait_for_row("Pupil Two", "100 AC AC")
    assert marked.page.isVisible()
