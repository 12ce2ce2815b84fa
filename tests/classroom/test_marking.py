import shutil
import threading
import zipfile
from dataclasses import replace

import pytest

from scratch_judge_gui import JudgeError, judge
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.marking import Marking
from scratch_judge_gui.judging.kinds.io import IoKind
from scratch_judge_gui.problem.limits import Limits
from scratch_judge_gui.resources import EXAMPLES
from tests.classroom.school import ADDS, key, mark, mark_of, verdicts

CHECKER = '[check]\nchecker = "check.py"'
BEHAVIOUR = """
from scratch_judge_gui.testing import Test, ok

Test("First", Test.EXPECT(1), lambda: ok(True))

@Test("Second", Test.EXPECT(1))
def second():
    Test("Defined", Test.EXPECT(1), lambda: ok(False, "No good"))
    ok(True)
"""


def test_a_bad_hand_in_is_a_row_with_its_own_reason(school):
    for name in ("pupil-03", "pupil-04"):
        (school.download / f"{name}.sb3").write_text("not a project")
    with school.marked() as class_file:
        assert verdicts(class_file) == {"pupil-01": "AC AC AC", "pupil-02": "AC WA WA", "pupil-03": "", "pupil-04": ""}
        for name in ("pupil-03", "pupil-04"):
            bad = mark_of(class_file, name)
            assert (bad.judged, bad.waiting) == (0, False)
            assert bad.hand_in.note.startswith(f"{name}.sb3 is not a Scratch project")


def test_identical_hand_ins_run_once_and_each_is_reported(school):
    shutil.copy(school.download / "pupil-02.sb3", school.download / "pupil-03.sb3")
    latest = {}
    with school.fill(ClassFile(None)) as class_file:
        marking = mark(class_file, on_mark=lambda new: latest.update({new.hand_in.pupil.name: new.score}))
    assert (marking.done, marking.total) == (6, 6)
    assert latest == pytest.approx({"pupil-01": 100, "pupil-02": 100 / 3, "pupil-03": 100 / 3})


@pytest.mark.parametrize(
    ("change", "options", "runs"),
    [
        (lambda school: None, {}, 0),
        (lambda school: school.hand_in("pupil-02", ADDS), {}, 3),
        (lambda school: school.point(2, 4, 8), {}, 2),
        (lambda school: school.point(4, 4, 8), {}, 2),
        (lambda school: school.write("problem.toml", 'title = "Twice"\nsecret = [1]'), {}, 0),
        (lambda school: school.write("problem.toml", "[check]\nignore_case = true"), {}, 6),
        (lambda school: None, {"time": 900}, 6),
    ],
)
def test_only_changed_work_runs_again(marked_school, change, options, runs):
    change(marked_school)
    with marked_school.fill(ClassFile(marked_school.db), **options) as class_file:
        assert mark(class_file).done == runs
        assert not any(each.waiting for each in class_file.marks())


def test_new_subtasks_change_the_score_with_no_run(marked_school):
    marked_school.write(
        "problem.toml", "[[subtask]]\npoints = [1]\nscore = 80\n[[subtask]]\npoints = [2, 3]\nscore = 20"
    )
    with marked_school.fill(ClassFile(marked_school.db)) as class_file:
        assert mark_of(class_file, "pupil-02").judged == 80


def test_another_version_shows_the_old_marks_until_it_has_marked_again(marked_school, monkeypatch):
    for module in ("marks", "results"):
        monkeypatch.setattr(f"scratch_judge_gui.classroom.store.{module}.edition", lambda: "99")
    with ClassFile(marked_school.db) as class_file:
        old = mark_of(class_file, "pupil-01")
        assert (old.judged, old.waiting, old.outdated) == (100, False, True)
        assert [mark(class_file, renew=renew).done for renew in (False, True, True)] == [0, 6, 0]
        assert not mark_of(class_file, "pupil-01").outdated


def test_the_usual_limits_stay_with_the_problem_and_reach_the_run(school):
    school.write("problem.toml", "time = 5000\ngame_seconds = 5")
    school.hand_in("pupil-02", "(repeat 300 (move 1)) (say (* (answer) 2))")
    school.marked(usual=Limits(time=7, memory=9000, turbo=False)).close()
    with ClassFile(school.db) as class_file:
        assert class_file.problems()[0].limits == (5000, 9000, False)
        assert mark(school.fill(class_file)).done == 0
        assert class_file.job(key(class_file, "pupil-01"), "double").run_settings().turbo is False
        assert verdicts(class_file)["pupil-02"] == "WA WA WA"
        mark(school.fill(class_file, usual=Limits()))
        assert verdicts(class_file)["pupil-02"] == "AC AC AC"


def test_corrections_reach_one_pupils_job_and_equal_ones_run_once(marked_school, monkeypatch):
    def fit(kind, job, fit=IoKind.fit):
        seen.append(job.corrections)
        if "unfit" in job.corrections:
            raise JudgeError("It does not suit.")
        return fit(kind, job)

    seen = []
    monkeypatch.setattr(IoKind, "fit", fit)
    for name in ("pupil-03", "pupil-04"):
        shutil.copy(marked_school.download / "pupil-02.sb3", marked_school.download / f"{name}.sb3")
    with marked_school.fill(ClassFile(marked_school.db)) as class_file:
        third, fourth = key(class_file, "pupil-03"), key(class_file, "pupil-04")
        class_file.correct_reading(third, "double", {"a": 1, "b": [2]})
        class_file.correct_reading(fourth, "double", {"b": [2], "a": 1})
        assert [each.waiting for each in class_file.marks()] == [False, False, True, True]
        assert (mark(class_file).done, seen) == (3, [{"a": 1, "b": [2]}])
        assert class_file.job(third, "double").corrections == class_file.mark(third, "double").corrections == seen[0]
        assert class_file.result(third, "double", 2).output == ["9"]

        class_file.correct_reading(third, "double", {"unfit": True})
        mark(class_file)
        assert class_file.mark(third, "double").hand_in.note == "It does not suit."
        class_file.undo()
        assert verdicts(class_file)["pupil-03"] == "AC WA WA"


def test_a_point_counts_by_its_worth(marked_school, monkeypatch):
    def weighed(kind, problem, found, *_):
        return [replace(point, worth=point.id) for point in found.points]

    monkeypatch.setattr(IoKind, "list_points", weighed)
    with marked_school.fill(ClassFile(marked_school.db)) as class_file:
        assert mark_of(class_file, "pupil-02").judged == pytest.approx(100 / 6)
        assert [point.worth for point in class_file.problems()[0].points] == [1, 2, 3]


def test_cancel_and_carry_on(school):
    for number in range(3, 12):
        school.hand_in(f"pupil-{number:02}", f"(set n {number}) {ADDS}")
    with school.fill(ClassFile(school.db)) as class_file:
        first = Marking(class_file, lambda _: first.cancel(), threads_limit=1)
        first.run()
        assert 0 < first.done == sum(len(each.results) for each in class_file.marks()) < 33
    with ClassFile(school.db) as class_file:
        assert mark(class_file).done == 33 - first.done
        assert all(each.judged is not None for each in class_file.marks())


def test_edits_on_one_thread_while_another_marks(school):
    with school.fill(ClassFile(school.db)) as class_file:
        thread, pupil, edits = threading.Thread(target=mark, args=(class_file,)), key(class_file, "pupil-02"), 0
        thread.start()
        while thread.is_alive():
            class_file.set_comment(pupil, "double", str(edits := edits + 1))
            assert class_file.mark(pupil, "double").comment == str(edits)
            thread.join(0.005)
        assert edits
        assert verdicts(class_file) == {"pupil-01": "AC AC AC", "pupil-02": "AC WA WA"}


def test_what_the_class_got_wrong(school):
    school.hand_in("pupil-03", "(say 9)")
    school.hand_in("pupil-04", "(if (= n 1) (say 0))")
    with school.marked() as class_file:
        answers = [(each.said, [pupil.name for pupil in each.pupils]) for each in class_file.wrong_answers("double", 2)]
        assert answers == [("9", ["pupil-02", "pupil-03"]), (None, ["pupil-04"])]


def test_stored_code_runs_only_when_allowed(school):
    trace = school.root / "ran"
    school.write("problem.toml", CHECKER)
    school.write("check.py", f"open({str(trace)!r}, 'w').close()\ndef check(given, expected, got): return True")
    with ClassFile(school.db) as class_file:
        with pytest.raises(JudgeError, match="Allow its code"):
            class_file.add_problems([school.tests])
        school.fill(class_file, run_python=True)
    shutil.rmtree(school.tests)
    with ClassFile(school.db) as class_file:
        for allowed in ({}, {"run_python": ["another"]}):
            assert "not allowed to run" in mark(class_file, **allowed).warnings[0]
        class_file.job(key(class_file, "pupil-01"), "double")
        assert not trace.exists()
        assert mark(class_file, run_python=["double"]).done == 6
        assert trace.exists()


def test_a_checker_that_failed_is_tried_again(school):
    mended = school.root / "mended"
    school.write("problem.toml", CHECKER)
    school.write("check.py", f"def check(given, expected, got): return bool(open({str(mended)!r}).read())")
    with school.marked(run_python=True) as class_file:
        failed = mark_of(class_file, "pupil-01")
        assert (failed.waiting, "checker failed on points 1, 2, 3" in failed.hand_in.note) == (True, True)
        mended.write_text("yes")
        assert mark(class_file, run_python=True).done == 6
        assert (mark_of(class_file, "pupil-01").judged, mark_of(class_file, "pupil-01").hand_in.note) == (100, "")


def test_behaviour_tests_are_points_and_may_define_more(school):
    school.write("behaviour.py", BEHAVIOUR)
    with school.marked(run_python=True) as class_file:
        assert verdicts(class_file)["pupil-01"] == "AC AC AC AC AC WA"
        assert mark(class_file, run_python=True).done == 0
        _, point, result = class_file.debugging(key(class_file, "pupil-01"), "double", 6)
        assert (point.name, point.kind, result.log[-1].message) == ("Defined", "behaviour", "Failed: No good")
        with class_file.database.transaction():
            class_file.database.run("DELETE FROM results WHERE point = 5")
        assert mark_of(class_file, "pupil-01").judged is None
        assert mark(class_file, run_python=True).done == 2 * 3


@pytest.mark.parametrize("tests", ["tests", "python-tests"])
def test_a_solution_beside_the_test_folder_is_kept_too(tmp_path, tests):
    example = shutil.copytree(EXAMPLES / "polygon", tmp_path / "polygon")
    alone = judge(project_file=example / "no-erase.sb3", test_folder=example / tests).wait()
    with ClassFile(tmp_path / "art.scjclass") as class_file:
        class_file.add_problems([example / tests], run_python=True)
        class_file.add_download(example / "no-erase.sb3")
    shutil.rmtree(example)
    with ClassFile(tmp_path / "art.scjclass") as class_file:
        mark(class_file, run_python=True)
        stored = class_file.results(class_file.pupils()[0].key, "polygon")
    assert [(r.details, r.log, r.recorded_input, r.picture) for r in stored] == [
        (r.details, r.log, r.recorded_input, r.picture) for r in alone
    ]


@pytest.mark.parametrize("inside_a_folder", [False, True])
def test_zipped_tests(school, inside_a_folder):
    (holder := school.root / "holder").mkdir()
    with zipfile.ZipFile(holder / "double.zip", "w") as archive:
        for file in school.tests.iterdir():
            archive.write(file, f"tests/{file.name}")
    school.tests = holder if inside_a_folder else holder / "double.zip"
    school.fill(ClassFile(school.db)).close()
    shutil.rmtree(holder)
    with ClassFile(school.db) as class_file:
        mark(class_file)
        assert verdicts(class_file) == {"pupil-01": "AC AC AC", "pupil-02": "AC WA WA"}
