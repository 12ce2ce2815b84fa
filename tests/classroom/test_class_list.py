import openpyxl
import pytest

from scratch_judge_gui.classroom.intake import read_class_list
from scratch_judge_gui.messages import JudgeError

NAMES = ["Pupil One", "Zoë Müller"]


@pytest.fixture
def read(tmp_path):
    def run(content):
        path = tmp_path / "9A.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_class_list(path)

    return run


@pytest.mark.parametrize(
    "text",
    [
        "Name\nPupil One\nZoë Müller",
        "Pupil One\r\n\r\n Zoë\N{NO-BREAK SPACE} Müller \r\n",
        "Class 9A\nPupil One\nZoë Müller\n",
        "Pupils\nName\nPupil One\nZoë Müller\nTotal: 2\n",
        "\ufeffClass 9A, autumn;;\n;;\nNr.;NAME;Mark\n1;Pupil One;1,5\n;;\n2;Zoë Müller;2,5\n",
        "sep=;\nName;Vorname\nOne;Pupil\nMüller;Zoë\n",
        "Surname\tFirst name\tClass\rOne\tPupil\t9A\rMüller\tZoë\t9A\r",
        "Nombre,Apellidos\nPupil,One\nZoë,Müller\n",
        "STT,Họ đệm,Tên\n1,Pupil,One\n2,Zoë,Müller\n",
        "Name,First name\nPupil One,Pupil\nZoë Müller,Zoë\n",
        "Student,ID,Section\nPupil One,1,A\nZoë Müller,2,A\n",
        "1,Pupil,One,one@example.org\n2,Zoë,Müller,two@example.org\n",
    ],
)
def test_lists_as_people_save_them(read, text):
    assert [(pupil.name, pupil.platform_id) for pupil in read(text)] == [(name, "") for name in NAMES]


@pytest.mark.parametrize("text", ['"One, Pupil"\nZoë Müller', "One, Pupil\nZoë Müller", "Name\nOne, Pupil\nZoë Müller"])
def test_surname_first(read, text):
    pupils = read(text)
    assert [pupil.name for pupil in pupils] == ["One, Pupil", "Zoë Müller"]
    assert pupils[0].key == read("Pupil One")[0].key


def test_namesakes_stay_two(read):
    assert len({pupil.key for pupil in read("Name\nPupil One\nPupil One\n")}) == 2


@pytest.mark.parametrize(
    "text",
    [
        "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade)\nParticipant 47,Pupil One,-,,10.00,-\n",
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\nTeilnehmer/in47,Pupil One",
        'Student,ID,Section,Sum (5)\n  Points Possible,,,10\nPupil One,47.0,9A,\n"Student, Test",9,9A,\n',
    ],
)
def test_grade_sheets_are_lists_with_ids(read, text):
    assert [(pupil.name, pupil.platform_id) for pupil in read(text)] == [("Pupil One", "47")]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("9A")
    sheet["B1"] = "Class 9A"
    for row in [[], [None, "Student ID", "First name", "Last name"], [None, 71.0, "Pupil", "One"], []]:
        sheet.append(row)
    sheet.append([None, 72, "Zoë", "Müller"])
    book.save(tmp_path / "9A.xlsx")
    pupils = read_class_list(tmp_path / "9A.xlsx")
    assert [(pupil.name, *pupil.other_names) for pupil in pupils] == [(NAMES[0], "71"), (NAMES[1], "72")]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no pupils"),
        ("Name\n", "no pupils"),
        ("Pupil One,Red House\nZoë Müller,Blue House\n", "which column"),
        ("Vardas,Metai\nPupil One,2011\nZoë Müller,2012\n", "None of the headings"),
        ("Name,Name\nPupil One,Parent One\n", "Keep one column"),
        ('Name\n"Pupil One\nZoë Müller\n', "quote"),
        ("Name\nZoë".encode("cp1252"), "CSV UTF-8"),
        (b"PK\3\4 cut short", "workbook"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
        pytest.param("Pupil One\n" * 20_001, "more than 20,000 rows", id="long"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(read, content, words):
    with pytest.raises(JudgeError, match=rf"9A\.csv.*{words}"):
        read(content)
