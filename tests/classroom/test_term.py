"""How a term's marks add up, and what else the teacher keeps in a class."""

import csv
import os
import shutil
from datetime import datetime, timedelta

import openpyxl
import pytest

from benchmarks.term import kill_often
from scratch_judge_gui import JudgeError
from scratch_judge_gui.classroom.class_file import ClassFile, ClassFileError
from scratch_judge_gui.classroom.exports import export
from scratch_judge_gui.classroom.exports.scores import standings
from scratch_judge_gui.classroom.intake import read_class_list
from scratch_judge_gui.classroom.intake.inputs import tell_apart
from scratch_judge_gui.classroom.model import Terms
from tests.classroom.school import ADDS, School, key, mark, mark_of


@pytest.fixture
def class_file(marked_school):
    with ClassFile(marked_school.db) as opened:
        yield opened


def averages(class_file):
    return [row.average and round(row.average, 1) for row in standings(class_file.gradebook())]


def exported(class_file, folder, **more):
    warnings = export(class_file.gradebook(**more), folder / "marks.csv")
    return list(csv.DictReader((folder / "marks.csv").read_text("utf-8-sig").splitlines())), warnings


def test_weights_excuses_and_an_assignment_that_nobody_has_handed_in(class_file, marked_school):
    class_file.add_problems([marked_school.tests], names=["again"])
    assert averages(class_file) == [100, 33.3]
    class_file.give_file("pupil-01.sb3", key(class_file, "pupil-02"), "again", shared=True)
    assert averages(class_file) == [50, 66.7]
    class_file.set_terms("again", Terms(weight=3))
    assert averages(class_file) == [25, 83.3]
    class_file.set_excused(key(class_file, "pupil-01"), "again", True)
    assert averages(class_file) == [100, 83.3]
    assert exported(class_file, marked_school.root)[0][0]["Note"] == "again: Excused."


def test_late_work_loses_its_penalty_unless_the_teacher_says_otherwise(class_file, marked_school):
    pupil, day = key(class_file, "pupil-01"), timedelta(days=1)
    class_file.set_terms("double", Terms(datetime.now() + day, penalty=10))
    assert (class_file.mark(pupil, "double").late, class_file.changes()) == (False, [])
    class_file.set_terms("double", Terms(datetime.now() - day, penalty=10))
    assert [round(change.after) for change in class_file.changes()] == [90, 30]
    row = exported(class_file, marked_school.root)[0][0]
    assert (row["Score"], row["Earned"], row["Note"]) == ("90", "2.7 of 3", "Late, so 10% of the score is taken off.")
    class_file.set_late(pupil, "double", False)
    assert class_file.mark(pupil, "double").score == 100
    class_file.undo()
    class_file.set_override(pupil, "double", 95)
    assert class_file.mark(pupil, "double").score == 95


@pytest.mark.parametrize("terms", [Terms(penalty=101), Terms(weight=-1), Terms(weight=float("nan"))])
def test_terms_must_make_sense(class_file, terms):
    with pytest.raises(JudgeError, match="must be"):
        class_file.set_terms("double", terms)


def test_a_mended_test_lists_what_changed_once_and_can_be_undone(class_file, marked_school):
    before = class_file.marks()
    marked_school.point(2, 3, 9)
    class_file.add_problems([marked_school.tests])
    assert class_file.changes() == []
    mark(class_file)
    assert [(round(each.before), round(each.after)) for each in class_file.changes()] == [(100, 67), (33, 67)]
    class_file.accept_changes()
    assert class_file.changes() == []
    class_file.undo()
    assert (class_file.marks(), class_file.problems()[0].points[1].read_expected()) == (before, ["6"])


def test_a_contest_has_totals_ranks_subtasks_and_the_lists_columns_in_the_given_order(school):
    school.write("problem.toml", "[[subtask]]\npoints = [1]\nscore = 10\n[[subtask]]\npoints = [2, 3]\nscore = 30")
    school.hand_in("pupil-03", ADDS)
    (names := school.root / "list.csv").write_text("Candidate,Name\n" + "".join(f"0{n}7,pupil-0{n}\n" for n in "1234"))
    with school.marked() as class_file:
        class_file.add_download(school.download, read_class_list(names))
        rows, _ = exported(class_file, school.root, order=[key(class_file, f"pupil-0{n}") for n in "31"])
    assert [
        [row[each] for each in ("Candidate", "Subtask 1", "Subtask 2", "Earned", "Total", "Rank")] for row in rows
    ] == [
        ["037", "10", "30", "40 of 40", "100", "1"],
        ["017", "10", "30", "40 of 40", "100", "1"],
        ["027", "10", "0", "10 of 40", "25", "3"],
        ["047", "", "", "", "", ""],
    ]


def test_an_export_warns_until_a_cells_mark_settles_a_review(class_file, tmp_path):
    class_file.database.run("UPDATE results SET review = 'Look.' WHERE status = 'WA' AND point = 2")
    assert [result.id for result in mark_of(class_file, "pupil-02").reviews] == [2]
    rows, (warning,) = exported(class_file, tmp_path)
    assert (rows[1]["Note"], '"pupil-02"' in warning) == ("1 point needs your eye.", True)
    class_file.set_cell(key(class_file, "pupil-02"), "double", 2, 1)
    rows, warnings = exported(class_file, tmp_path)
    assert (rows[1]["Point 2"], rows[1]["Earned"], warnings) == ("AC", "2 of 3", [])


def test_groups_pairs_names_and_places_are_kept_and_undone(class_file, marked_school):
    one, two = (pupil.key for pupil in class_file.pupils())

    def state(opened):
        files = [each.hand_in.file for each in opened.marks()]
        return opened.title, opened.groups("double"), opened.dismissed_pairs("double"), files

    before = state(class_file)
    class_file.rename(" 7b ")
    class_file.set_group("double", [one, two])
    class_file.dismiss_pair("double", two, one)
    class_file.give_files({"pupil-01.sb3": (two, "double"), "pupil-02.sb3": (one, "double")})
    with ClassFile(marked_school.db) as later:
        assert state(later) == ("7b", [{one, two}], {frozenset((one, two))}, ["pupil-02.sb3", "pupil-01.sb3"])
        later.set_group("double", [one])
        later.dismiss_pair("double", one, two, False)
        assert state(later)[1:3] == ([], set())
        later.remove_pupil(one)
        later.remove_problem("double")
        for _ in range(8):
            later.undo()
        assert state(later) == before


def test_earlier_comments_are_offered_once_each(class_file):
    other, pupils = class_file.add_empty_problem("Double"), class_file.pupils()
    for pupil in pupils:
        class_file.set_comment(pupil.key, other, "Well done")
    class_file.set_comment(pupils[0].key, "double", "Twice")
    assert (other, class_file.earlier_comments()) == ("Double 2", ["Well done", "Twice"])
    assert class_file.earlier_comments("double") == ["Twice", "Well done"]


def test_an_assignment_is_used_again_in_another_class(class_file, marked_school):
    class_file.set_secret("double", 2, True)
    class_file.set_terms("double", Terms(datetime.now(), 5, 2))
    shutil.rmtree(marked_school.tests)
    with ClassFile(None) as other:
        other.copy_problem(class_file, "double")
        assert [(each.secret, each.terms) for each in other.problems()] == [({2}, Terms(None, 5, 2))]
        other.add_download(marked_school.download)
        mark(other)
        assert averages(other) == [100, 33.3]


@pytest.mark.skipif(os.name == "nt", reason="Windows deletes no file that is open")
def test_a_class_whose_file_is_deleted_can_be_saved_as_a_copy(class_file, marked_school, tmp_path):
    before = class_file.marks()
    marked_school.db.unlink()
    with pytest.raises(ClassFileError, match="moved or deleted"):
        class_file.set_override(key(class_file, "pupil-01"), "double", 1)
    class_file.save_copy(tmp_path / "copy.scjclass")
    with ClassFile(tmp_path / "copy.scjclass") as copy:
        assert copy.marks() == before


def test_a_sheets_name_fits_in_utf_16(class_file, marked_school, tmp_path):
    class_file.add_problems([marked_school.tests] * 2, names=["a" + "🐱" * 20, "a" + "🐱" * 21])
    export(class_file.gradebook(), tmp_path / "marks.xlsx")
    assert openpyxl.load_workbook(tmp_path / "marks.xlsx").sheetnames[2:] == ["a" + "🐱" * 15, "a" + "🐱" * 13 + " 2"]


@pytest.mark.parametrize(
    "notes", [["Please keep this list up to date."], ["Notes", "Ask the office", "Room 12"], ["Hello"]]
)
@pytest.mark.parametrize("heading", [["Name"], []])
def test_a_list_whose_open_sheet_has_only_notes_is_read_from_the_sheet_with_the_names(tmp_path, notes, heading):
    book, names = openpyxl.Workbook(), ["Ann Berg", "Bo Lind", "Maria de la Cruz"]
    for sheet, texts in ((book.active, notes), (book.create_sheet(), heading + names)):
        for text in texts:
            sheet.append([text])
    book.save(tmp_path / "list.xlsx")
    assert [pupil.name for pupil in read_class_list(tmp_path / "list.xlsx")] == names


def test_a_few_kills_during_migration_intake_and_marking_lose_nothing(tmp_path):
    assert kill_often(tmp_path, 3).total() == 3


def test_marks_by_eye_are_pending_until_given_and_outlast_a_reordered_rubric(school):
    items = [f'[[item]]\nname = "{name}"\nby_eye = ["No", "Half", "Yes"]\nworth = 2\n' for name in ("Art", "Story")]
    shutil.rmtree(school.tests)
    school.tests.mkdir()
    school.write("rubric.toml", "".join(items))
    with school.marked() as class_file:
        pupil = key(class_file, "pupil-01")
        class_file.set_cell(pupil, "double", 2, 0.5)
        given = [(each.status, each.credit) for each in class_file.results(pupil, "double")]
        assert (given, class_file.mark(pupil, "double").pending) == ([("PENDING", 0), ("WA", 0.5)], (1,))
        rows, (warning,) = exported(class_file, school.root)
        assert [(row["Score"], row["Art"], row["Story"]) for row in rows] == [
            ("25", "PENDING", "50%"),
            ("", "PENDING", "PENDING"),
        ]
        assert warning.code == "scores.pending"
        class_file.set_cell(pupil, "double", 1, 0)
        assert exported(class_file, school.root)[0][0]["Art"] == "0%"
        class_file.set_cell(pupil, "double", 1, 1)
        class_file.set_secret("double", 1, True)
    school.write("rubric.toml", "".join(reversed(items)))
    school.hand_in("pupil-01", ADDS)
    with school.marked() as class_file:
        kept = class_file.mark(pupil, "double")
        assert [(each.name, each.status) for each in kept.results] == [("Story", "WA"), ("Art", "AC")]
        assert (kept.earned, kept.worth, kept.is_pending, kept.stale) == (3, 4, False, True)
        assert class_file.problems()[0].secret == {2}
    for name, earned in (("Drawing", 1), ("Art", 3)):
        school.write("rubric.toml", "".join(items).replace("Art", name))
        with school.marked() as class_file:
            assert class_file.mark(pupil, "double").earned == earned


def test_a_folder_with_a_rubric_and_its_starter_is_a_problem(tmp_path):
    for name in ("task/starter", "work/a", "work/b", "work/c", "work/d"):
        School(tmp_path / "made" / name).hand_in(name, folder=tmp_path / "week")
    (tmp_path / "week/task/rubric.toml").write_text('[[item]]\nname = "Loop"\nhas = "loops"\n', encoding="utf-8")
    inputs = tell_apart([tmp_path / "week"])
    assert (inputs.hand_ins, inputs.problems) == (((tmp_path / "week/work",),), (tmp_path / "week/task",))
