import csv
import errno
import io
import os
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scratch_judge_gui.classroom.exports import ColumnUnclear, assignment_columns, export, fill_in
from scratch_judge_gui.classroom.model import ClassProblem, Gradebook, HandIn, Mark, Pupil
from scratch_judge_gui.judging import Result, Status
from scratch_judge_gui.messages import JudgeError, Message, translated
from scratch_judge_gui.problem import Point
from tests.pseudo import english_in

MOODLE = (
    "\ufeffIdentifier,Full name,Group,Status,Grade,Maximum grade,Grade can be changed,Last modified (submission),"
    "Last modified (grade),Feedback comments\n"
    'Participant 1,Pupil One,Red Team,Submitted,{},20.00,Yes,"Monday, 9:00",-,{}\n'
    "Participant 2,Pupil One,Red Team,Submitted,{},20.00,Yes,-,-,\n"
    "Participant 3,Pupil Three,Blue Team,No submission,7.00,20.00,Yes,-,-,Late\n"
)
CANVAS = (
    "Student,ID,SIS User ID,Section,Sum (51),Max (52),Final Score\r\n"
    ",,,,Manual Posting,,\r\n"
    "    Points Possible,,,,10.00,50.00,(read only)\r\n"
    '"One, Pupil",1,007,9A,{},{},80\r\n'
    '"Two, Pupil",2,008,9A,EX,4,\r\n'
)


def mark(name, score, id="", problem="sum", platform="moodle", **more):
    pupil = Pupil(f"{platform}:{id}" if id else name, name, id)
    if score is None:
        return Mark(HandIn(pupil, problem, None, "Nothing was handed in."), **more)
    results = (Result(1, "1", Status.AC, ""), Result(2, "big", Status.WA, ""))
    return Mark(HandIn(pupil, problem, "a.sb3"), score, results, **more)


def book(*marks):
    names = dict.fromkeys(each.hand_in.problem for each in marks)
    return Gradebook("9A", tuple(ClassProblem(name, (Point(1, "1"), Point(2, "big"))) for name in names), marks)


def csv_rows(path, separator=","):
    return list(csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.fixture
def filled(tmp_path):
    def run(template, *marks, **options):
        (tmp_path / "theirs.csv").write_bytes(template.encode())
        warnings = fill_in(book(*marks), tmp_path / "theirs.csv", tmp_path / "out.csv", **options)
        return (tmp_path / "out.csv").read_bytes().decode(), " ".join(warnings)

    return run


def test_csv(tmp_path):
    gradebook = book(
        mark("张伟", 100 / 3, comment='Say "hi",\nplease'), mark("Two", 50, override=0), mark("Three", None)
    )
    export(gradebook, path := tmp_path / "marks.CSV")
    assert path.read_bytes().startswith(b"\xef\xbb\xbfPupil,Score,Point 1,big,Comment,Note,File\r\n")
    assert csv_rows(path)[1:] == [
        ["张伟", "33.33", "AC", "WA", 'Say "hi",\nplease', "", "a.sb3"],
        ["Two", "0", "AC", "WA", "", "Score overridden by the teacher (the tests gave 50).", "a.sb3"],
        ["Three", "", "", "", "", "Nothing was handed in.", ""],
    ]
    export(gradebook, path, decimal_mark=",")
    assert csv_rows(path, ";")[1][:2] == ["张伟", "33,33"]


def test_a_workbook_of_several_problems(tmp_path):
    marks = mark("One", 50, "7", override=90), mark("One", None, "7", "a/b"), mark("One", 30, "7", "Overview")
    export(book(*marks), tmp_path / "marks.xlsx")
    overview, first, *_ = sheets = openpyxl.load_workbook(tmp_path / "marks.xlsx").worksheets
    assert [sheet.title for sheet in sheets] == ["Overview", "sum", "a b", "Overview 2"]
    assert [cell.value for cell in overview[2][:6]] == ["One", "7", 40, 90, None, 30]
    assert [cell.value for cell in first[2][:5]] == ["One", "7", 90, "AC", "WA"]
    assert (overview["D2"].font.italic, overview["F2"].font.italic, first.freeze_panes) == (True, False, "B2")


@settings(max_examples=30)
@given(st.sampled_from(["=", "+", "-", "@", "\t", "\r", " =", "a;=", "#N/A", "\0", "\ud800"]), st.text(max_size=8))
def test_text_stays_text(tmp_path_factory, start, rest):
    folder, text = tmp_path_factory.getbasetemp(), start + "1+1" + rest
    gradebook = book(mark(text, 50, problem=text, comment=text), mark(text, 50))
    export(gradebook, folder / "text.csv")
    export(gradebook, folder / "text.xlsx")
    for separator in ",;":
        assert not any(
            cell.startswith(("=1", "+1", "-1", "@1", "\t", "\r"))
            for cell in csv_rows(folder / "text.csv", separator)[1]
        )
    sheets = openpyxl.load_workbook(folder / "text.xlsx").worksheets
    assert {cell.data_type for sheet in sheets for row in sheet for cell in row if cell.value} == {"s", "n"}
    assert "1+1" in sheets[0]["A2"].value


@pytest.mark.parametrize(
    ("owner", "step", "code", "words"),
    [(Path, "replace", errno.EACCES, "open in Excel"), (os, "fsync", errno.ENOSPC, "disk is full")],
)
def test_a_failed_save_says_why_and_keeps_the_old_file(tmp_path, monkeypatch, owner, step, code, words):
    def fail(*_):
        raise OSError(code, os.strerror(code))

    (path := tmp_path / "marks.xlsx").write_text("old")
    monkeypatch.setattr(owner, step, fail)
    with pytest.raises(JudgeError, match=words):
        export(book(mark("One", 50)), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_moodle_changes_only_grades_and_comments(filled):
    one = mark("Pupil One", 50, "1", comment="=<b>\nGood")
    marks = one, mark("Pupil One", 0, "2"), mark("Pupil Three", None, "3"), mark("Stranger", 10)
    text, warnings = filled(MOODLE.format("", "Earlier", "3.00"), *marks)
    assert text == MOODLE.format("10", "Earlier<br>&#61;&lt;b&gt;<br>Good", "0")
    assert all(words in warnings for words in ['in: "Stranger"', 'were: "Pupil Three"', 'replaced: "Pupil One"'])
    assert filled(text, *marks)[0] == text


def test_moodle_namesakes_without_ids_are_not_guessed(filled):
    text, warnings = filled(MOODLE.format("", "", ""), mark("Pupil One", 50), mark("three pupil", 35))
    assert text == MOODLE.format("", "", "")
    assert 'not filled in: "Pupil One".' in warnings


def test_a_moodle_group_counts_for_its_members_and_not_for_the_pupil_with_its_number(filled):
    assert filled(MOODLE.format("", "", ""), mark("Red Team", 50, "3"))[0] == MOODLE.format("10", "", "10")


@pytest.mark.parametrize(
    "template",
    [
        "ID;Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung);Feedback\n"
        "Teilnehmer/in1;One;-;{};15,00;-;{}\n",
        "Tunnus;Tila;Arvosana;Enintään;Muokattu (palautus);Muokattu (arviointi);Palaute\n"
        "Osallistuja 1;-;{};15,00;-;-;{}\n",
    ],
)
def test_moodle_in_other_languages(filled, template):
    assert filled(template.format("", ""), mark("One", 50, "1", comment="Ok")) == (template.format("7,5", "Ok"), "")


def test_canvas_columns_by_title_or_by_choice(filled, tmp_path):
    empty = CANVAS.format("", "")
    one, two = (mark(name, 75, id, platform="canvas") for name, id in [("onepupil", "1"), ("twopupil", "2")])
    text, warnings = filled(empty, one, two)
    assert (text, warnings) == (CANVAS.format("7.5", ""), 'Excused in Canvas, and left so: "Two, Pupil".')
    assert filled(empty, mark("Pupil One", 75), mark("Pupil One", 10, problem="max"))[0] == CANVAS.format("7.5", "5")
    marks = mark("Pupil One", 100, problem="a"), mark("Pupil One", None, problem="b")
    with pytest.raises(ColumnUnclear) as unclear:
        filled(empty, *marks)
    assert unclear.value.columns == assignment_columns(tmp_path / "theirs.csv") == ["Sum (51)", "Max (52)"]
    assert filled(empty, *marks, column="Max (52)")[0] == CANVAS.format("", "25")
    assert filled(empty, *marks, column="max", problem="a")[0] == CANVAS.format("", "50")


def test_canvas_with_its_columns_moved(filled):
    template = "Sum (51),Section,ID,Student\n10,,,Points Possible\n{},9A,1,Pupil One\n"
    assert filled(template.format(""), mark("Pupil One", 50)) == (template.format(5), "")


def test_unfinished_marking_gives_no_grade(filled):
    waiting = Mark(HandIn(Pupil("Pupil One", "Pupil One"), "b", "b.sb3"))
    text, warnings = filled(CANVAS.format("9", ""), mark("Pupil One", 100, problem="a"), waiting, column="Sum")
    assert text == CANVAS.format("9", "")
    assert "not finished" in warnings


@pytest.mark.parametrize(
    ("template", "name", "words"),
    [
        ("Name,Score\nPupil Three,\n", "Pupil Three", "not the CSV file"),
        (MOODLE.format("", "", ""), "Stranger", "None of the pupils"),
        (MOODLE.format("", "", "").replace("20.00", '"1\n2\n3"'), "Pupil Three", "graded in points"),
    ],
)
def test_a_sheet_that_cannot_be_filled_is_refused(filled, tmp_path, template, name, words):
    with pytest.raises(JudgeError, match=words):
        filled(template, mark(name, 50))
    assert not (tmp_path / "out.csv").exists()


def test_exports_are_in_the_language_but_for_peoples_own_words(tmp_path, pseudo_language):
    note = Message("test.note", "Nothing came.").advising("Ask for it.")
    missing = Mark(HandIn(Pupil("moodle:2", "Bo", "2"), "sum", None, note))
    gradebook = book(mark("Pupil One", 50, "1", override=70, stale=True), missing)
    export(gradebook, tmp_path / "marks.csv")
    export(gradebook, tmp_path / "marks.xlsx")
    (sheet,) = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    (tmp_path / "theirs.csv").write_bytes(MOODLE.format("", "", "").encode())
    warnings = fill_in(gradebook, tmp_path / "theirs.csv", tmp_path / "filled.csv")
    shown = [*csv_rows(tmp_path / "marks.csv"), *sheet.values, [sheet.oddFooter.left.text], map(translated, warnings)]
    text = " ".join(str(cell or "") for row in shown for cell in row)
    assert warnings and translated(note) in text
    assert english_in(text, "Bo", "Pupil One", "Pupil Three", "big", "a.sb3", "AC", "WA") == []


def test_a_save_tries_again_while_a_scanner_holds_the_file(tmp_path, monkeypatch):
    rename, refusals = Path.replace, [PermissionError(errno.EACCES, "In use")] * 2

    def held(*paths):
        if refusals:
            raise refusals.pop()
        return rename(*paths)

    monkeypatch.setattr(Path, "replace", held)
    export(book(mark("One", 50)), tmp_path / "marks.csv")
    assert [file.name for file in tmp_path.iterdir()] == ["marks.csv"]


def test_a_pending_grade_is_left_out_and_an_excuse_is_passed_on(filled):
    text, warnings = filled(MOODLE.format("", "", ""), mark("Pupil One", 50, "1", pending=(2,)))
    assert (text, "pending" in warnings) == (MOODLE.format("", "", ""), True)
    assert filled(CANVAS.format("", ""), mark("Pupil One", 50, excused=True))[0] == CANVAS.format("EX", "")
