import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scratch_judge_gui.classroom.intake import match, open_download
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.messages import Reader, translated
from tests.classroom.downloads import PROJECT, WORD, write_zip
from tests.project.old_files import zipped

TEAMS = "9A - Student Work/Submitted files/"
TEAMS_ZH = "9A - 學生功課/已提交的檔案/"
FILE = "_assignsubmission_file"


@pytest.fixture
def matched(tmp_path):
    def run(files, problems=("sum",), pupils=(), **options):
        files = (
            files if isinstance(files, dict) else {file: PROJECT if ".sb" in file.lower() else b"1" for file in files}
        )
        pupils = [Pupil(f"list:{at}", each) if isinstance(each, str) else each for at, each in enumerate(pupils)]
        with open_download(write_zip(tmp_path / "9A.zip", files)) as download:
            return match(download, problems, pupils, **options)

    return run


def taken(matching):
    return {hand_in.file: hand_in.pupil.name for hand_in in matching.hand_ins if hand_in.file}


# The layout, each file that is taken with its pupil, and further files.
LAYOUTS = [
    ("Flat folder", {"Pupil One.sb3": "Pupil One", "张伟.SB3": "张伟", "J.Smith.sb2": "J.Smith"}, ["README.md"]),
    ("Flat folder", {"one_sum.sb3": "one", "two_sum.sb3": "two", "Sum Dara.sb3": "Sum Dara"}, []),
    ("Flat folder", {"one_sum (1).sb3": "one_sum (1)", "Scratch Project.sb3": "Scratch Project"}, []),
    ("Flat folder", {"anna_2026_05_a.sb3": "anna_2026_05_a", "ben_2026_05_b.sb3": "ben_2026_05_b"}, []),
    ("Flat folder", {"pupil-01.sb3": "pupil-01", "pupil-02.sb3": "pupil-02"}, ["tests/1.in", "tests/1.out"]),
    ("Flat folder", {"9A/Anna.sb3": "Anna", "9A/Ben.sb3": "Ben", "9B/Anna.sb3": "Anna", "9B/Eli.sb3": "Eli"}, []),
    ("A folder for each pupil", {"Pupil 1/a.sb3": "Pupil 1", "محمد/b/c.sb3": "محمد", "Sum/sum.sb3": "Sum"}, []),
    ("Flat folder", {"hw-sum-Anna.sb3": "hw Anna", "hw-sum-Ben.sb3": "hw Ben"}, []),
    ("Flat folder", {"9A_sum_01.sb3": "9A 01", "9B_sum_01.sb3": "9B 01"}, []),
    ("Flat folder", {"Anna_sum_9A.sb3": "Anna 9A", "Anna_sum_9B.sb3": "Anna 9B", "Ben_sum_9B.sb3": "Ben"}, []),
    ("Flat folder", {"Anna_sum_new.sb3": "Anna", "Ben_sum_2.sb3": "Ben"}, ["Anna_sum_draft.sb3", "Ben_sum_1.sb3"]),
    ("A folder for each pupil", {"Sum/game.sb3": "Sum", "Anna/game.sb3": "Anna"}, []),
    ("A folder for each pupil", {"Anna/game.sb3": "Anna"}, ["Ben/check.py"]),
    ("Moodle", {f"Red Team_12{FILE}/a.sb3": "Red Team", f"Pupil One_12{FILE}/a.sb3": "Pupil One"}, []),
    ("Themis", {"Contestants/An/ADD.sb3": "An", "Contestants/Ba/ADD.sb3": "Ba"}, ["Contestants/An/ADD_old.sb3"]),
    ("A folder for each pupil", {"Pupil One/sum.sb3": "Pupil One"}, []),
    ("A folder for each pupil", {"One/src/a/x.sb3": "One", "Two/src/a/x.sb3": "Two"}, []),
    ("A folder for each pupil", {"One/Version 2/x.sb3": "One", "Two/Version 1/x.sb3": "Two"}, ["One/Version 1/x.sb3"]),
    ("Moodle", {f"Pupil One_4711{FILE}/a/b.sb3": "Pupil One", f"Иван Петров_12{FILE}_/b.sb3": "Иван Петров"}, []),
    ("Moodle", {f"Pupil One_4711{FILE}_my_1_2_b.sb3": "Pupil One", "Late Comer.sb3": "Late Comer"}, []),
    ("Moodle", {f"Participant_1{FILE}/a.sb3": "Participant 1", f"Participant_2{FILE}/a.sb3": "Participant 2"}, []),
    ("Moodle", {f"Red Team_12{FILE}/a.sb3": "Red Team", f"Default group{FILE}/a.sb3": "Default group"}, []),
    ("Moodle", {"Pupil One_4711_Dateiabgabe/a.sb3": "Pupil One", "张伟_4712_文件提交/a.sb3": "张伟"}, []),
    ("Canvas", {"one_12_99_a-1.sb3": "one", "müllerzoë_LATE_13_7_a.sb3": "müllerzoë"}, ["one_12_98_a.sb3"]),
    ("Canvas", {"anon_Xy3Kp_98_a.sb3": "anon_Xy3Kp", "LATE_anon_12345_99_a.sb3": "anon_12345"}, []),
    ("Google Classroom", {"One - Maze.sb3": "One", "Two - Maze.sb3": "Two"}, []),
    ("Google Classroom", {"Classroom/9A/Sum/sum.sb3": "sum", "Classroom/9A/Sum/sum(1).sb3": "sum(1)"}, []),
    ("Google Classroom", {"Classroom/9A/Sum/One - Sum.sb3": "One"}, ["Classroom/9A/Pong/One - Pong.sb3"]),
    (
        "Teams",
        {f"{TEAMS}One/Maze/Version 10/a.sb3": "One", f"{TEAMS}Two/Maze/b.sb3": "Two"},
        [f"{TEAMS}One/Maze/Version 9/z.sb3", "9A - Student Work/Working files/One/Maze/draft.sb3"],
    ),
    ("Teams", {f"{TEAMS}One/Sum/Version 1/a.sb3": "One"}, [f"{TEAMS}Two/Pong/Version 3/a.sb3"]),
    (
        "Teams",
        {f"{TEAMS_ZH}一/Sum/版本 2/a.sb3": "一"},
        [f"{TEAMS_ZH}一/Sum/版本 1/a.sb3", "9A - 學生功課/草稿/一/Sum/a.sb3"],
    ),
    ("Themis", {"Contestants/Lê An/SUM.sb3": "Lê An"}, ["Contestants/Two/MAX.sb3", "Tasks/SUM/Test01/SUM.INP"]),
    ("Themis drop folder", {"10[two][SUM].sb3": "two"}, ["9[two][SUM].sb3", "11[two][MAX].sb3", "Logs/9[two].log"]),
    ("LemonLime", {"source/One/sum.sb3": "One", "source/Two/sum/sum.sb3": "Two"}, ["a.cdf", "data/sum/sum1.in"]),
    ("Cena", {"src/One/sum.sb3": "One", "src/Two/sum.sb3": "Two"}, [".cena", "src/One/result.xml"]),
]


@pytest.mark.parametrize("wrapper", ["", "Downloads/Homework 3/"])
@pytest.mark.parametrize(("layout", "expected", "further"), LAYOUTS)
def test_layouts(matched, wrapper, layout, expected, further):
    matching = matched([wrapper + file for file in [*expected, *further]])
    assert taken(matching) == {wrapper + file: name for file, name in expected.items()}
    assert matching.layout == layout
    assert len({hand_in.pupil.key for hand_in in matching.hand_ins}) == len(matching.hand_ins)


def test_namesakes_stay_two_and_keep_their_keys(matched):
    first, second = f"Pupil One_7{FILE}/a.sb3", f"Pupil One_5{FILE}/a.sb3"
    (alone,) = matched([first]).hand_ins
    both = matched([first, second], pupils=["Pupil One", "Pupil One"]).hand_ins
    assert [hand_in.pupil.platform_id for hand_in in both] == ["5", "7"]
    assert both[1].pupil == alone.pupil
    assert len(matched([f"9A/{first}", f"9B/{second}"]).hand_ins) == 2
    assert len(matched(["Anna/a.sb3", "anna/a.sb3"]).hand_ins) == 2


def test_a_copy_is_a_second_pupil_unless_the_class_list_says_otherwise(matched):
    files = ["Anna (1).sb3", "Anna.sb3"]
    assert [hand_in.note.startswith("2 files") for hand_in in matched(files).hand_ins] == [True, True]
    assert len(taken(matched(files, pupils=["Anna", "Anna"]))) == 2
    assert taken(matched(files, pupils=["Anna"])) == {"Anna (1).sb3": "Anna"}


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        (("One/z.sb3", 2025), ("One/a.sb3", 2026)),
        (("One/a.sb3", 2026), ("One/a (1).sb3", 2025)),
        (("One/a_v9.sb3", 2026), ("One/a_v10.sb3", 2025)),
        (("One v1.sb3", 2026), ("One v2.sb3", 2025)),
    ],
)
def test_the_latest_version_is_taken_and_the_note_says_so(matched, older, newer):
    files = {zipfile.ZipInfo(name, (year, 1, 1, 0, 0, 0)): PROJECT for name, year in (older, newer)}
    one, _ = matched(files | {"Two/a.sb3": PROJECT}).hand_ins
    assert (one.file, one.others) == (newer[0], (older[0],))
    assert "latest of 2 versions" in one.note


def test_an_empty_later_version_does_not_hide_the_project(matched):
    (hand_in,) = matched({f"{TEAMS}One/Sum/Version 1/a.sb3": PROJECT, f"{TEAMS}One/Sum/Version 2/b.sb3": b""}).hand_ins
    assert hand_in.file.endswith("a.sb3")
    assert '"b.sb3" is empty' in hand_in.note


@pytest.mark.parametrize(
    ("file", "problem"),
    [
        ("SUM (1).sb3", "sum"),
        ("mySum_final.sb3", "sum"),
        ("sum 2.sb3", "sum2"),
        ("sum_v2.sb3", "sum"),
        ("Task 01.sb3", "task1"),
        ("task10.sb3", "task10"),
        ("grosste zahl.sb3", "max"),
        ("我的求和.sb3", "sum"),
        ("max/Scratch Project.sb3", "max"),
        ("summer.sb3", None),
        ("sum and max.sb3", None),
        ("task 3.sb3", None),
    ],
)
def test_files_are_matched_to_problems_by_name_and_never_by_a_guess(matched, file, problem):
    aliases = {"max": ["Größte Zahl"], "sum": ["求和"]}
    matching = matched([f"One/{file}", "Two/sum.sb3"], ["sum", "sum2", "max", "task1", "task10"], aliases=aliases)
    own = [hand_in for hand_in in matching.hand_ins if hand_in.pupil.name == "One"]
    assert [hand_in.problem for hand_in in own if hand_in.file] == ([problem] if problem else [])
    if problem is None:
        assert matching.unmatched == (f"One/{file}",)
        assert all(file in hand_in.note for hand_in in own)


@pytest.mark.parametrize(
    "pattern",
    ["{0}_{1}.sb3", "{1}-{0}.sb3", "{0} - {1}.sb3", "{1}/{0}.sb3", "{1}/{0}/a.sb3", "{0}/{1}.sb3", "{0}.zip"],
)
def test_two_problems_even_for_a_pupil_named_like_one(matched, pattern):
    cells = [(name, problem) for name in ("Anna", "Ben", "Max") for problem in ("sum", "max")]
    content = zipped({"sum.sb3": PROJECT, "max.sb3": PROJECT}) if pattern.endswith(".zip") else PROJECT
    hand_ins = matched({pattern.format(*cell): content for cell in cells}, ["sum", "max"]).hand_ins
    assert [(hand_in.pupil.name, hand_in.problem) for hand_in in hand_ins] == cells
    assert all(hand_in.file.startswith(pattern.format(*cell)) for hand_in, cell in zip(hand_ins, cells, strict=True))


@pytest.mark.parametrize(
    ("stray", "listed", "pupils"),
    [
        ("Anna_game", [], ["Anna"]),
        ("Anna - Game", [], ["Anna"]),
        ("Anna Berg", [], ["Anna", "Anna Berg"]),
        ("Anna_Berg", [], ["Anna", "Anna_Berg"]),
        ("Anna_2", [], ["Anna", "Anna_2"]),
        ("anna_berg", ["Anna", "Anna Berg"], ["Anna", "Anna Berg"]),
    ],
)
def test_a_longer_name_is_another_pupil_and_a_title_is_not(matched, stray, listed, pupils):
    hand_ins = matched(["Anna_sum.sb3", f"{stray}.sb3"], ["sum", "max"], listed).hand_ins
    assert [hand_in.pupil.name for hand_in in hand_ins[::2]] == pupils
    assert f"{stray}.sb3" in hand_ins[-1].note


@pytest.mark.parametrize(
    ("file", "listed", "name", "source"),
    [
        ("ann/game.sb3", [], "ann", "the folder"),
        ("Week 3/ann/My Game 2.sb3", [], "ann", "the folder"),
        ("late/Anna.sb3", [], "Anna", 'the file, not from its folder "late"'),
        ("ann/dragons.sb3", ["Ann"], "Ann", ""),
        ("sum-Anna.sb3", [], "Anna", ""),
    ],
)
def test_a_single_project_names_the_likelier_pupil(matched, file, listed, name, source):
    (hand_in,) = matched([file], pupils=listed).hand_ins
    assert (hand_in.pupil.name, hand_in.file) == (name, file)
    assert f"taken from {source}" in hand_in.note if source else not hand_in.note


def test_a_loose_sheet_or_note_is_named_in_a_warning_or_given_to_its_pupil(matched):
    files = ["Anna.sb3", "Ben.xlsx", "Eli.md", "README.md", "tests/1.in", "tests/statement.md"]
    (warning,) = matched(files).warnings
    assert warning.endswith(': "Ben.xlsx", "Eli.md".')
    _, ben = matched(files, pupils=["Anna", "Ben"]).hand_ins
    assert '"Ben.xlsx" is not a Scratch project' in ben.note
    (warning,) = matched([f"Pupil One_1{FILE}/a.sb3", "Late Comer.docx"]).warnings
    assert "Late Comer.docx" in warning


def test_the_dot_of_an_initial_makes_no_second_pupil(matched):
    files = ["Anna B..sb3", "Anna B. v2.sb3", "Ben C..sb3", "Ben C._sum v2.sb3"]
    assert [hand_in.pupil.name for hand_in in matched(files).hand_ins] == ["Anna B.", "Ben C."]


@pytest.mark.parametrize(
    "files",
    [
        {"max/Max.sb3": "Max", "max/Max Ott.sb3": "Max Ott", "sum/Max Ott.sb3": "Max Ott"},
        {"max/Max.sb3": "Max", "sum/Anna.sb3": "Anna", "odd/Anna.sb3": "Anna"},
        {"max-Max Ott.sb3": "Max Ott", "sum-Max Ott.sb3": "Max Ott"},
        {"sum-Max.sb3": "Max", "odd-Max.sb3": "Max", "sum-Anna.sb3": "Anna"},
        {"Max_sum final.sb3": "Max", "Max_odd.sb3": "Max"},
    ],
)
def test_a_pupil_named_like_a_problem_keeps_name_and_files(matched, files):
    assert taken(matched(list(files), ["sum", "max", "odd"])) == files


def test_a_prefix_of_the_whole_class_is_no_pupil(matched):
    files = {"hw_sum_Anna.sb3": "hw Anna", "hw_sum_Ben.sb3": "hw Ben", "hw_max_Ben.sb3": "hw Ben"}
    assert taken(matched(list(files), ["sum", "max"])) == files
    assert set(taken(matched(list(files), ["sum", "max"], ["Anna", "Ben"])).values()) == {"Anna", "Ben"}


def test_a_pupil_with_only_drafts_in_teams_has_a_row(matched):
    drafts = [f"9A - Student Work/Working files/{name}/Sum/a.sb3" for name in ("One", "Two")]
    matching = matched([f"{TEAMS}One/Sum/Version 1/a.sb3", *drafts])
    assert [(each.pupil.name, each.note) for each in matching.hand_ins] == [
        ("One", ""),
        ("Two", "Nothing was handed in."),
    ]
    assert drafts[1] in matching.warnings[0]


def test_a_wrapping_folder_with_a_number_names_no_problem(matched):
    assert taken(matched(["Week 2/One/game.sb3", "Week 2/Two/task 1.sb3"], ["1", "2"])) == {
        "Week 2/Two/task 1.sb3": "Two"
    }


def test_moodle_downloads_of_two_assignments_are_joined_by_name(matched):
    hand_ins = matched([f"sum/Pupil One_1{FILE}/a.sb3", f"max/Pupil One_9{FILE}/a.sb3"], ["sum", "max"]).hand_ins
    assert [hand_in.file[:3] for hand_in in hand_ins] == ["sum", "max"]


@pytest.mark.parametrize(
    ("file", "content", "words"),
    [
        ("One.docx", WORD, "Word document"),
        ("One/a.pdf", b"%PDF", "PDF"),
        ("One.url", b"[InternetShortcut]", "link"),
        ("One/a.webloc", b"<plist>", "link"),
        ("one_12_link.html", b"<a>", "link"),
        ("One_1_assignsubmission_onlinetext/onlinetext.html", b"https://scratch.mit.edu/projects/1", "link"),
        ("One_1_assignsubmission_onlinetext_onlinetext.html", b"Sorry", "text"),
        ("One.sb3", b"", "empty"),
        ("One.py", b"print(1)", "another language"),
        ("One.zip", zipped({"a.txt": "a"}), "no project"),
        ("One.zip", PROJECT[:40], "damaged"),
    ],
)
def test_something_else_in_place_of_a_project_is_a_row_with_a_reason(matched, file, content, words):
    one, two = matched({file: content, "Two.sb3": PROJECT}).hand_ins
    assert (one.pupil.name.title(), one.file, one.others, two.file) == ("One", None, (file,), "Two.sb3")
    assert words in one.note
    assert "Ask the pupil" in one.note


def test_an_empty_folder_is_a_pupil_who_handed_in_nothing(matched):
    one, _ = matched({"9A/One/": b"", "9A/Two/a.sb3": PROJECT}).hand_ins
    assert (one.pupil.name, one.note) == ("One", "Nothing was handed in.")


@pytest.mark.parametrize(
    ("file", "listed"),
    [
        ("ONE pupil.sb3", "Pupil One"),
        ("Pupil_One.sb3", "One, Pupil"),
        ("vanderbergannamaria_12_98_a.sb3", "Anna-Maria van der Berg"),
        ("obrienseán_12_98_a.sb3", "Seán O'Brien"),
        ("Nguyen Van Duc.sb3", "Nguyễn Văn Đức"),
        ("张伟.sb3", "张 伟"),
        ("pupil1.sb3", "pupil-01"),
        ("Anna.sb3", "Anna Berg"),
        ("Anna Berg my game.sb3", "Anna Berg"),
        ("20231.sb3", Pupil("a", "Anna Berg", other_names=("20231",))),
        ("oldname_12_98_a.sb3", Pupil("canvas:12", "Name, New", "12")),
    ],
)
def test_the_class_list_gives_the_spelling_and_shows_who_is_missing(matched, file, listed):
    matching = matched([file], pupils=[listed, "Zed Absent"])
    assert taken(matching) == {file: getattr(listed, "name", listed)}
    assert [hand_in.pupil.name for hand_in in matching.hand_ins if not hand_in.file] == ["Zed Absent"]


@pytest.mark.parametrize(
    ("file", "pupils"),
    [
        ("Anna.sb3", ["Anna Berg", "Anna Roth"]),
        ("Le Hung.sb3", ["Lê Hùng", "Lê Hưng"]),
        ("王伟明.sb3", ["王明伟"]),
        ("Pupil 12.sb3", ["Pupil 1", "Pupil 2"]),
        (f"Red Team_12{FILE}/a.sb3", [Pupil("moodle:12", "Pupil One", "12")]),
        ("onepupil_12_98_a.sb3", [Pupil("canvas:13", "One, Pupil", "13")]),
    ],
)
def test_nobody_gets_work_that_may_be_another_pupils(matched, file, pupils):
    matching = matched([file], pupils=pupils)
    assert len(matching.hand_ins) == len(pupils) + 1
    assert "class list" in matching.warnings[0]


PARTS = [
    "Anna",
    "sum",
    "max",
    "src",
    "9A",
    "Version 2",
    "Submitted files",
    f"A B_1{FILE}",
    "a_1_2_b",
    " - ",
    "(1)",
    "²",
]


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.lists(st.sampled_from(PARTS), min_size=1, max_size=5), st.sampled_from([".sb3", ".pdf"]))),
    st.sampled_from([["sum"], ["sum", "max"]]),
)
def test_every_project_is_accounted_for_once(tmp_path_factory, paths, problems):
    files = {"/".join(parts) + suffix: b"x" for parts, suffix in paths}
    with open_download(write_zip(tmp_path_factory.getbasetemp() / "any.zip", files)) as download:
        matching = match(download, problems, [Pupil("name:anna", "Anna")])
    used = [file for hand_in in matching.hand_ins for file in (hand_in.file, *hand_in.others) if file]
    projects = sorted(file for file in [*used, *matching.unmatched] if file.endswith(".sb3"))
    assert projects == sorted(file for file in files if file.endswith(".sb3"))
    cells = {(hand_in.pupil.key, hand_in.problem) for hand_in in matching.hand_ins}
    assert len(cells) == len(matching.hand_ins) == len({key for key, _ in cells}) * len(problems)


@pytest.mark.parametrize(
    ("files", "problems", "for_pupil"),
    [
        (
            {"Ann/sum Ask and Answer.docx": WORD},
            ["sum"],
            '"sum Ask and Answer.docx" is a Word document, not a project.',
        ),
        ({"Ann/game.sb3": PROJECT}, ["sum", "max"], 'No file is clearly named after "sum". It may be "game.sb3".'),
        ({"Ann.sb3": PROJECT, "Ann (1).sb3": PROJECT}, ["sum"], ""),
        ({"Ann/game.sb3": PROJECT}, ["sum"], ""),
        (
            {"Ann/sum.sb3": PROJECT, "Ann/b.sb3": b"", "Ben/sum.sb3": PROJECT},
            ["sum"],
            'Another file could not be used: "b.sb3" is empty, so its upload may have failed.',
        ),
    ],
)
def test_a_pupil_gets_a_note_without_what_is_meant_for_the_teacher(matched, files, problems, for_pupil):
    note = matched(files, problems).hand_ins[0].note
    assert translated(note, Reader.PUPIL) == for_pupil
    assert note.startswith(for_pupil) and len(note) > len(for_pupil)
