"""Behaviour tests in the table, and the question before a folder's Python runs."""

import pytest
from PySide6.QtWidgets import QPushButton

AC, WA = "AC Accepted", "WA Wrong answer"
PYTHON = """
from pathlib import Path
from scratch_judge_gui.testing import Test, ok

Path(__file__).with_name("ran").touch()
Test("In Python", Test.ASYNCH(1, 1), lambda: ok(True))
"""


def open_example(teacher, word):
    (link,) = [each for each in teacher.window.welcome.findChildren(QPushButton) if word in each.text()]
    teacher.click(link)
    teacher.wait_for_the_end()


@pytest.fixture
def with_python(exercise):
    pairing = exercise(("a", "a"))
    (pairing.folder / "behaviour.py").write_text(PYTHON, encoding="utf-8")
    return pairing


def test_the_game_example_shows_the_log_of_its_failed_test(teacher):
    open_example(teacher, "Cake chase")
    log = teacher.page.log
    assert teacher.verdicts() == [AC, AC, AC, WA, AC]
    assert log.isVisible()
    assert log.title.text() == "The cake scores one point"
    assert "score" in log.explanation.text()
    assert teacher.column(log.rows, 0)[0] == "0.00 s"
    assert "The test failed here." in teacher.column(log.rows, 1)
    assert not log.picture.isVisible()


ENDINGS = """
from scratch_judge_gui.testing import Test, ok

def twice():
    ok(False, "The owl is not there")
    ok(False, "not there")

Test("Twice", Test.ASYNCH(2, 1), twice)
Test("Never", Test.ASYNCH(1, 1), lambda: None)
"""


def test_only_the_failure_that_stands_above_the_log_is_left_out_of_it(teacher, exercise):
    pairing = exercise()
    (pairing.folder / "behaviour.py").write_text(ENDINGS, encoding="utf-8")
    teacher.window.open_and_run(pairing)
    teacher.answer("Run the Code")
    teacher.wait_until(lambda: len(teacher.verdicts()) == 2)
    teacher.wait_for_the_end()
    log = teacher.page.log
    for row, rest in enumerate((["The test failed here.", "not there"], ["The time is up."])):
        teacher.page.table.selectRow(row)
        teacher.wait_until(lambda row=row: log.title.text() == ("Twice", "Never")[row])
        assert teacher.column(log.rows, 1)[1:] == [*rest, "The test failed here."]


def test_a_wrong_drawing_comes_with_its_picture(teacher):
    open_example(teacher, "Polygon")
    assert teacher.page.log.picture.isVisible()
    teacher.page.table.selectRow(teacher.verdicts().index(AC))
    assert not teacher.page.log.picture.isVisible()


def test_python_is_asked_about_once_and_again_when_it_changes(start_window, with_python):
    teacher = start_window()
    teacher.window.open_and_run(with_python)
    assert "has Python code" in teacher.answer("Run the Code")
    teacher.wait_for_the_end()
    assert teacher.verdicts() == [AC, AC]
    teacher.window.close()

    teacher = start_window()
    teacher.judge(with_python)
    assert teacher.verdicts() == [AC, AC]
    (with_python.folder / "helper.py").write_text("", encoding="utf-8")
    teacher.click(teacher.page.run_button)
    assert "has changed" in teacher.answer("Leave It Out")


def test_declined_python_never_runs_and_the_rest_is_judged(teacher, with_python):
    teacher.window.open_and_run(with_python)
    teacher.answer("Leave It Out")
    teacher.wait_for_the_end()
    teacher.judge(with_python)
    assert teacher.verdicts() == [AC]
    assert not (with_python.folder / "ran").exists()

    teacher.click(teacher.page.python_notice.button)
    teacher.answer("Run the Code")
    teacher.wait_for_the_end()
    assert (with_python.folder / "ran").exists()
    assert not teacher.page.python_notice.isVisible()


def test_a_test_that_another_adds_gets_a_row(teacher, with_python):
    adding = PYTHON.replace("ok(True))", '(Test("Added", Test.ASYNCH(1, 1), lambda: ok(False)), ok(True)))')
    (with_python.folder / "behaviour.py").write_text(adding, encoding="utf-8")
    teacher.window.open_and_run(with_python)
    teacher.answer("Run the Code")
    teacher.wait_for_the_end()
    assert teacher.column(teacher.page.table, 0) == ["1", "In Python", "Added"]
    assert teacher.verdicts() == [AC, AC, WA]
