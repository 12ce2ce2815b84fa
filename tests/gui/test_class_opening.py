"""Getting hand-ins and problems into a class, and opening it again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtWidgets import QPushButton

from scratch_judge_gui.classroom.intake.inputs import ClassInputs, tell_apart
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.resources import EXAMPLES
from tests.gui.class_teacher import ENDLESS, RIGHT, SQUARES, ClassTeacher, make_download, make_problem

MARKS = {
    "=1+1": "0 WA WA",
    "Pupil Five": "0",
    "Pupil One": "100 AC AC",
    "Pupil Two": "50 AC WA",
    "Ученик Три": "50 AC WA",
}


def test_the_example_is_one_click_away_and_leaves_no_file(marker, classes_folder):
    marker.click(marker.window.welcome.example_link)
    marker.settle()
    assert marker.rows()["pupil-02"] == "83.33 AC AC WA AC AC AC"
    assert "not a project" in marker.note("pupil-12")
    assert not classes_folder.exists()


@pytest.mark.parametrize("hand_ins_first", [True, False])
def test_marking_starts_once_both_are_dropped(marker, moodle_zip, double, hand_ins_first):
    first, second = (moodle_zip, double) if hand_ins_first else (double, moodle_zip)
    marker.drop(first)
    if hand_ins_first:
        marker.settle()
    else:
        marker.wait_until(lambda: marker.window.welcome.card.advice.text().startswith("Now drop"))
    marker.drop(second)
    marker.wait_for_row("Pupil Two", "50 AC WA")
    assert marker.rows() == MARKS


def test_by_dialog_one_step_leads_to_the_next(marker, moodle_zip, double):
    marker.click(marker.window.welcome.card.hand_ins_tile)
    marker.choose("Hand-ins", moodle_zip)
    marker.settle()
    marker.click(marker.page.first_rubric.tests_button)
    marker.choose("Your Tests", double)
    marker.wait_for_row("Pupil Two", "50 AC WA")
    assert marker.rows() == MARKS


def test_plain_paths_on_the_command_line_may_be_relative(marker, moodle_zip, double, monkeypatch):
    monkeypatch.chdir(double.parent)
    marker.window.open_paths([Path(double.name), Path(moodle_zip.name)])
    marker.window.session.run()
    marker.settle()
    assert (marker.rows(), marker.session.snapshot.folders) == (MARKS, {"double": double})


def test_loose_projects_and_a_class_list(marker, tmp_path, project, double):
    folder = make_download(tmp_path / "9B", {"Pupil One.sb3": project(RIGHT), "Pupil Two.sb3": project(SQUARES)})
    (names := tmp_path / "names.csv").write_text("Name\nPupil One\nPupil Two\nPupil Three\n")
    marker.mark(*folder.iterdir(), names, double)
    assert marker.rows() == {"Pupil One": "100 AC AC", "Pupil Three": "–", "Pupil Two": "50 AC WA"}
    assert marker.note("Pupil Three") == "Nothing was handed in."
    assert marker.window.windowTitle().startswith("9B")


def test_a_class_list_can_come_later(marked, tmp_path):
    (names := tmp_path / "names.csv").write_text("Name\nPupil One\nPupil Six\n")
    marked.drop(names)
    marked.wait_for_row("Pupil Six", "–")
    assert marked.rows() == MARKS | {"Pupil Six": "–"}


def test_what_is_what_is_told_by_content(tmp_path, project):
    right, tests = project(RIGHT), {"1.in": b"1", "1.out": b"2"}
    pupils = {f"pupil-{number}/sum.sb3": right for number in range(5)}

    def within(folder, files):
        return {f"{folder}/{name}": content for name, content in files.items()}

    def told(name, files):
        return tell_apart([make_download(tmp_path / name, files)])

    assert told("tests.zip", pupils) == ClassInputs(((tmp_path / "tests.zip",),))
    assert told("hand-ins.zip", tests) == ClassInputs(problems=(tmp_path / "hand-ins.zip",))
    assert told("solved", tests | {"solution.sb3": right}) == ClassInputs(problems=(tmp_path / "solved",))
    assert told("sly", pupils | {"pupil-1/behaviour.py": b"", "pupil-2/1.in": b""}) == ClassInputs(
        ((tmp_path / "sly",),)
    )
    contest = within("source", pupils) | within("data/sum", tests) | within("data/max", tests | {"2.in": b""})
    data = tmp_path / "contest" / "data"
    assert told("contest", contest) == ClassInputs(((data.with_name("source"),),), (data / "max", data / "sum"))
    solved = within("sum", tests | {"right.sb3": right}) | within("max/tests", tests | {"2.in": b""})
    assert told("term", solved) == ClassInputs(problems=(tmp_path / "term" / "max", tmp_path / "term" / "sum"))
    for example in ("primes", "cake-chase", "polygon"):
        assert not tell_apart([EXAMPLES / example / "tests"]).hand_ins
    with pytest.raises(JudgeError, match="neither Scratch projects nor tests"):
        told("holiday", {"beach.png": b"x"})


def test_a_faulty_problem_keeps_the_hand_ins_and_leaves_no_file(marker, moodle_zip, double, classes_folder):
    (double / "problem.toml").write_text('[check]\nchecker = "lost.py"\n')
    marker.drop(moodle_zip, double)
    assert "lost.py" in marker.answer("OK")
    assert not list(classes_folder.iterdir())
    (double / "problem.toml").unlink()
    marker.mark(double)
    assert marker.rows() == MARKS


def test_it_reopens_from_the_start_page_and_debugs_with_the_download_gone(marked, moodle_zip, double, start_window):
    marked.window.close()
    moodle_zip.unlink()
    shutil.rmtree(double)
    later = ClassTeacher(start_window())
    (link,) = [each for each in later.window.welcome.findChildren(QPushButton) if each.text() == "9A-Double-7"]
    later.click(link)
    later.settle()
    assert later.rows() == MARKS
    later.commands.mark.trigger()
    later.settle()
    assert "own copy of the tests" in later.page.warnings.remarks.label.text()
    later.click_cell("Pupil Two", 3, double=True)
    later.wait_until(lambda: later.window.debugger and later.window.debugger.session.is_open)
    assert later.window.debugger.windowTitle().startswith("Test 2 – Pupil Two")


def test_late_hand_ins_join_only_when_the_teacher_says_so(marked, tmp_path, project):
    late = make_download(tmp_path / "late.zip", {"Pupil Five_15_assignsubmission_file/b.sb3": project(RIGHT)})
    marked.drop(late)
    marked.answer("Add to This Class")
    marked.take_in()
    marked.wait_for_row("Pupil Five", "100 AC AC")
    marked.drop(late)
    marked.answer("Start a New Class")
    marked.wait_for_row("Pupil Five", "pending")
    assert (marked.window.classroom.title, len(marked.rows())) == ("late", 1)


def test_another_problem_finds_its_files_and_opens_into_its_points(marker, tmp_path, project, double):
    files = {f"Pupil {n}/double.sb3": project(RIGHT) for n in "AB"} | {"Pupil A/square.sb3": project(SQUARES)}
    marker.mark(make_download(tmp_path / "week", files), double)
    marker.drop(make_problem(tmp_path / "square", [(3, 9)]))
    marker.wait_for_row("Pupil A", "100 100 100")
    assert marker.rows()["Pupil B"] == "50 100 –"
    marker.click_cell("Pupil A", 3, double=True)
    assert marker.rows() == {"Pupil A": "100 AC", "Pupil B": "–"}
    marker.commands.remove_problem.trigger()
    marker.answer("Remove")
    marker.wait_for_row("Pupil B", "100 AC AC")


def test_several_problems_can_follow_their_hand_ins(marker, tmp_path, project, double):
    files = {f"Pupil {n}/double.sb3": project(RIGHT) for n in "AB"} | {"Pupil A/square.sb3": project(SQUARES)}
    marker.mark(make_download(tmp_path / "week", files))
    marker.drop(double, make_problem(tmp_path / "square", [(3, 9)]))
    marker.wait_for_row("Pupil A", "100 100 100")
    assert marker.rows()["Pupil B"] == "50 100 –"


def test_stop_keeps_the_marks_and_carry_on_finishes(marker, tmp_path, project, double):
    (double / "problem.toml").write_text("time = 60000\n")
    marker.mark(folder := make_download(tmp_path / "slow", {"a.sb3": project(RIGHT)}), double)
    # Only now, or it might take every worker before the other had one.
    (folder / "b.sb3").write_bytes(project(ENDLESS))
    marker.commands.mark.trigger()
    marker.wait_until(lambda: "b" in marker.rows() and marker.session.task and marker.session.task.cancel)
    marker.click(marker.page.title_bar.stop_button)
    marker.settle()
    assert marker.rows() == {"a": "100 AC AC", "b": "– · ·"}
    (double / "problem.toml").write_text("time = 100\n")
    marker.click(marker.page.warnings.unfinished.button)
    marker.wait_for_row("b", "0 TLE TLE")
    assert not marker.page.warnings.isVisible()


def test_a_checker_runs_only_with_consent_also_out_of_a_class_file(marker, tmp_path, project, double, classes_folder):
    trace = tmp_path / "ran"
    (double / "problem.toml").write_text('[check]\nchecker = "check.py"\n')
    (double / "check.py").write_text(f"open({str(trace)!r}, 'w').close()\ndef check(*_, **__):\n    return True\n")
    folder = make_download(tmp_path / "checked", {"a.sb3": project(RIGHT), "b.sb3": project(RIGHT)})
    marker.drop(folder, double)
    marker.answer("Leave It Out")
    assert "without its checker" in marker.answer("OK")
    assert not trace.exists()
    marker.drop(double)
    marker.answer("Run the Code")
    marker.wait_for_row("a", "100 AC AC")

    marker.window.commands.close.trigger()
    shutil.rmtree(double)
    trace.unlink()
    marker.mark(classes_folder / "checked.scjclass")
    marker.drop(make_download(tmp_path / "late", {"c.sb3": project(SQUARES)}))
    marker.answer("Add to This Class")
    assert "checked.scjclass" in marker.answer("Leave It Out")
    marker.wait_for_row("c", "– · ·")
    assert not trace.exists()
    marker.click(marker.page.warnings.unfinished.button)
    marker.answer("Run the Code")
    marker.wait_for_row("c", "100 AC AC")
    assert trace.exists()


def test_a_newer_class_file_is_refused_and_left_alone(marked, classes_folder, start_window):
    marked.window.close()
    (path,) = classes_folder.iterdir()
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 999")
    before, later = path.read_bytes(), ClassTeacher(start_window())
    later.drop(path)
    assert "newer Scratch Judge" in later.answer("OK")
    assert later.window.welcome.isVisible()
    assert path.read_bytes() == before
