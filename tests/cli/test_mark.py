import csv
import json
import shutil
import tempfile

import pytest

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.cli.main import main
from tests.classroom.school import ADDS, SQUARES, School, key


@pytest.fixture
def school(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    school = School(tmp_path, numbers=(2, 3))
    school.hand_in("pupil-01")
    school.hand_in("pupil-02", SQUARES)
    return school


@pytest.fixture
def scj(capsys):
    def run(words):
        status = main(["mark", *words.split()])
        out, err = capsys.readouterr()
        return status, out and json.loads(out), err

    return run


def test_an_item_for_each_pupil_and_nothing_left_on_disk(school, scj, monkeypatch):
    (school.download / "pupil-03.sb3").write_text("no project")
    (school.root / "list.csv").write_text("Name\npupil-01\npupil-02\npupil-03\npupil-04\n")
    (temporary := school.root / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    before = set(school.root.rglob("*"))
    status, items, _ = scj("hand-ins -d double --class-list list.csv")
    assert [(i["student"], i["problem"], i["file"], i["score"], len(i["results"]), "note" in i) for i in items] == [
        ("pupil-01", "double", "pupil-01.sb3", 100, 2, False),
        ("pupil-02", "double", "pupil-02.sb3", 50, 2, False),
        ("pupil-03", "double", "pupil-03.sb3", 0, 0, True),
        ("pupil-04", "double", None, 0, 0, True),
    ]
    assert (status, items[1]["results"][1]["answer"]) == (0, ["9"])
    assert set(school.root.rglob("*")) == before


def test_the_judges_flags(school, scj):
    status, items, _ = scj("-o 1 -t 500 hand-ins -d double -l 1 --exit-status -f")
    assert (status, [item["score"] for item in items]) == (0, [100, 100])
    assert scj("hand-ins -d double --exit-status")[0] == 1
    assert scj("hand-ins -d double -m 0.001")[1][0]["results"][0]["status"] == "MLE"


def test_two_folders_named_tests(school, scj):
    for name in ("twice", "square"):
        shutil.copytree(school.tests, school.root / name / "tests")
    (school.root / "square/tests/2.out").write_text("9")
    for name, blocks in (("pupil-01/twice", ADDS), ("pupil-01/square", SQUARES), ("pupil-02/square", ADDS)):
        school.hand_in(name, blocks, school.root / "both")
    items = scj("both -d twice/tests -d square/tests")[1]
    assert [(item["problem"], item["score"]) for item in items] == [
        ("twice", 100),
        ("square", 100),
        ("twice", 0),
        ("square", 50),
    ]


def test_a_class_file_is_reused_and_hands_back_with_the_download_gone(school, scj):
    first = scj("hand-ins -d double --db class.db")[1]
    assert scj("hand-ins -d double --db class.db -b") == (0, first, "")
    with ClassFile(school.root / "class.db") as class_file:
        class_file.set_override(key(class_file, "pupil-02"), "double", 70)
    school.hand_in("pupil-02", ADDS)
    _, items, warnings = scj("hand-ins --db class.db")
    assert (items[1]["score"], items[1]["overridden"], items[1]["stale"]) == (70, True, True)
    assert "pupil-02 for double has changed" in warnings
    shutil.rmtree(school.download)
    shutil.rmtree(school.tests)
    assert scj("--db class.db --export marks.csv --feedback pages")[1] == items
    assert "70" in list(csv.reader((school.root / "marks.csv").read_text("utf-8-sig").splitlines()))[2]
    assert sorted(page.name for page in (school.root / "pages").iterdir()) == ["pupil-01.html", "pupil-02.html"]


def test_only_code_that_is_named_runs(school, scj):
    school.write("problem.toml", '[check]\nchecker = "check.py"')
    school.write("check.py", "def check(given, expected, got): return True")
    assert scj("hand-ins -d double --db class.db")[1][1]["score"] == 100
    school.hand_in("pupil-03", ADDS)
    _, items, warnings = scj("hand-ins --db class.db")
    assert (items[2]["results"], items[2]["note"], "not allowed to run" in warnings) == ([], "Not marked yet.", True)


def test_the_marks_are_printed_even_if_they_cannot_be_exported(school, scj):
    (school.root / "marks.csv").mkdir()
    status, items, message = scj("hand-ins -d double --export marks.csv")
    assert (status, [item["score"] for item in items]) == (2, [100, 50])
    assert "marks.csv cannot be saved" in message


@pytest.mark.parametrize("place", ["new/folder", "hand-ins", "hand-ins/marked", "double"])
def test_what_is_handed_back_changes_no_later_marking(school, scj, place):
    school.write("problem.toml", '[check]\nchecker = "check.py"')
    school.write("check.py", "def check(input, expected, got): return expected.split() == got.split()")
    command = f"hand-ins -d double --db {place}/class.marks --export {place}/out/a.csv --feedback {place}/out/pages"
    first = scj(command)
    assert (first[0], len(first[1]), first[2]) == (0, 2, "")
    assert scj(command) == first


def test_a_checker_keeps_the_table_that_it_reads(school, scj):
    school.write("problem.toml", '[check]\nchecker = "check.py"')
    school.write("right.csv", "4,9")
    school.write(
        "check.py",
        "from pathlib import Path\n"
        "def check(input, expected, got): return got.strip() in Path(__file__).with_name('right.csv').read_text()",
    )
    assert [item["score"] for item in scj("hand-ins -d double --db a.db")[1]] == [50, 100]


def test_a_renamed_file_is_pointed_out(school, scj):
    scj("hand-ins -d double --db a.db")
    (school.download / "pupil-02.sb3").rename(school.download / "pupil-03.sb3")
    _, items, warning = scj("hand-ins -d double --db a.db")
    assert (len(items), 'still counted: "pupil-02.sb3"' in warning) == (3, True)


def test_namesakes_can_be_told_apart(school, scj):
    for name in ("Pupil One_7", "Pupil One_8", "Pupil Two_9"):
        school.hand_in(f"{name}_assignsubmission_file/a", folder=school.root / "moodle")
    assert [item.get("studentId") for item in scj("moodle -d double --feedback pages")[1]] == ["7", "8", None]
    pages = sorted(page.stem for page in (school.root / "pages").iterdir())
    assert pages == ["Pupil One (7)", "Pupil One (8)", "Pupil Two"]


def test_two_moodle_assignments_share_their_pupils(school, scj):
    shutil.copytree(school.tests, school.root / "twice")
    for folder, number in (("first", 7), ("second", 31), ("late", 8)):
        school.hand_in(f"Pupil One_{number}_assignsubmission_file/a", folder=school.root / folder)
    for words in ("first -d double", "second -d twice") * 2:
        assert [item["score"] for item in scj(f"{words} --db a.db")[1]] == [100]
    assert [item["score"] for item in scj("late -d double --db a.db")[1]] == [100, 100]


def test_a_moodle_number_that_is_used_again_moves_no_marks(school, scj):
    shutil.copytree(school.tests, school.root / "twice")
    for folder, one, two in (("first", 1, 2), ("second", 2, 1)):
        school.hand_in(f"One_{one}_assignsubmission_file/a", folder=school.root / folder)
        school.hand_in(f"Two_{two}_assignsubmission_file/a", SQUARES, school.root / folder)
    for words in ("first -d double", "second -d twice") * 2:
        scj(f"{words} --db a.db")
    marks = [(item["student"], item["score"]) for item in scj("--db a.db")[1]]
    assert marks == [("One", 100), ("One", 100), ("Two", 50), ("Two", 50)]


def test_canvas_is_filled_in(school, scj):
    (school.root / "canvas.csv").write_text(
        "Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (11),Week 2 (12)\n"
        "    Points Possible,,,,,10.00,10.00\npupil-02,7,,,A,,\n"
    )
    command = "hand-ins -d double --fill-in canvas.csv --export filled.csv"
    status, _, message = scj(command)
    assert (status, "--column" in message) == (2, True)
    assert main(["mark", *command.split(), "--column", "Week 2 (12)"]) == 0
    assert float((school.root / "filled.csv").read_text().splitlines()[2].split(",")[-1]) == 5


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("hand-ins", "with -d"),
        ("-d double", "Name the hand-ins"),
        ("-p hand-ins -d double", "no -p"),
        ("hand-ins -d double more", "Each problem needs a -d"),
        ("missing -d double --db new.db", "missing does not exist"),
        ("hand-ins -d missing --db new.db", "missing does not exist"),
        ("--db new.db", "new.db does not exist"),
        ("--db new.db -t 5", "need the test folders"),
        ("hand-ins -d double -t 0", "time limit"),
        ("hand-ins -d double -l -5", "threads limit"),
        ("hand-ins -d double --export marks.pdf", ".csv or .xlsx"),
        ("hand-ins -d double --fill-in sheet.csv", "needs --export"),
        ("hand-ins -d double --class-list a.csv --export a.csv", "another name"),
        ("hand-ins -d double --db double", "cannot be opened"),
        ("hand-ins -d double --db double/1.in", "not a class file"),
        ("hand-ins -d double --feedback double/1.in", "cannot be made"),
        ("hand-ins -d double --export double/1.in/a.csv", "cannot be made"),
        ("hand-ins -d double --db new.db --feedback new.db", "cannot be made"),
        ("hand-ins -d double --feedback hand-ins", "folder of its own"),
        ("hand-ins -d double --feedback-pdf all.html", "ends in .pdf"),
        ("hand-ins -d double --no-hints", "needs --feedback"),
        ("hand-ins -d double --exprot a.csv", "Did you mean --export?"),
    ],
)
def test_a_mistake_gets_one_message(school, scj, words, message):
    status, out, err = scj(words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert not (school.root / "new.db").exists()


def test_scj_lists_it(capsys):
    with pytest.raises(SystemExit):
        main(["-h"])
    assert "scj mark" in capsys.readouterr().out


def test_marks_of_an_older_edition_are_renewed(school, scj):
    scj("hand-ins -d double --db class.scjclass")
    with ClassFile(school.root / "class.scjclass") as stored:
        stored.database.run("UPDATE results SET engine = 'earlier', status = 'WA'")
    _, items, _ = scj("--db class.scjclass")
    assert [[result["status"] for result in item["results"]] for item in items] == [["AC", "AC"], ["AC", "WA"]]


def test_feedback_goes_into_a_pdf_too_and_may_do_without_hints(school, scj):
    school.hand_in("pupil-01", '(broadcast "lost") (say (* (answer) 2))')
    page = school.root / "pages" / "pupil-01.html"
    assert scj("hand-ins -d double --db class.db --feedback pages --feedback-pdf hand-ins/out/all.pdf")[0] == 0
    assert (school.download / "out" / "all.pdf").read_bytes().startswith(b"%PDF")
    assert "out" not in [item["student"] for item in scj("hand-ins -d double")[1]]
    assert "<h3>Hints" in page.read_text(encoding="utf-8")
    assert scj("--db class.db --feedback pages --no-hints")[0] == 0
    assert "<h3>Hints" not in page.read_text(encoding="utf-8")


def test_an_item_that_is_pending_is_no_failure(school, scj):
    (school.download / "pupil-02.sb3").unlink()
    school.write("rubric.toml", '[[item]]\nname = "Ideas"\nby_eye = ["Few", "Many"]')
    status, (item,), _ = scj("hand-ins -d double --exit-status")
    assert (status, item["pending"]) == (0, True)


@pytest.mark.parametrize(
    ("code", "tag", "heading"), [("es", "es", "Estudiante"), ("vi", "vi", "Học sinh"), ("zh", "zh-CN", "学生")]
)
def test_a_stored_class_is_handed_back_in_another_language(school, scj, code, tag, heading):
    (school.download / "pupil-03.docx").write_text("no project")
    _, in_english, _ = scj("hand-ins -d double --db class.db")
    assert scj(f"--db class.db --language {code} --feedback pages --export marks.csv")[:2] == (0, in_english)
    page = (school.root / "pages" / "pupil-02.html").read_text(encoding="utf-8")
    sheet = (school.root / "marks.csv").read_text(encoding="utf-8-sig")
    assert f'<html lang="{tag}">' in page and "Your project" not in page
    assert sheet.startswith(f"{heading},") and "project" not in sheet
    # The gradebook serves as next week's class list.
    assert len(scj("hand-ins -d double --class-list marks.csv")[1]) == len(in_english)


def test_an_unknown_language_is_refused_before_marking(school, scj):
    status, out, error = scj("hand-ins -d double --language tlh")
    assert (status, out) == (2, "") and "en, es, vi, zh_CN" in error
