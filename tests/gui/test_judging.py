import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from scratch_judge_gui.gui.settings import Pairing

AC, WA = "AC Accepted", "WA Wrong answer"


@pytest.fixture
def workers():
    """Lists the processes that this test has started. Other tests keep some warm."""
    before = set(psutil.Process().children(recursive=True))
    return lambda: set(psutil.Process().children(recursive=True)) - before


def test_the_empty_window_offers_an_example_and_shows_its_first_mistake(teacher):
    (link,) = [each for each in teacher.window.welcome.findChildren(QPushButton) if "mistakes" in each.text()]
    teacher.click(link)
    teacher.wait_for_the_end()
    page = teacher.page
    assert teacher.verdicts() == [AC, AC, WA, WA, AC, AC]
    assert page.summary.total.text() == "4 of 6 accepted"
    assert page.summary.progress.value() == page.summary.progress.maximum() == 6
    assert all(text.endswith(" ms") for text in teacher.column(page.table, 2))
    assert "answers one of the project’s questions" in teacher.window.plan_label.text()
    assert "what the project says" in teacher.window.plan_label.text()
    teacher.wait_until(lambda: page.comparison.title.text() == "Test 3")
    assert teacher.column(page.comparison.input, 0) == ["4", "5", "8", "1", "13"]
    assert page.comparison.outputs.lines.wrong_row == 2


def test_the_npm_tools_sample_is_accepted(teacher, shared):
    folder = shared / "projects" / "scratch-judge-sample"
    teacher.judge(Pairing(folder / "test.sb3", folder))
    assert teacher.verdicts() == [AC, AC, AC]


def test_it_names_the_lists_that_it_used(teacher, exercise):
    teacher.judge(exercise(("a", "a")))
    assert teacher.window.plan_label.text() == (
        'The input goes into the list "input". The output is read from the list "output".'
    )


def test_the_limits_in_the_form_are_the_ones_used(teacher, exercise):
    source = """(list output) (var text "ab")
    (sprite Owl (script (flag) (repeat 20 (set text (join text text))) (add output 1)))"""
    pairing = exercise(("", "1"), source=source)
    teacher.judge(pairing)
    assert teacher.verdicts() == [AC]
    teacher.page.limits.memory.setValue(1)
    teacher.judge(pairing)
    assert teacher.verdicts() == ["MLE Memory limit exceeded"]


def test_turbo_can_be_turned_off(teacher, exercise):
    source = "(list output) (sprite Owl (script (flag) (repeat 60 (move 1)) (add output (> (timer) 1))))"
    pairing = exercise(("", "true"), source=source)
    teacher.judge(pairing)
    assert teacher.verdicts() == [WA]
    teacher.page.limits.turbo.setChecked(False)
    teacher.judge(pairing)
    assert teacher.verdicts() == [AC]


def test_stop_keeps_the_verdicts_so_far_and_ends_the_workers(workers, teacher, endless_run):
    assert not teacher.page.run_button.isEnabled()
    teacher.click(teacher.page.stop_button)
    assert teacher.verdicts() == [AC, "Not judged"]
    teacher.wait_until(lambda: not workers())

    teacher.page.limits.time.setValue(200)
    teacher.click(teacher.page.run_button)
    teacher.wait_for_the_end()
    assert teacher.verdicts() == [AC, "TLE Time limit exceeded"]


def test_closing_mid_run_leaves_no_process(workers, teacher, endless_run):
    assert workers()
    teacher.window.close()
    assert not workers()


def test_closing_while_the_project_loads_leaves_no_process(workers, teacher, exercise):
    teacher.window.open_and_run(exercise(("a", "a")))
    teacher.window.close()
    assert not workers()


def test_an_abandoned_run_does_not_write_into_the_next(teacher, endless_run, exercise):
    pairing = exercise(("a", "b"), ("c", "d"))
    teacher.window.open_and_run(endless_run)
    teacher.judge(pairing)
    assert teacher.verdicts() == [WA, WA]
    assert teacher.page.summary.breakdown.text() == "2 are wrong"


@pytest.mark.parametrize("fault", ["no folder", "no .out", "no project", "not a project"])
def test_bad_input_gets_one_plain_message_that_names_the_cause(teacher, exercise, fault):
    pairing = exercise(("a", "a"), ("b", "b"))
    project, folder = pairing.project, pairing.folder
    if fault == "no folder":
        folder = culprit = folder.with_name("gone")
    elif fault == "no .out":
        (culprit := folder / "2.out").unlink()
    elif fault == "no project":
        project = culprit = project.with_name("<b>gone.sb3")
    else:
        (culprit := project).write_text("Dear teacher")
    teacher.judge(Pairing(project, folder))

    text, text_format = teacher.dismiss_message()
    assert culprit.name in text
    assert text_format == Qt.TextFormat.PlainText
    assert culprit.name in teacher.page.placeholder.advice.text()
    assert teacher.page.run_button.isEnabled()
    assert not teacher.window.menus.recent.isEnabled()


def test_it_offers_to_run_again_each_time_the_project_is_replaced(teacher, exercise, build_project):
    pairing = exercise(("a", "b"))
    teacher.judge(pairing)
    notice = teacher.page.change_notice
    for answer, verdict in (("b", AC), ("cc", WA)):
        assert not notice.isVisible()
        saved = build_project(f'(list output) (sprite Owl (script (flag) (add output "{answer}")))', "saved")
        saved.replace(pairing.project)
        teacher.wait_until(notice.isVisible)
        teacher.click(notice.button)
        teacher.wait_for_the_end()
        assert teacher.verdicts() == [verdict]


def test_the_judges_warnings_are_shown(teacher, exercise):
    pairing = exercise(("a", "a"))
    (pairing.folder / "stray.in").write_text("b")
    teacher.judge(pairing)
    assert "stray.in" in teacher.page.warning_notice.label.text()
    teacher.click(teacher.page.warning_notice.button)
    assert "stray.in" in teacher.dismiss_message()[0]


def test_a_question_to_the_teacher_is_shown_and_not_counted_as_wrong(teacher, exercise):
    source = '(sprite Owl (script (flag) (ask "?") (if-else (= (answer) 2) (then (say "tick")) (else (say "tock")))))'
    pairing = exercise(("2", "even"), ("3", "odd"), ("2", "even"), ("5", "odd"), source=source)
    (pairing.folder / "problem.toml").write_text('[check]\ncompare = "answer"')
    teacher.judge(pairing)
    assert teacher.page.summary.breakdown.text() == "4 need your eye"
    assert teacher.page.question.isVisible() and "tock" in teacher.page.question.question.text()
