"""A class's second download, and all that follow."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from scratch_judge_gui.classroom import importing
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.intake import match, open_download
from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.classroom.intake.watching import FolderNews, FolderWatcher
from scratch_judge_gui.classroom.intake_plan import Effect, IntakeChoices, Recipient
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.problem.limits import NO_LIMITS
from tests.classroom.downloads import write_folder, write_zip
from tests.classroom.school import ADDS, key, mark, mark_of
from tests.project.old_files import zipped

DAY = 86_400
START = 1_700_000_000


def project(word):
    return zipped({"project.json": '{"targets": []}', "word": word})


class Teacher:
    """Each project is told by a word, so nothing has to be marked."""

    def __init__(self, root):
        self.root, self.words = root, {}
        self.importer = importing.ClassImporter()
        self.importer.file = self.file = ClassFile(None)

    def folder(self, name, files, day=0):
        contents = {f"{path}.sb3": project(word) for path, word in files.items()}
        self.words |= dict(zip(contents.values(), files.values(), strict=True))
        folder = write_folder(self.root / name, contents)
        for path in contents:
            os.utime(folder / path, (START + day * DAY,) * 2)
        return folder

    def tests(self, name):
        return importing.Tests(name, write_folder(self.root / "tests" / name, {"1.in": b"1", "1.out": b"2"}))

    def take(self, *folders, tests=(), **more):
        inputs = ClassInputs(tuple(each if isinstance(each, tuple) else (each,) for each in folders))
        return self.importer.take_in(inputs, [self.tests(name) for name in tests], NO_LIMITS, **more)

    def rows(self):
        """Each pupil's name, and the word of each project that counts."""
        rows = []
        for pupil in self.file.pupils():
            files = (each.hand_in.file for each in self.file.history(pupil.key))
            rows.append(" ".join([f"{pupil.name}:", *(self.words[self.file.content(f)] if f else "-" for f in files)]))
        return rows


@pytest.fixture
def teacher(tmp_path):
    with closing((teacher := Teacher(tmp_path)).importer):
        yield teacher


@pytest.fixture
def week_1(teacher):
    teacher.take(teacher.folder("first", {"Ann Berg": "a1", "Bo Lind": "b1"}), tests=["sum"])
    return teacher


@pytest.mark.parametrize("name", ["second", "first"], ids=["in a new folder", "in the same folder"])
def test_next_weeks_folder_replaces_nothing_unasked(week_1, name):
    second = week_1.folder(name, {"Ann Berg": "a2", "Bo Lind": "b2"}, day=7)
    assert [remark.code for remark in week_1.take(second)] == ["plan.held"]
    assert week_1.rows() == ["Ann Berg: a1", "Bo Lind: b1"]
    week_1.take(second, asking=True)
    (plan,) = week_1.importer.waiting_plans
    week_1.importer.apply(week_1.importer.plan_again(plan, ["Pong"]))
    assert week_1.rows() == ["Ann Berg: a1 a2", "Bo Lind: b1 b2"]
    week_1.file.undo()
    assert week_1.rows() == ["Ann Berg: a1", "Bo Lind: b1"]


def test_next_weeks_work_beside_this_weeks_replaces_nothing_unasked(teacher):
    teacher.take(teacher.folder("drive", {"Ann/one": "a1", "Bo/one": "b1"}), tests=["sum"])
    teacher.folder("drive", {"Ann/two": "a2", "Bo/two": "b2"}, day=7)
    assert [remark.code for remark in teacher.take(look_again=True)] == ["plan.held"]
    assert teacher.rows() == ["Ann: a1", "Bo: b1"]


def test_a_new_problem_named_like_last_weeks_files_does_not_take_them(teacher):
    teacher.take(teacher.folder("first", {"Ann/game": "a1", "Bo/game": "b1"}), tests=["sum"])
    teacher.take(tests=["game"])
    assert teacher.rows() == ["Ann: a1 -", "Bo: b1 -"]


def test_next_weeks_moodle_download_doubles_no_pupil(teacher):
    first, second = (
        teacher.folder(f"w{n}", {f"{who}_{n}{at}_assignsubmission_file/a": f"{who}{n}" for at, who in enumerate("AB")})
        for n in (1, 2)
    )
    teacher.take(first, tests=["sum"])
    assert [remark.code for remark in teacher.take(second)] == ["plan.held"]
    teacher.file.rename_pupil(key(teacher.file, "A"), "Ann")
    teacher.take(second, tests=["pong"])
    assert teacher.rows() == ["Ann: A1 A2", "B: B1 B2"]


def test_with_the_new_problem_added_first_the_next_download_is_for_it(week_1):
    week_1.take(tests=["pong"])
    assert [each.weight for each in week_1.file.history(key(week_1.file, "Bo Lind"))] == [1, 0]
    week_1.take(week_1.folder("second", {"Ann Berg": "a2", "Bo Lind": "b2"}, day=7))
    week_1.take(week_1.root / "first", look_again=True)
    assert week_1.rows() == ["Ann Berg: a1 a2", "Bo Lind: b1 b2"]
    assert [each.hand_in.path for each in week_1.file.history(key(week_1.file, "Bo Lind"))] == ["Bo Lind.sb3"] * 2


@pytest.mark.parametrize("title", ["Scratch Project", "Proyecto de Scratch", "Cat chases mouse"])
def test_a_renamed_rows_work_is_not_replaced_by_a_file_of_its_old_name(teacher, title):
    teacher.take(first := teacher.folder("first", {title: "ann", "Bo": "bo"}), tests=["sum"])
    teacher.file.rename_pupil(key(teacher.file, title), "Ann")
    late = teacher.folder("late", {title: "cy"}, day=1)
    assert [remark.code for remark in teacher.take(late)] == ["plan.kept-apart"]
    teacher.take(first, late)
    assert teacher.rows() == ["Ann: ann", "Bo: bo", f"{title}: cy"]


def test_a_namesake_from_another_class_gets_a_row_of_her_own(week_1):
    other = week_1.folder("9b", {"Ann Berg": "other", "Cy": "c", "Di": "d"}, day=1)
    assert [remark.code for remark in week_1.take(other, tests=["sum"])] == ["plan.kept-apart"]
    assert week_1.rows()[:2] == ["Ann Berg: a1", "Ann Berg: other"]


def test_older_work_never_displaces_newer_unless_the_teacher_says_so(week_1):
    week_1.take(week_1.folder("again", {"Ann Berg": "a3"}, day=3))
    assert [remark.code for remark in week_1.take(week_1.root / "first")] == ["plan.older"]
    week_1.take(week_1.folder("unpacked anew", {"Ann Berg": "a1", "Bo Lind": "b1"}, day=9))
    plan = week_1.file.plan_download(week_1.folder("between", {"Ann Berg": "a2"}, day=2))
    assert ([each.effect for each in plan.arrivals], week_1.rows()[0]) == ([Effect.OLDER], "Ann Berg: a3")
    week_1.file.apply(week_1.file.revise(plan, IntakeChoices(counts={"Ann Berg.sb3": True})))
    assert week_1.rows()[0] == "Ann Berg: a2"


def test_a_pupil_may_go_back_to_an_earlier_version(week_1):
    for day, word in enumerate(("a2", "a1"), 1):
        week_1.folder("first", {"Ann Berg": word}, day)
        week_1.take(look_again=True)
        assert week_1.rows()[0] == f"Ann Berg: {word}"


def test_canvas_puts_its_files_in_order_by_number_and_tells_who_was_late(teacher):
    teacher.take(teacher.folder("new", {"ann_LATE_1_902_a": "new"}), tests=["sum"])
    teacher.take(teacher.folder("old", {"ann_1_901_a": "old"}, day=5))
    assert (teacher.rows(), teacher.file.marks()[0].late) == (["ann: new"], True)


def test_with_a_class_list_a_name_in_another_order_is_the_same_pupil(teacher):
    listed = [Pupil("name:pupil one", "Pupil One")]
    teacher.file.add_download(teacher.folder("a", {"Pupil One": "first"}), listed, ["sum"])
    teacher.file.add_download(teacher.folder("b", {"One Pupil": "second"}), listed, ["max"])
    teacher.file.add_download(teacher.folder("c", {"one_pupil": "third"}), (), ["min"])
    assert teacher.rows() == ["Pupil One: first second third"]


def test_a_likely_duplicate_is_asked_about_once(week_1):
    file = week_1.file
    plan = file.plan_download(week_1.folder("late", {"Berg Ann": "a2", "Nobody": "x"}, day=1), problems=["sum"])
    ((sender, (ann,)),) = [(doubt.sender, doubt.candidates) for doubt in plan.doubts]
    assert plan.needs_asking and [pupil.name for pupil in plan.new_pupils] == ["Berg Ann", "Nobody"]
    file.apply(file.revise(plan, IntakeChoices({sender.key: ann.key, "name:nobody": Recipient.NOBODY})))
    assert week_1.take(week_1.folder("later", {"Berg Ann": "a3"}, day=2)) == []
    assert (week_1.rows(), file.matching().unmatched) == (["Ann Berg: a3", "Bo Lind: b1"], ("Nobody.sb3",))


def test_merged_rows_stay_merged(week_1):
    week_1.take(late := week_1.folder("late", {"Annie": "a2"}, day=1))
    ann, annie = key(week_1.file, "Ann Berg"), key(week_1.file, "Annie")
    week_1.file.set_comment(ann, "sum", "One")
    week_1.file.set_comment(annie, "sum", "Two")
    before = week_1.file.marks()
    week_1.file.merge_pupils(ann, annie)
    week_1.file.undo()
    assert week_1.file.marks() == before
    week_1.file.redo()
    week_1.take(late, week_1.root / "first")
    week_1.take(week_1.folder("second", {"Annie": "a3"}, day=7), tests=["pong"])
    assert week_1.rows() == ["Ann Berg: a2 a3", "Bo Lind: b1 -"]
    assert week_1.file.mark(ann, "sum").comment == "Two\nOne"


def test_a_deleted_file_is_told_and_the_folder_is_still_read(week_1):
    week_1.take(late := week_1.folder("late", {"Cy": "c1"}) / "Cy.sb3")
    late.unlink()
    week_1.folder("first", {"Bo Lind": "b2"}, day=1)
    (remark,) = week_1.take(look_again=True)
    assert ("Cy.sb3" in remark, week_1.rows()) == (True, ["Ann Berg: a1", "Bo Lind: b2", "Cy: c1"])


def test_hand_ins_alone_make_a_class_and_the_first_tests_are_for_them(teacher):
    teacher.take(teacher.folder("Pong", {"Ann": "a", "Bo": "b"}))
    assert [(each.score, each.is_pending, each.waiting) for each in teacher.file.marks()] == [(None, True, False)] * 2
    assert [(each.name, each.points, each.warnings) for each in teacher.file.problems()] == [("Pong", (), ())]
    teacher.take(tests=["rules"])
    assert [(each.hand_in.problem, each.waiting) for each in teacher.file.marks()] == [("Pong", True)] * 2


def test_a_plan_tells_the_marks_that_may_fall_and_undo_restores_them_after_closing(marked_school):
    school = marked_school
    late = school.hand_in("pupil-01", "(say 0)", school.root / "late").parent
    with ClassFile(school.db) as class_file:
        before, plan = class_file.marks(), class_file.plan_download(late)
        assert [(each.pupil.name, each.before, each.after) for each in plan.falls] == [("pupil-01", 100, None)]
        assert class_file.marks() == before
        shutil.rmtree(late)
        class_file.apply(plan)
        class_file.accept_changes()
        mark(class_file)
    with ClassFile(school.db) as class_file:
        assert [(each.pupil.name, each.before, each.after) for each in class_file.changes()] == [("pupil-01", 100, 0)]
        class_file.undo()
        assert (class_file.marks(), class_file.changes(), class_file.matching().unmatched) == (before, [], ())
        class_file.redo()
        assert mark_of(class_file, "pupil-01").score == 0


def test_a_plan_that_is_not_applied_leaves_nothing(marked_school):
    def contents():
        with closing(sqlite3.connect(marked_school.db)) as connection:
            return connection.execute("SELECT hash FROM contents").fetchall()

    before = contents()
    with ClassFile(marked_school.db) as class_file:
        class_file.plan_download(marked_school.hand_in("stranger", ADDS, marked_school.root / "other"))
    assert contents() == before


def pupils_in(path):
    with open_download(path) as download:
        return [each.pupil.name for each in match(download, ["sum"]).hand_ins if each.file]


def test_one_unpacked_project_among_zips_is_one_pupils(tmp_path):
    files = {"Ann.zip": zipped({"a.sb3": project("a")}), "Bo.zip": project("b"), "Cy/project.json": '{"targets": []}'}
    assert pupils_in(write_zip(tmp_path / "class.zip", files)) == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize("path", ["{}.sb3", "{}/a.sb3", "{}\\a.sb3"])
@pytest.mark.parametrize(
    ("encoding", "names"), [("cp932", ("能登", "能美", "十川")), ("big5", ("許文", "許明", "功一"))]
)
def test_a_backslashs_byte_inside_a_name_does_not_split_it(tmp_path, encoding, names, path):
    content = zipped({path.format(f"@@{at}@"): project(name) for at, name in enumerate(names)})
    for at, name in enumerate(names):
        content = content.replace(f"@@{at}@".encode(), name.encode(encoding))
    (download := tmp_path / "class.zip").write_bytes(content)
    assert len(set(pupils_in(download))) == 3


def test_a_watched_folder_gives_only_whole_files_and_may_come_and_go(teacher):
    folder = teacher.folder("room", {"Ann": "a1", "Bo": "b1"})
    watcher, whole = FolderWatcher(folder), project("b1")

    def collect():
        teacher.importer.apply(teacher.importer.plan((folder,), ["sum"], whole_only=True))
        return teacher.rows()

    (folder / "Bo.sb3").write_bytes(whole[:60])
    assert watcher.look() == FolderNews(True, (), ("Ann.sb3", "Bo.sb3"))
    assert (watcher.look(), collect()) == (FolderNews(True, ("Ann.sb3",), ("Bo.sb3",)), ["Ann: a1"])
    (folder / "Bo.sb3").write_bytes(whole)
    (folder / "Ann.sb3").write_bytes(b"")
    assert [watcher.look().whole for _ in range(3)] == [(), ("Bo.sb3",), ()]
    assert collect() == ["Ann: a1", "Bo: b1"]
    away = folder.rename(folder.with_name("away"))
    assert watcher.look() == FolderNews(is_there=False)
    away.rename(folder)
    assert watcher.look().whole == ("Bo.sb3",)
