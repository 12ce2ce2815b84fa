"""The judge's questions, and verdicts that the computer may have caused."""

from dataclasses import replace

import pytest

from scratch_judge_gui.classroom.feedback import write_feedback
from scratch_judge_gui.classroom.marking import is_near_the_limit
from scratch_judge_gui.classroom.reviews import decide, open_reviews
from scratch_judge_gui.judging import Status
from scratch_judge_gui.judging import verdicts as words
from scratch_judge_gui.judging.kinds.io import IoKind
from tests.classroom.school import key, mark, mark_of, verdicts


def regrade(monkeypatch, change):
    def grade(kind, job, points, ask, grade=IoKind.grade):
        return (change(job, result) for result in grade(kind, job, points, ask))

    monkeypatch.setattr(IoKind, "grade", grade)


def out_of_time(result):
    return replace(result, status=Status.TLE, details=words.OUT_OF_TIME.details, unfinished=True)


@pytest.mark.parametrize("settings", ["", '[check]\ncompare = "answer"'])
def test_a_point_that_ran_out_of_time_in_company_is_run_again(school, monkeypatch, settings):
    def busy_at_first(job, result):
        is_first = (run := (job.options.project_file, result.id)) not in seen
        seen.add(run)
        return out_of_time(result) if is_first and result.id > 1 else result

    seen = set()
    school.write("problem.toml", settings)
    regrade(monkeypatch, busy_at_first)
    with school.marked() as class_file:
        assert verdicts(class_file) == {"pupil-01": "AC AC AC", "pupil-02": "AC WA WA"}


def test_a_narrow_pass_and_a_narrow_failure_are_pointed_out(school, monkeypatch):
    def slow(job, result):
        result = replace(result, used_time={1: 100, 2: 900, 3: 1200}[result.id])
        return out_of_time(result) if result.used_time > job.problem.limits_at().time else result

    regrade(monkeypatch, slow)
    with school.marked() as class_file:
        results = mark_of(class_file, "pupil-01").results
    assert [(each.status, is_near_the_limit(each)) for each in results] == [("AC", False), ("AC", True), ("TLE", True)]


@pytest.mark.parametrize(
    ("yes", "corrections"),
    [(True, {"roles": {"Bat": "Cat", "Ball": "Dot"}}), (False, {"roles": {"Bat": "Cat"}, "settled": True})],
)
def test_a_review_with_no_reading_is_decided_by_its_facts(school, monkeypatch, yes, corrections):
    def doubt(job, result):
        if result.status is Status.AC or job.corrections == corrections:
            return result
        return replace(result, review="Is it the ball?", facts={"proposal": {"roles": {"Ball": "Dot"}}})

    regrade(monkeypatch, doubt)
    with school.marked() as class_file:
        pupil = key(class_file, "pupil-02")
        class_file.correct_reading(pupil, "double", {"roles": {"Bat": "Cat"}})
        mark(class_file)
        assert [each.id for each in open_reviews(mark_of(class_file, "pupil-02"))] == [2, 3]
        decide(class_file, pupil, "double", class_file.result(pupil, "double", 2), yes=yes)
        mark(class_file)
        decided = mark_of(class_file, "pupil-02")
    assert (decided.corrections, open_reviews(decided)) == (corrections, [])


def test_feedback_marks_the_answer_in_the_pupils_sentence_and_tells_of_an_open_review(school):
    school.write("problem.toml", '[check]\ncompare = "answer"')
    school.hand_in("pupil-01", '(say (join "<b>It is " (* (answer) (answer))))')
    school.hand_in("pupil-02", "(set n (* (answer) 2))")
    with school.marked() as class_file:
        wrong, undecided = (
            page.read_text(encoding="utf-8") for page in write_feedback(class_file, school.root / "out")
        )
    assert "&lt;b&gt;It is <mark>9</mark>" in wrong and "still to look" not in wrong
    assert "still to look" in undecided and "3 tests" in undecided and "so far" in undecided
    assert "What to work on" not in undecided
