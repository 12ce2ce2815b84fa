"""Marking a class as a teacher reads it: the offer, the questions, corrections, and changes of rule."""

import pytest
from PySide6.QtCore import Qt

from scratch_judge_gui.problem.compare.suggestion import Suggestion
from tests.gui.class_teacher import RIGHT, SQUARES, make_download, make_problem

AS_A_TEACHER = '[check]\ncompare = "answer"\n'
SENTENCE = '(sprite Cat (script (flag) (ask "?") (say (join "<i>Twice is " (* (answer) 2)))))'
IN_MUL = '(var mul 0) (sprite Cat (script (flag) (ask "?") (set mul (* (answer) 2))))'
PARITY = (
    '(sprite Cat (script (flag) (ask "?") (if-else (= (mod (answer) 2) 0) (then (say "{}")) (else (say "{}"))) {}))'
)


@pytest.fixture
def mark(marker, tmp_path, project):
    def mark(problem, settings="", **sources):
        if settings:
            (problem / "problem.toml").write_text(settings, encoding="utf-8")
        files = {f"{name}.sb3": project(source) for name, source in sources.items()}
        marker.mark(make_download(tmp_path / "9D", files), problem)
        return marker.page

    return mark


@pytest.fixture
def in_own_words(mark, tmp_path):
    problem = make_problem(tmp_path / "parity", [(2, "even"), (3, "odd"), (8, "even"), (5, "odd")])
    words = {"a": ("even", "odd", ""), "b": ("flip", "flop", ""), "c": ("flip", "flop", "(move 1)")}
    words["d"] = "flop", "flip", ""
    return mark(problem, AS_A_TEACHER, **{name: PARITY.format(*each) for name, each in words.items()})


def test_reading_as_a_teacher_is_offered_taken_in_one_click_and_taken_back(marker, mark, double):
    page = mark(double, a=RIGHT, b=SENTENCE, c=SQUARES)
    marker.wait_until(page.rules.offer.isVisible)
    assert page.rules.offer.second_line.text() == "b: 0 → 100"
    assert marker.rows()["b"] == "0 WA WA" and not (double / "problem.toml").exists()
    marker.click(page.rules.offer.button)
    marker.wait_for_row("b", "100 AC AC")
    assert marker.rows()["c"] == "50 AC WA"
    marker.click_cell("b", 3)
    reading = page.point.comparison.reading
    marker.wait_until(lambda: reading.shown.toPlainText() == "“<i>Twice is [6]”")
    assert "within what the project says" in reading.description.text()
    marker.click(page.rules.taken.button)
    marker.wait_for_row("b", "0 WA WA")


def test_a_near_miss_is_accepted_for_everyone_and_taken_back(marker, mark, tmp_path):
    problem = make_problem(tmp_path / "greet", [(1, "hello")])
    page = mark(problem, 'title = "Greet"', b='(sprite Cat (script (flag) (ask "?") (say "HELLO")))')
    marker.wait_until(page.point.near_miss.isVisible)
    marker.click(page.point.near_miss.button)
    assert marker.weigh(accept=True) == {"b": (0, 100)}
    marker.wait_for_row("b", "100 AC")
    assert "ignore_case = true" in (problem / "problem.toml").read_text()
    marker.click(page.rules.taken.button)
    marker.wait_for_row("b", "0 WA")


def test_a_rule_that_costs_others_their_marks_names_them_first(marker, mark, double):
    page = mark(double, 'title = "Twice"', a=RIGHT, b=RIGHT, c=RIGHT, d=IN_MUL)
    before = marker.rows()
    page.rules.propose("double", Suggestion(("variable",), {"output.from": "variables", "output.names": ["mul"]}))
    dialog = marker.dialog("Who Gains")
    assert dialog.summary.text() == "1 score rises. 3 scores fall." and dialog.cancel_button.isDefault()
    assert marker.weigh(accept=False) == {"a": (100, 0), "b": (100, 0), "c": (100, 0), "d": (0, 100)}
    marker.press(Qt.Key.Key_F5)
    marker.settle()
    assert marker.rows() == before and "mul" not in (double / "problem.toml").read_text()


def test_edited_tests_change_no_mark_unseen_and_can_be_taken_back(marker, mark, double):
    page = mark(double, 'title = "Twice"', a=RIGHT, b=SQUARES)
    (double / "2.out").write_text("9\n")
    for accept, row in ((False, "100 AC AC"), (True, "50 AC WA")):
        marker.commands.mark.trigger()
        assert marker.weigh(accept) == {"a": (100, 50), "b": (50, 100)}
        marker.wait_for_row("a", row)
    marker.click(page.rules.taken.button)
    marker.wait_for_row("a", "100 AC AC")
    assert marker.session.snapshot.folders == {"double": double}


def test_one_decision_settles_a_pupil_and_is_offered_for_the_same_words(marker, in_own_words):
    page, review = in_own_words, in_own_words.point.review
    assert marker.rows()["b"] == "0 ? ? ? ?"
    assert "3 hand-ins need your eye" in page.filters.review_button.text()
    marker.click_cell("a", 2)
    marker.click(page.title_bar.export_button)
    assert "3 hand-ins still need your eye" in marker.answer("Look First")
    marker.wait_until(lambda: review.is_asking and review.isEnabled())
    assert '"flip" seems to mean "even"' in review.question.text()
    marker.click(review.yes_button)
    assert ": c." in marker.answer("Yes for Them Too")
    marker.wait_for_row("c", "100 AC AC AC AC")
    assert marker.rows()["b"] == "100 AC AC AC AC"
    marker.come_back()
    marker.press(Qt.Key.Key_F4)
    marker.wait_until(lambda: '"flop" seems to mean "even"' in review.question.text() and review.isEnabled())
    marker.click(review.no_button)
    marker.wait_for_row("d", "0 WA WA WA WA")
    assert not page.filters.review_button.isVisible()
    marker.wait_until(lambda: review.take_back_button.isVisible() and review.isEnabled())
    marker.click(review.take_back_button)
    marker.wait_for_row("d", "0 ? ? ? ?")


def test_the_teacher_points_at_another_place_for_one_pupil(marker, mark, double):
    both = '(var mul 0) (sprite Cat (script (flag) (ask "?") (set mul (* (answer) 5)) (say (* (answer) 2))))'
    page = mark(double, AS_A_TEACHER, a=both, b=both)
    marker.wait_until(marker.commands.correct_reading.isEnabled)
    marker.click(page.point.review.correct_button)
    dialog = marker.dialog("Correct the Reading")
    dialog.place.setCurrentIndex(dialog.place.findText("mul", Qt.MatchFlag.MatchContains))
    marker.click(dialog.accept_button)
    marker.wait_for_row("a", "0 WA WA")
    assert marker.rows()["b"] == "100 AC AC"
    marker.commands.undo.trigger()
    marker.wait_for_row("a", "100 AC AC")


def test_the_teacher_says_what_a_phrase_means(marker, in_own_words):
    marker.click_cell("b", 2)
    marker.wait_until(lambda: marker.commands.correct_reading.isEnabled() and marker.page.point.review.is_asking)
    marker.commands.correct_reading.trigger()
    dialog = marker.dialog("Correct the Reading")
    dialog.meanings["flip"].setCurrentText("even")
    marker.click(dialog.accept_button)
    marker.wait_for_row("b", "50 AC ? AC ?")


def test_a_point_is_judged_afresh(marker, mark, double):
    page = mark(double, a=RIGHT)
    # A time that no run takes, since two real ones may be equal.
    marker.session.edit(lambda file: file.database.run("UPDATE results SET time = -1"))
    marker.settle()
    marker.click_cell("a", 3)
    marker.commands.afresh_point.trigger()
    marker.wait_until(page.rules.taken.isVisible)
    assert page.rules.taken.label.text().startswith("Judged afresh. No score changes.")
    (after,) = marker.session.snapshot.marks.values()
    assert [result.used_time == -1 for result in after.results] == [True, False]


def test_one_project_is_offered_a_teachers_reading(teacher, exercise):
    teacher.judge(exercise(("2", "4"), ("3", "6"), source=SENTENCE))
    offer = teacher.page.near_misses.offer
    teacher.wait_until(lambda: offer.label.text() == "Read as a teacher would, 2 more tests pass.")
    teacher.click(offer.button)
    teacher.wait_until(lambda: teacher.verdicts() == ["AC Accepted"] * 2)
