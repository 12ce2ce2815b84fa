"""Each layout, from the zip to the export, through `scj mark`."""

import csv
import json

import openpyxl
import pytest

from scratch_judge_gui.cli.main import main
from tests.classroom.downloads import WORD, write_zip
from tests.classroom.school import RIGHT, SQUARES, School

# {0} is the pupil, {1} a number and {2} the file's suffix.
LAYOUTS = {
    "flat": "{0}{2}",
    "folders": "9A/{0}/my game{2}",
    "moodle": "{0}_{1}_assignsubmission_file/game{2}",
    "moodle-old": "{0}_{1}_assignsubmission_file_/game{2}",
    "moodle-flat": "{0}_{1}_assignsubmission_file_game{2}",
    "canvas": "{3}_LATE_{1}_9{1}_game{2}",
    "classroom": "Classroom/9A/Double/{0} - Double{2}",
    "teams": "9A - Student Work/Submitted files/{0}/Double/Version 2/game{2}",
    "themis": "Contestants/{0}/DOUBLE{2}",
    "themis-drop": "{1}[{0}][DOUBLE]{2}",
    "lemonlime": "source/{0}/double/double{2}",
    "cena": "src/{0}/double{2}",
}
PUPILS = {"Pupil One": "onepupil", "Zoë Müller": "müllerzoë", "Иван Петров": "петровиван"}


@pytest.fixture
def mark(tmp_path, capsys):
    school = School(tmp_path, numbers=(2, 3))
    right, half = (school.hand_in("any", blocks).read_bytes() for blocks in (RIGHT, SQUARES))

    def run(layout, *flags):
        work = zip(PUPILS.items(), [(".sb3", right), (".sb3", half), (".docx", WORD)], strict=True)
        files = {
            LAYOUTS[layout].format(name, number, suffix, squashed): content
            for number, ((name, squashed), (suffix, content)) in enumerate(work, 11)
        }
        download = write_zip(tmp_path / "9A.zip", files | {"__MACOSX/._game.sb3": b"x"})
        assert main(["mark", str(download), "-d", str(school.tests), *map(str, flags)]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize("layout", LAYOUTS)
def test_from_zip_to_gradebook(mark, tmp_path, layout):
    class_list, gradebook = tmp_path / "list.csv", tmp_path / "marks.csv"
    class_list.write_text("\n".join(["Name", "Absent Pupil", *PUPILS]), encoding="utf-8")
    items = mark(layout, "--class-list", class_list, "--export", gradebook)
    assert [item["score"] for item in items] == [0, 100, 50, 0]
    rows = list(csv.DictReader(gradebook.read_text(encoding="utf-8-sig").splitlines()))
    assert [(row["Pupil"], row["Score"], row["Point 2"]) for row in rows] == [
        ("Absent Pupil", "", ""),
        ("Pupil One", "100", "AC"),
        ("Zoë Müller", "50", "WA"),
        ("Иван Петров", "", ""),
    ]
    assert "Nothing" in rows[0]["Note"]
    assert "Word document" in rows[3]["Note"]


def test_to_a_workbook_without_a_class_list(mark, tmp_path):
    mark("moodle", "--export", tmp_path / "marks.xlsx")
    rows = openpyxl.load_workbook(tmp_path / "marks.xlsx").active.iter_rows(min_row=2, max_col=3, values_only=True)
    assert list(rows) == [("Pupil One", "11", 100), ("Zoë Müller", "12", 50), ("Иван Петров", "13", None)]


@pytest.mark.parametrize(
    ("layout", "template"),
    [
        (
            "moodle",
            "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)\n"
            "Participant 12,Zoë Müller,-,{1},8.00,-\nParticipant 11,Pupil One,-,{0},8.00,-\n",
        ),
        ("canvas", 'Student,ID,Section,Homework (7)\nPoints Possible,,,8\n"One, Pupil",11,9A,{0}\nZoë,12,9A,{1}\n'),
    ],
)
def test_back_into_the_platforms_own_sheet(mark, tmp_path, layout, template):
    (theirs := tmp_path / "theirs.csv").write_text(template.format("", ""), encoding="utf-8")
    mark(layout, "--fill-in", theirs, "--export", tmp_path / "filled.csv")
    assert (tmp_path / "filled.csv").read_text(encoding="utf-8") == template.format(8, 4)
