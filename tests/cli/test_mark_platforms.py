"""`scj mark` with Moodle's and Canvas's own files."""

import csv
import json
import shutil
import zipfile

import pytest

import scratch_judge_gui
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.cli.main import main
from tests.classroom.school import RIGHT, SQUARES, School, key

FILL = "-d double --fill-in sheet.csv --export out.csv"
CANVAS = "Student,ID,SIS Login ID,Section,Double (77)\nPoints Possible,,,,20\n"
CANVAS += '"Reed, Ada",1,a,9A,{}\n"Müller, Bo",2,b,9A,{}\n'


@pytest.fixture
def school(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return School(tmp_path, numbers=(2, 3))


@pytest.fixture
def scj(school, capsys):
    """The first of the files is right, and the others are half right."""

    def run(words, *files, sheet=""):
        for at, file in enumerate(files):
            school.hand_in(file, SQUARES if at else RIGHT)
        (school.root / "sheet.csv").write_text(sheet, "utf-8")
        main(["mark", "hand-ins", *words.split()])
        out, err = capsys.readouterr()
        return json.loads(out), err

    return run


def moodle(*names):
    return [f"{name}_assignsubmission_file/a" for name in names]


def column(school, at):
    return [row[at] for row in csv.reader((school.root / "out.csv").read_text("utf-8").splitlines())][1:]


@pytest.mark.parametrize("word", ["Participant", "Participante", "Dalībnieks"])
@pytest.mark.parametrize("flags", ["", " --class-list sheet.csv"])
def test_anonymous_hand_ins_are_found_by_number_once_names_are_shown(school, scj, word, flags):
    sheet = "Id,Name,State,Grade,Most,Open,Changed (work),Changed (grade)\n"
    sheet += "P 501,Ada Reed,In,,20,Yes,-,-\nP 502,Bo Lind,In,,20,Yes,-,-\n"
    items, warnings = scj(FILL + flags, *moodle(f"{word}_501", f"{word}_502"), sheet=sheet)
    assert [item["student"] for item in items] == (["Ada Reed", "Bo Lind"] if flags else [f"{word} 501", f"{word} 502"])
    assert (column(school, 3), warnings) == (["20", "10"], "")


def test_columns_are_found_with_no_help_from_their_headings(school, scj):
    sheet = (
        "甲,乙,丙,丁,戊,己,庚,辛,壬,癸,子,丑,寅\n"
        "人1,Ada,In,Owls,Ms T,5.00,20.00,Released,Oui,2026年10月5日 09:41,Text,2026年10月6日 10:00,\n"
        "人2,Bo,In,Owls,Ms T,,20.00,Released,Non,2026年10月5日 09:41,,-,\n"
        "人3,Cy,In,Foxes,Ms T,,20.00,Released,Oui,-,,-,\n"
    )
    _, warnings = scj(FILL, *moodle("Owls_3", "Foxes_8"), sheet=sheet)
    assert column(school, 5) == ["20", "20", "10"]
    assert 'locked: "Bo".' in warnings and 'a comment already: "Ada".' in warnings and "Allow updating" in warnings


def test_an_earlier_assignment_is_filled_in_by_its_own_numbers(school, scj, capsys):
    scj("-d double --db a.db", *moodle("Ada_1", "Bo_2"))
    shutil.rmtree(school.download)
    scj(f"-d {shutil.copytree('double', 'twice')} --db a.db", *moodle("Ada_8", "Bo_9"))
    sheet = (
        "Id,Name,State,Grade,Most,Open,Changed (work),Changed (grade)\nP1,Ada,In,,20,Yes,-,-\nP2,Bo,In,,20,Yes,-,-\n"
    )
    (school.root / "sheet.csv").write_text(sheet)
    assert main(["mark", "--db", "a.db", *FILL.split()]) == 0
    assert (column(school, 3), capsys.readouterr().err) == (["20", "10"], "")


def test_canvas_takes_no_grades_for_an_anonymous_assignment(scj):
    _, message = scj(FILL, "anon_Qw3Rt_91_a", "LATE_anon_Zx8Cv_92_a", sheet=CANVAS.format("N/A", "N/A"))
    assert "cannot import grades for an anonymous assignment" in message


@pytest.mark.parametrize("words", [FILL, "-d double --class-list sheet.csv"])
def test_a_canvas_file_under_another_name_may_be_a_groups(scj, words):
    _, warnings = scj(words, "owls_1_91_a", "mllerbo_2_92_a", sheet=CANVAS.format("", ""))
    assert (warnings.count("may be a group"), '"owls" is not the name of user 1' in warnings) == (1, True)


def test_canvas_leaves_a_pupil_who_does_not_have_the_assignment(school, scj):
    _, warnings = scj(FILL, "reedada_1_91_a", "müllerbo_2_92_a", sheet=CANVAS.format("", "N/A"))
    assert (column(school, 4)[1:], "N/A" in warnings) == (["20", "N/A"], True)


def test_the_number_of_a_second_upload_to_canvas_names_no_problem(scj):
    words = " ".join(f"-d {shutil.copytree('double', name)}" for name in "12")
    items, _ = scj(words, "ada_1_91_task1", "ada_1_95_task2-1", "bo_2_92_task-1", "bo_2_93_task-2-1")
    assert [item["file"].split("_")[-1] for item in items] == ["task1.sb3", "task2-1.sb3", "task-1.sb3", "task-2-1.sb3"]


@pytest.mark.parametrize(
    ("file", "entry"),
    [
        ("Ada Reed_501_assignsubmission_file/a", "Ada Reed_501_assignsubmission_file_feedback.html"),
        ("reedada_LATE_12_905_link_3", "reedada_12_905_feedback.html"),
    ],
)
def test_feedback_is_zipped_under_the_platforms_numbers(school, scj, file, entry):
    _, warnings = scj("-d double --feedback-zip back.zip", file, "Zed")
    with zipfile.ZipFile(school.root / "back.zip") as archive:
        assert (archive.namelist(), b"Zed" in archive.read(entry), '"Zed"' in warnings) == ([entry], False, True)


def test_a_renamed_pupils_old_page_goes_and_no_other(school, scj):
    scj("-d double --db a.db --feedback pages", "Ada", "Bo")
    shutil.copy("pages/Bo.html", "pages/Another class.html")
    with ClassFile(school.root / "a.db") as class_file:
        class_file.rename_pupil(key(class_file, "Ada"), "Ada Reed")
    scj("-d double --db a.db --feedback pages")
    assert sorted(page.stem for page in (school.root / "pages").iterdir()) == ["Ada Reed", "Another class", "Bo"]


def test_the_python_api_gives_what_scj_prints_and_warns_of_a_changed_score(school, scj):
    items, _ = scj("-d double --db a.db", "Ada", "Bo")
    assert scratch_judge_gui.mark("hand-ins", "double", db="a.db") == items
    school.hand_in("Ada", SQUARES)
    with pytest.warns(UserWarning, match="The score of Ada for double went from 100 to 50"):
        scratch_judge_gui.mark(school.download, [school.tests], db="a.db")
