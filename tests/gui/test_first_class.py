"""The way of a teacher who has hand-ins and nothing else, and what must stay in view on it."""

import pytest
from PySide6.QtCore import QPoint, Qt

from scratch_judge_gui.classroom.intake.inputs import possible_problems
from scratch_judge_gui.gui.classroom.grid_model import FIRST, NAME
from scratch_judge_gui.gui.manual.window import ManualWindow
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.problem.limits import Limits
from tests.gui.class_teacher import ENDLESS, RIGHT, make_download, make_problem
from tests.gui.test_problem_editor import Editor


def test_from_no_tests_to_marks_with_documents_left_tidy(marker, moodle_zip, tmp_path):
    documents = make_download(tmp_path / "Documents", {"letter.docx": b"", "double_/photo.png": b""})
    marker.mark(moodle_zip)
    marker.click(marker.page.first_rubric.make_button)
    editor = Editor(marker.teacher)
    editor.paste("2\t4\n3\t6")
    marker.qtbot.keyClicks(editor.part.title_field, "Double?")
    editor.window.commands.save.trigger()
    editor.choose_file(documents)
    marker.wait_for_row("Pupil Two", "50 AC WA")
    assert {each.name for each in documents.iterdir()} == {"letter.docx", "double_", "Double_ (2)"}
    assert (documents / "Double_ (2)" / "2.out").read_text() == "6\n"


def test_each_part_of_the_editor_has_its_page_of_the_manual(marker):
    marker.click(marker.window.welcome.card.make_link)
    editor = marker.window.editors.editor
    marker.wait_until(editor.isActiveWindow)
    editor.show_part(editor.game)
    marker.qtbot.keyClick(editor, Qt.Key.Key_F1)
    assert editor.findChild(ManualWindow).view.toPlainText().startswith("Testing a game")


@pytest.mark.parametrize(
    ("reply", "problems"), [("Several Assignments", {"double", "triple"}), ("One Assignment", {"week"})]
)
def test_folders_of_one_test_each_are_asked_about(marker, tmp_path, project, reply, problems):
    make_problem(tmp_path / "week" / "double", [(2, 4)])
    make_problem(tmp_path / "week" / "triple", [(2, 6)])
    marker.drop(make_download(tmp_path / "class", {"pupil-01/double.sb3": project(RIGHT)}), tmp_path / "week")
    assert "double" in marker.answer(reply)
    marker.settle()
    assert set(marker.session.snapshot.problems) == problems


@pytest.mark.parametrize("names", [("Test01", "Test02"), ("1", "2"), ("sample", "secret"), ("subtask1", "subtask2")])
def test_folders_named_as_tests_are_not_in_doubt(tmp_path, names):
    for name in names:
        make_problem(tmp_path / "week" / name, [(2, 4)])
    assert possible_problems(tmp_path / "week") == []


def test_a_reason_names_the_file_without_the_platforms_folder(marker, tmp_path, project, double):
    files = {"Pupil One_101_assignsubmission_file_/mute.sb3": project("(sprite Cat (script (flag)))")}
    marker.mark(make_download(tmp_path / "class.zip", files), double)
    assert marker.note("Pupil One").startswith("mute.sb3 has no way to give output")


def test_names_stay_in_view_beside_many_points(marker, tmp_path, project):
    problem = make_problem(tmp_path / "many", [(number, 2 * number) for number in range(30)])
    marker.mark(make_download(tmp_path / "class", {"Pupil One.sb3": project(RIGHT)}), problem)
    table, grid = marker.page.table, marker.page.grid
    table.setCurrentIndex(grid.index(0, FIRST))
    name = table.visualRect(grid.index(0, NAME))
    before = table.viewport().grab(name).toImage()
    table.setCurrentIndex(grid.index(0, FIRST + 29))
    assert table.horizontalOffset() > name.width()
    assert table.viewport().grab(name).toImage() == before
    assert table.indexAt(QPoint(5, 5)).column() == NAME
    table.setCurrentIndex(grid.index(0, FIRST + 1))
    assert table.visualRect(table.currentIndex()).left() >= name.width()


def test_the_stage_of_an_endless_run_says_that_it_is_not_the_last(marker, tmp_path, project, double):
    (double / "problem.toml").write_text("time = 200\n")
    marker.mark(make_download(tmp_path / "class", {"a.sb3": project(RIGHT), "b.sb3": project(ENDLESS)}), double)
    stage = marker.page.pupil_card.stage
    marker.click_cell("b", FIRST)
    marker.wait_until(lambda: stage.caption and not stage.image.isNull())
    marker.click_cell("a", FIRST)
    marker.wait_until(lambda: not stage.image.isNull())
    assert not stage.caption


def test_marks_of_an_older_edition_stand_until_the_teacher_marks_again(marked):
    before, path = marked.rows(), marked.session.snapshot.path
    marked.session.file.database.run("UPDATE results SET engine = 'earlier', status = 'WA'")
    marked.window.commands.close.trigger()
    marked.mark(path)
    assert marked.rows()["Pupil One"].endswith("WA WA")
    assert "older edition" in marked.page.footnote.text()
    assert not marked.page.warnings.isVisible()
    marked.commands.mark.trigger()
    marked.settle()
    assert marked.rows() == before
    assert "older edition" not in marked.page.footnote.text()


def test_a_class_is_marked_with_the_usual_limits_and_keeps_them(marker, tmp_path, build_project):
    # Without turbo mode each turn of a loop that moves takes a frame, so the timer gets past a second.
    source = """(sprite Cat (script (flag) (ask "?") (repeat 60 (move 1)) (say (> (timer) 1))))"""
    pairing = Pairing(build_project(source), make_problem(tmp_path / "paced", [(1, "true")]))
    marker.teacher.judge(pairing)
    assert marker.teacher.verdicts() == ["WA Wrong answer"]
    marker.click(marker.teacher.page.limits.turbo)
    marker.teacher.judge(pairing)
    assert marker.teacher.verdicts() == ["AC Accepted"]
    marker.mark(make_download(tmp_path / "class", {"a.sb3": pairing.project.read_bytes()}), pairing.folder)
    assert (marker.rows(), marker.page.footnote.text()) == ({"a": "100 AC"}, "Limits: 1000 ms, 25 MB, turbo off")
    marker.window.session.limits = Limits()
    marker.commands.mark.trigger()
    marker.settle()
    assert marker.rows() == {"a": "100 AC"}


def test_a_workbook_chosen_as_the_hand_ins_is_refused_at_once(marker, tmp_path):
    workbook = make_download(tmp_path / "marks.zip", {"xl/workbook.xml": b"<a/>"}).rename(tmp_path / "marks.xlsx")
    marker.click(marker.window.welcome.card.hand_ins_tile)
    marker.choose("Hand-ins", workbook)
    assert "marks.xlsx holds no Scratch project" in marker.answer("OK")
    assert not marker.window.classroom.gathered


def test_the_same_download_again_points_to_the_earlier_class(marked, moodle_zip, double):
    assert not marked.page.warnings.isVisible()
    marked.window.commands.close.trigger()
    marked.mark(moodle_zip, double)
    assert "in the earlier" in marked.page.warnings.remarks.label.text()


def test_a_problem_made_beside_an_open_class_can_join_it(marked, tmp_path):
    marked.window.commands.new_assignment.trigger()
    editor = Editor(marked.teacher)
    editor.paste("2\t6")
    (tmp_path / "triple").mkdir()
    editor.window.commands.save.trigger()
    editor.choose_file(tmp_path / "triple")
    marked.answer("Add to This Class")
    marked.wait_until(lambda: set(marked.session.snapshot.problems) == {"double", "triple"})
