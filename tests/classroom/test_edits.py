"""The teacher's word, and later downloads."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scratch_judge_gui import JudgeError
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.classroom.names import name_problems
from tests.classroom.school import ADDS, SQUARES, key, mark, mark_of, verdicts


def files(class_file):
    return {each.pupil.name: (each.file, *each.others) for each in class_file.matching().hand_ins}


def test_override_and_comment_are_kept_and_flagged_when_the_hand_in_changes(marked_school):
    school = marked_school
    with ClassFile(school.db) as class_file:
        pupil = key(class_file, "pupil-02")
        class_file.set_override(pupil, "double", 50)
        class_file.set_comment(pupil, "double", "'); DROP TABLE pupils; --")
    with school.marked() as class_file:
        assert not class_file.mark(pupil, "double").stale
    school.hand_in("pupil-02", ADDS)
    with school.marked() as class_file:
        kept = class_file.mark(pupil, "double")
        assert (kept.judged, kept.score, kept.comment, kept.stale) == (100, 50, "'); DROP TABLE pupils; --", True)
        class_file.set_comment(pupil, "double", "Better")
        assert class_file.mark(pupil, "double").stale
        class_file.confirm(pupil, "double")
        assert not class_file.mark(pupil, "double").stale


@pytest.mark.parametrize("score", [-1, 100.5, float("nan")])
def test_an_override_must_be_a_score(school, score):
    with school.fill(ClassFile(None)) as class_file, pytest.raises(JudgeError, match="from 0 to 100"):
        class_file.set_override(key(class_file, "pupil-01"), "double", score)


def test_any_edits_can_be_undone_and_redone(marked_school):
    pupils, names = st.sampled_from(["pupil-01", "pupil-02"]), st.sampled_from(["pupil-01.sb3", "pupil-02.sb3"])
    problem = st.just("double")
    edits = st.one_of(
        st.tuples(st.just("set_override"), pupils, problem, st.none() | st.floats(0, 100)),
        st.tuples(st.just("set_comment"), pupils, problem, st.text(max_size=5)),
        st.tuples(st.just("confirm"), pupils, problem),
        st.tuples(st.just("set_secret"), problem, st.integers(1, 3), st.booleans()),
        st.tuples(st.just("set_cell"), pupils, problem, st.integers(1, 3), st.none() | st.floats(0, 1)),
        st.tuples(st.just("correct_reading"), pupils, problem, st.dictionaries(st.just("key"), st.integers())),
        st.tuples(st.just("give_file"), names, pupils, problem),
        st.tuples(st.just("set_file_aside"), names),
        st.tuples(st.just("rename_pupil"), pupils, st.sampled_from(["Pupil One", "=1+1"])),
    )
    with ClassFile(marked_school.db) as class_file:
        class_file.database.run("PRAGMA synchronous = OFF")
        keys = {pupil.name: pupil.key for pupil in class_file.pupils()}

        def state():
            return class_file.gradebook(), class_file.matching()

        @given(st.lists(edits, min_size=1, max_size=6))
        def check(steps):
            before = state()
            for method, *arguments in steps:
                getattr(class_file, method)(*(keys.get(str(each), each) for each in arguments))
            after, count = state(), 0
            while class_file.undoable != "download":
                class_file.undo()
                count += 1
            assert state() == before
            for _ in range(count):
                class_file.redo()
            assert state() == after
            for _ in range(count):
                class_file.undo()

        check()


def test_a_new_edit_ends_what_could_be_redone(school):
    with school.fill(ClassFile(None)) as class_file:
        class_file.set_override(key(class_file, "pupil-01"), "double", 10)
        class_file.undo()
        assert (class_file.undoable, class_file.redoable) == ("download", "override")
        class_file.set_secret("double", 1, True)
        assert (class_file.undoable, class_file.redoable) == ("secret", None)


def test_undo_and_redo_outlast_closing_and_reading_the_same_again(marked_school):
    with ClassFile(marked_school.db) as class_file:
        pupil = key(class_file, "pupil-02")
        class_file.set_override(pupil, "double", 10)
        class_file.set_file_aside("pupil-02.sb3")
        class_file.undo()
    with ClassFile(marked_school.db) as class_file:
        class_file.add_problems([marked_school.tests])
        class_file.redo()
        assert class_file.mark(pupil, "double").hand_in.file is None
        class_file.undo()
        class_file.undo()
        assert class_file.mark(pupil, "double").score == pytest.approx(100 / 3)
        class_file.add_download(marked_school.download)
        assert (class_file.undoable, class_file.redoable) == ("download", "override")


def test_a_cells_mark_counts_and_is_flagged_when_the_hand_in_changes(marked_school):
    with ClassFile(marked_school.db) as class_file:
        pupil = key(class_file, "pupil-02")
        class_file.set_cell(pupil, "double", 2, 0.5)
        assert (class_file.mark(pupil, "double").score, class_file.mark(pupil, "double").stale) == (50, False)
        for point, credit, words in ((1, 1.5, "from 0 to 1"), (1, float("nan"), "from 0 to 1"), (4, 1, "no test 4")):
            with pytest.raises(JudgeError, match=words):
                class_file.set_cell(pupil, "double", point, credit)
    marked_school.hand_in("pupil-02")
    with marked_school.marked() as class_file:
        kept = class_file.mark(pupil, "double")
        assert (kept.score, kept.cell_marks, kept.stale) == (pytest.approx(250 / 3), {2: 0.5}, True)
        class_file.confirm(pupil, "double")
        assert not class_file.mark(pupil, "double").stale
        class_file.set_cell(pupil, "double", 2, None)
        assert class_file.mark(pupil, "double").score == 100


@pytest.mark.parametrize(
    ("points", "number"),
    [
        ([(9, 18), (2, 4), (3, 6), (5, 10)], 3),
        ([(5, 10), (2, 4), (3, 7)], 3),
        ([(2, 4), (4, 8), (5, 10)], 2),
        ([(3, 6), (5, 10)], 1),
        ([(2, 4), (5, 10)], None),
    ],
    ids=["one added before it", "moved and mended", "rewritten in place", "one removed before it", "removed"],
)
def test_a_cells_mark_and_a_secret_stay_with_their_test(marked_school, points, number):
    def after_setting(points):
        for file in marked_school.tests.iterdir():
            file.unlink()
        for point, pair in enumerate(points, 1):
            marked_school.point(point, *pair)
        class_file.add_problems([marked_school.tests])
        return class_file.mark(pupil, "double").cell_marks, class_file.problems()[0].secret

    with ClassFile(marked_school.db) as class_file:
        class_file.set_cell(pupil := key(class_file, "pupil-02"), "double", 2, 1)
        class_file.set_secret("double", 2, True)
        assert after_setting(points) == (({number: 1}, {number}) if number else ({}, set()))
        assert after_setting([(2, 4), (3, 6), (5, 10)]) == ({2: 1}, {2})


def test_the_teachers_word_on_secrets_wins_over_the_problems(school):
    school.write("problem.toml", "secret = [1, 2]")
    with school.fill(ClassFile(None)) as class_file:
        class_file.set_secret("double", 2, False)
        class_file.set_secret("double", 3, True)
        school.point(1, 7, 14)
        assert school.fill(class_file).problems()[0].secret == {1, 3}


def test_a_late_download_loses_nobody_and_no_file(school):
    late = school.root / "late"
    school.hand_in("pupil-02", ADDS, late)
    school.hand_in("pupil-03", SQUARES, late)
    with school.marked() as class_file:
        class_file.add_download(late)
        assert mark(class_file).done == 3
        assert verdicts(class_file) == {"pupil-01": "AC AC AC", "pupil-02": "AC AC AC", "pupil-03": "AC WA WA"}
        (earlier,) = mark_of(class_file, "pupil-02").hand_in.others
        class_file.give_file(earlier, key(class_file, "pupil-02"), "double")
        class_file.add_download(late)
        assert verdicts(class_file)["pupil-02"] == "AC WA WA"
        school.hand_in("pupil-02", "(say 0)", late)
        class_file.add_download(late)
        assert class_file.content(files(class_file)["pupil-02"][0]) == (late / "pupil-02.sb3").read_bytes()
        assert len(files(class_file)["pupil-02"]) == 3


def test_corrections_outlast_the_same_download(school):
    school.hand_in("untitled", ADDS)
    with school.fill(ClassFile(None)) as class_file:
        class_file.give_file("untitled.sb3", key(class_file, "pupil-02"), "double")
        class_file.set_file_aside("pupil-01.sb3")
        class_file.rename_pupil(key(class_file, "pupil-02"), "Pupil Two")
        expected = {"pupil-01": (None,), "Pupil Two": ("untitled.sb3", "pupil-02.sb3"), "untitled": (None,)}
        assert files(class_file) == expected
        assert class_file.add_download(school.download).unmatched == ("pupil-01.sb3",)
        assert files(class_file) == expected


def test_a_pupil_can_be_added_share_a_file_and_be_removed(marked_school):
    with ClassFile(marked_school.db) as class_file:
        partner = class_file.add_pupil("pupil-03")
        class_file.give_file("pupil-01.sb3", partner.key, "double", shared=True)
        class_file.set_cell(key(class_file, "pupil-02"), "double", 1, 0)
        class_file.remove_pupil(key(class_file, "pupil-02"))
        assert verdicts(class_file) == {"pupil-01": "AC AC AC", "pupil-03": "AC AC AC"}
        assert class_file.matching().unmatched == ("pupil-02.sb3",)


def test_a_pupil_from_the_class_list_who_hands_in_late_stays_one_pupil(school):
    listed = [Pupil("list:3", "Pupil Three")]
    late = school.root / "late"
    school.hand_in("Pupil Three_77_assignsubmission_file_/double", ADDS, late)
    with ClassFile(None) as class_file:
        class_file.add_problems([school.tests])
        class_file.add_download(school.download, listed)
        class_file.set_comment(key(class_file, "Pupil Three"), "double", "Where is it?")
        for download in (late, school.download):
            class_file.add_download(download, listed)
            assert len(class_file.pupils()) == 3
            third = mark_of(class_file, "Pupil Three")
            assert (bool(third.hand_in.file), third.comment, third.stale) == (True, "Where is it?", True)


def test_a_removed_problem_leaves_its_hand_ins_unmatched(school):
    with school.fill(ClassFile(None)) as class_file:
        class_file.remove_problem("double")
        assert (class_file.marks(), class_file.matching().unmatched) == ([], ("pupil-01.sb3", "pupil-02.sb3"))
        assert class_file.content("pupil-01.sb3") == (school.download / "pupil-01.sb3").read_bytes()


@pytest.mark.parametrize(
    ("folders", "names"),
    [
        (["x/sum", "x/max.zip"], ["sum", "max"]),
        (["sum/tests", "max/Tests"], ["sum", "max"]),
        (["week1/sum/tests", "week2/Sum"], ["week1 sum", "week2 Sum"]),
        (["sum/tests", "sum/python-tests"], ["sum", "sum 2"]),
    ],
)
def test_problems_get_telling_names(folders, names):
    assert name_problems([Path(folder) for folder in folders]) == names
