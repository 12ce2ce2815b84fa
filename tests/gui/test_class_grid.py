"""Reading the marks, and the teacher's last word on them."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.cli.main import main
from scratch_judge_gui.gui.classroom.matching_dialog import MatchingDialog
from scratch_judge_gui.gui.editors.problem import tests_table
from scratch_judge_gui.resources import EXAMPLES
from tests.gui.class_teacher import MARKUP, RIGHT, SQUARES, make_download, make_problem
from tests.pseudo import english_in
from tools import sbuild

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(scope="module")
def marked_file(tmp_path_factory):
    """The class of `marked`, marked once for all the tests that need not see it being marked."""
    root = tmp_path_factory.mktemp("marked")
    files = {"Pupil Five/a.sb3": b"broken"}
    for name, source in {"Pupil One": RIGHT, "Pupil Two": SQUARES, "Ученик Три": SQUARES, "=1+1": MARKUP}.items():
        (root / "a.sbs").write_text(source, encoding="utf-8")
        sbuild.build(root / "a.sbs", root / "a.sb3")
        files[f"{name}/a.sb3"] = (root / "a.sb3").read_bytes()
    download, tests = make_download(root / "9A.zip", files), make_problem(root / "double")
    assert main(["mark", str(download), "-d", str(tests), "--db", str(root / "9A.scjclass")]) == 0
    return root / "9A.scjclass"


@pytest.fixture
def stored(marker, marked_file, classes_folder):
    classes_folder.mkdir()
    marker.mark(shutil.copy(marked_file, classes_folder))
    return marker


def test_a_cell_shows_the_comparison_and_the_stage(stored):
    stored.click_cell("Pupil Two", 3)
    comparison = stored.page.point.comparison
    stored.wait_until(lambda: comparison.title.text() == "Test 2")
    outputs = comparison.outputs.model()
    assert [outputs.index(0, column).data() for column in (0, 1)] == ["6", "9"]
    stored.wait_until(lambda: stored.page.pupil_card.stage.image.width() == 480)
    stored.click_cell("Pupil Five", 2)
    assert stored.page.point.title.text() == "This file cannot be judged"
    assert stored.page.pupil_card.stage.image.isNull()
    assert not stored.commands.step_through.isEnabled()


def test_a_game_shows_its_log(marker, tmp_path):
    game = EXAMPLES / "cake-chase"
    marker.mark(make_download(tmp_path / "games", {"a.sb3": (game / "endless-cake.sb3").read_bytes()}), game / "tests")
    marker.wait_until(marker.page.point.log.isVisible)
    assert marker.page.point.log.rows.model().rowCount() > 0
    marker.wait_until(lambda: not marker.page.pupil_card.stage.image.isNull())


def test_a_test_that_nobody_passes_is_pointed_out(marker, moodle_zip, tmp_path):
    marker.mark(moodle_zip, make_problem(tmp_path / "double", [(2, 4), (3, 7)]))
    assert marker.page.class_card.nobody.label.text() == "Nobody passed test 2."


def test_sorting_search_and_the_filter_keep_the_selected_pupil(stored):
    stored.click_cell("Pupil Two", 1)
    for _ in range(2):
        stored.press(Qt.Key.Key_F9)
    assert list(stored.rows())[:3] == ["Pupil One", "Pupil Two", "Ученик Три"]
    stored.page.filters.failures.setChecked(True)
    assert set(stored.rows()) == {"=1+1", "Pupil Five", "Pupil Two", "Ученик Три"}
    assert stored.page.pupil_card.name.text() == "Pupil Two"
    stored.page.filters.search.setText("ТРИ")
    assert list(stored.rows()) == ["Ученик Три"]
    assert not stored.page.pupil_card.score.isEnabled()


def test_the_keyboard_goes_from_failure_to_failure_and_into_the_debugger(stored):
    visited = []
    for _ in range(3):
        stored.press(Qt.Key.Key_F8)
        visited.append((stored.page.pupil_card.name.text(), stored.page.table.place.point))
    assert visited == [("=1+1", 2), ("Pupil Two", 2), ("Ученик Три", 2)]
    stored.press(Qt.Key.Key_F7)
    stored.wait_until(lambda: stored.window.debugger)
    assert "Ученик Три" in stored.window.debugger.windowTitle()


def test_the_chart_and_the_groups_of_wrong_answers(stored):
    card = stored.page.class_card
    assert [(bar.passed, bar.judged) for bar in card.chart.bars] == [(3, 4), (1, 4)]
    stored.wait_until(lambda: card.answers.rows.rowCount() == 3)
    assert [card.answers.rows.index(row, 0).data() for row in (0, 1)] == ["2 pupils said “9”", "1 pupil said “<b>”"]
    assert "&lt;b&gt;" in card.answers.rows.index(1, 0).data(Qt.ItemDataRole.ToolTipRole)
    card.answers.selectRow(0)
    assert list(stored.rows()) == ["Pupil Two", "Ученик Три"]
    assert stored.page.table.place.point == 2
    stored.click(stored.page.filters.everyone_button)
    assert len(stored.rows()) == 5


def test_no_label_reads_markup_and_the_page_fits_a_small_screen(stored):
    stored.session.edit(lambda class_file: class_file.rename_pupil(class_file.pupils()[0].key, "<b>long " * 40))
    stored.settle()
    assert stored.page.pupil_card.name.text().startswith("<b>long")
    assert {label.textFormat() for label in stored.page.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    needed = stored.window.minimumSizeHint()
    assert needed.width() <= 1092
    assert needed.height() <= 540


def test_a_score_and_a_comment_are_saved_undone_and_redone(stored):
    stored.click_cell("Pupil Two", 3)
    stored.type_score("72,5")
    stored.wait_for_row("Pupil Two", "72.5 AC WA")
    stored.qtbot.keyClicks(stored.page.pupil_card.comment, "Nearly")
    stored.click_cell("Pupil One", 2)
    stored.settle()
    assert (stored.note("Pupil Two"), stored.note("Pupil One")) == ("“Nearly”", "")
    for key, cells, note in ((Qt.Key.Key_Z, "72.5", ""), (Qt.Key.Key_Z, "50", ""), (Qt.Key.Key_Y, "72.5", "")):
        stored.press(key, CONTROL)
        stored.settle()
        assert (stored.rows()["Pupil Two"].split()[0], stored.note("Pupil Two")) == (cells, note)
    stored.click_cell("Pupil Two", 3)
    stored.type_score("")
    stored.wait_for_row("Pupil Two", "50 AC WA")


def test_what_is_typed_just_before_closing_is_kept(stored, classes_folder):
    stored.click_cell("Pupil Two", 3)
    stored.qtbot.keyClicks(stored.page.pupil_card.comment, "Last words")
    stored.qtbot.keyClicks(stored.page.pupil_card.score, "60")
    stored.window.close()
    with ClassFile(next(classes_folder.iterdir())) as saved:
        assert [(m.hand_in.pupil.name, m.score, m.comment) for m in saved.marks() if m.comment] == [
            ("Pupil Two", 60, "Last words")
        ]


def test_what_is_no_score_is_refused(stored):
    stored.click_cell("Pupil Two", 3)
    for typed, complaint in (("lots", "not a score"), ("101", "from 0 to 100"), ("nan", "from 0 to 100")):
        stored.type_score(typed)
        assert complaint in stored.answer("OK")
        assert (stored.rows()["Pupil Two"], stored.page.pupil_card.score.text()) == ("50 AC WA", "")


def test_a_locked_file_is_told_and_the_comment_is_not_lost(stored, classes_folder):
    stored.click_cell("Pupil Two", 3)
    with closing(sqlite3.connect(next(classes_folder.iterdir()))) as other:
        other.execute("BEGIN IMMEDIATE")
        stored.qtbot.keyClicks(stored.page.pupil_card.comment, "Keep me")
        assert "locked by another program" in stored.answer("OK")
    stored.click_cell("Pupil One", 2)
    stored.settle()
    assert stored.note("Pupil Two") == "“Keep me”"


def test_marking_again_reads_changed_tests_and_flags_a_changed_hand_in(marker, tmp_path, project, double):
    folder = make_download(tmp_path / "9C", {"a.sb3": project(RIGHT), "b.sb3": project(SQUARES)})
    marker.mark(folder, double)
    marker.click_cell("b", 3)
    marker.type_score("80")
    make_problem(double, [(2, 4), (3, 6), (5, 25)])
    marker.press(Qt.Key.Key_F5)
    assert list(marker.weigh(accept=True)) == ["a"]
    marker.wait_for_row("b", "80 AC WA AC")
    marker.come_back()
    assert marker.note("b") == ""
    make_download(folder, {"b.sb3": project(RIGHT)})
    marker.press(Qt.Key.Key_F5)
    marker.take_in()
    marker.wait_for_row("b", "80 AC AC WA")
    marker.come_back()
    assert marker.note("b").startswith("Changed since")
    marker.click(marker.page.pupil_card.stale.button)
    marker.settle()
    assert "Changed" not in marker.note("b")


def test_marking_again_does_not_take_another_zip_of_the_same_name(marked, moodle_zip, project):
    before = marked.rows()
    make_download(moodle_zip, {"Pupil Nine_99_assignsubmission_file/a.sb3": project(RIGHT)})
    marked.commands.mark.trigger()
    marked.settle()
    assert marked.rows() == before


def test_the_matching_is_corrected(marker, tmp_path, project, double):
    files = {"Pupil A/v1.sb3": project(RIGHT), "Pupil A/v2.sb3": project(SQUARES), "Pupil B/notes.docx": b"x"}
    marker.mark(make_download(tmp_path / "9E", files | {"Pupil C/v1.sb3": project(RIGHT)}), double)
    assert marker.rows()["Pupil A"] == "50 AC WA"
    marker.commands.matching.trigger()
    dialog = marker.dialog("Matching")

    def select(file):
        dialog.table.selectRow([row.file for row in dialog.rows].index(file))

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
    editor = marked.window.editors.editor
    tests = editor.findChild(tests_table.TestsModel)
    marked.wait_until(lambda: tests.rowCount() >= 2)
    (cell,) = [cell for column in range(tests.columnCount()) if (cell := tests.index(1, column)).data() == "6"]
    tests.setData(cell, "9")
    editor.commands.save.trigger()
    assert marked.weigh(accept=True)["Pupil One"] == (100, 50)
    marked.wait_for_row("Pupil Two", "100 AC AC")
    assert marked.page.isVisible()


@pytest.fixture
def two_problems(tmp_path, double):
    return double, make_problem(tmp_path / "triple", [(2, 6)])


def test_the_warning_of_unmatched_files_stands_until_the_last_is_placed(marker, tmp_path, project, two_problems):
    right = project(RIGHT)
    files = {f"pupil-{number:02}/game.sb3": right for number in range(13)}
    marker.mark(make_download(tmp_path / "9F.zip", files), *two_problems)
    strip = marker.page.warnings.remarks
    assert strip.label.text().startswith("Not marked") and "and 3 more" in strip.label.text()

    def place(count):
        for file, pupil in list(zip(files, marker.session.snapshot.pupils, strict=False))[:count]:
            marker.session.edit(lambda stored, file=file, key=pupil.key: stored.give_file(file, key, "double"))
        marker.settle()

    place(10)
    left = 'unclear: "pupil-10/game.sb3", "pupil-11/game.sb3", "pupil-12/game.sb3".'
    assert strip.isVisible() and strip.label.text().endswith(left)
    marker.drop(make_download(tmp_path / "late.zip", {"pupil-99/double.sb3": right, "pupil-98/double.sb3": right}))
    marker.answer("Add to This Class")
    marker.wait_until(lambda: "pupil-99" in marker.rows())
    marker.settle()
    assert strip.label.text().endswith(left)
    place(13)
    assert not strip.isVisible()


def test_a_stored_classes_notes_and_warnings_are_translated(marker, tmp_path, project, two_problems, request):
    files = {"一/double.docx": b"x", "一/triple.sb3": b"", "二/game.sb3": project(RIGHT)}
    marker.mark(make_download(tmp_path / "九.zip", files), *two_problems)
    path = marker.session.snapshot.path
    marker.window.commands.close.trigger()
    request.getfixturevalue("pseudo_language")
    marker.mark(path)
    marker.commands.matching.trigger()
    (dialog,) = marker.window.findChildren(MatchingDialog)
    shown = [marker.note("一"), marker.note("二"), marker.page.warnings.remarks.label.text(), dialog.summary.text()]
    shown += [marker.page.footnote.text(), *marker.teacher.column(dialog.table, 3)]
    assert all(shown)
    assert english_in(" ".join(shown), "double", "triple", "game", ".sb3", ".docx") == []
