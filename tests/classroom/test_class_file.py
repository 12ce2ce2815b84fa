"""Nothing is lost, and a file that cannot be used is left as it is."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from scratch_judge_gui import JudgeError
from scratch_judge_gui.classroom.class_file import ClassFile, ClassFileError, new_class_path, saved_classes
from scratch_judge_gui.classroom.intake_plan import IntakeChoices, Offer, OfferedFile
from scratch_judge_gui.classroom.model import HandIn, Matching, Pupil
from scratch_judge_gui.classroom.store import database, schema
from scratch_judge_gui.classroom.store.merging import merge
from scratch_judge_gui.classroom.store.problems import read_problems
from scratch_judge_gui.classroom.store.results import save_result
from scratch_judge_gui.judging import Result, RunError, Status
from scratch_judge_gui.judging.prepare import prepare_problem
from scratch_judge_gui.messages import Message, to_data, translated
from scratch_judge_gui.problem.limits import DEFAULT_LIMITS, Limits
from scratch_judge_gui.problem.settings.model import CheckSettings
from scratch_judge_gui.replay import PointReplay
from scratch_judge_gui.testing.record import LogEntry
from tests.classroom.school import ADDS, SQUARES, School, key, mark, mark_of, verdicts
from tests.pseudo import english_in

FIXTURES = Path(__file__).parent / "fixtures"


def execute(path, *statements):
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def test_it_is_debugged_with_the_download_and_the_tests_gone(marked_school):
    shutil.rmtree(marked_school.download)
    shutil.rmtree(marked_school.tests)
    with ClassFile(marked_school.db) as class_file:
        job, point, result = class_file.debugging(key(class_file, "pupil-02"), "double", 2)
        fault = PointReplay(job.project_content, job.run_settings(), point, result).fault
    assert (fault.expected, fault.got) == ("6", "9")


@pytest.fixture
def version_1(tmp_path):
    return Path(shutil.copy(FIXTURES / "version-1.scjclass", tmp_path))


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_the_file_of_each_version_opens_whole(tmp_path, version):
    with ClassFile(Path(shutil.copy(FIXTURES / f"version-{version}.scjclass", tmp_path))) as class_file:
        assert not any(each.waiting for each in class_file.marks())
        assert mark(class_file).done == 0
        for marked_again in (False, True):
            assert class_file.title == "hand-ins"
            assert [(p.name, p.title, len(p.points), p.secret) for p in class_file.problems()] == [
                ("double", "Twice as much", 4, {1, 3})
            ]
            assert verdicts(class_file) == {
                "pupil-01": "AC AC AC AC",
                "pupil-02": "AC WA WA WA",
                "pupil-03": "",
                "pupil-04": "",
                "Pupil Five": "WA WA WA WA",
            }
            second = mark_of(class_file, "pupil-02")
            assert (second.judged, second.override, second.comment, second.stale) == (
                25,
                40,
                "Twice, not squared",
                True,
            )
            assert [class_file.content(file)[:2] for file in second.hand_in.others] == [b"PK"]
            assert "is not a Scratch project" in mark_of(class_file, "pupil-03").hand_in.note
            assert mark_of(class_file, "pupil-04").hand_in.file is None
            assert class_file.result(key(class_file, "Pupil Five"), "double", 1).suggestion.kind == "sentence"
            job, point, result = class_file.debugging(second.hand_in.pupil.key, "double", 2)
            assert (point.read_input(), result.output) == (["3"], ["9"])
            assert PointReplay(job.project_content, job.run_settings(), point, result).fault.got == "9"
            played = class_file.result(second.hand_in.pupil.key, "double", 4)
            assert played.recorded_input.actions and "fail" in [entry.kind for entry in played.log]
            assert [result.kind for result in second.results] == ["io", "io", "io", "behaviour"]
            assert second.results[1].details == 'Wrong Answer in line 1: expected "6", got "9"'
            if not marked_again:
                class_file.database.run("DELETE FROM results")
                assert mark(class_file).done == 12


def test_what_version_2_added_is_there(tmp_path):
    with ClassFile(Path(shutil.copy(FIXTURES / "version-2.scjclass", tmp_path))) as class_file:
        fifth = mark_of(class_file, "Pupil Five")
        assert (fifth.corrections, fifth.cell_marks, fifth.judged) == ({"example": ["kept", 1]}, {2: 0.5}, 12.5)
        assert (fifth.results[0].messages[0].code, class_file.problems()[0].limits.time) == ("verdict.wa-in-line", 2000)
        class_file.undo()
        assert mark_of(class_file, "Pupil Five").judged == 0


@dataclass(frozen=True, slots=True)
class LaterCheckSettings(CheckSettings):
    later: bool = False


@pytest.mark.parametrize("later", [False, True])
def test_results_of_version_1_outlast_reading_the_tests_again_and_a_new_key(version_1, monkeypatch, later):
    def with_a_new_key(*arguments, **options):
        problem = prepare_problem(*arguments, **options)
        return replace(problem, settings=replace(problem.settings, check=LaterCheckSettings(later=later)))

    monkeypatch.setattr("scratch_judge_gui.classroom.class_file.prepare_problem", with_a_new_key)
    with ClassFile(version_1) as class_file:
        assert mark_of(class_file, "pupil-01").outdated
        class_file.add_problems([class_file.problem_folder("double")], names=["double"], usual=Limits(*DEFAULT_LIMITS))
        assert class_file.problems()[0].secret == {1, 3}
        assert any(each.waiting for each in class_file.marks()) == later


def test_a_copy_is_kept_before_a_migration_and_no_other_is_written_over(version_1):
    before, other = version_1.read_bytes(), version_1.with_name("version-1 (version 1).scjclass")
    other.write_text("another class")
    for _ in range(2):
        ClassFile(version_1).close()
    copies = {path.name: path.read_bytes() for path in version_1.parent.iterdir() if path != version_1}
    assert copies == {other.name: b"another class", "version-1 (version 1) 2.scjclass": before}


# With so small a cache, SQLite has begun to write over the file before it commits.
DIES_AT_A_STATEMENT = """
import os, pathlib, sqlite3, sys
from scratch_judge_gui.classroom.store.database import Database

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(lambda text: connection.in_transaction and dies_after(text))
    return connection

def dies_after(statement, seen=[]):
    if seen and sys.argv[2] in seen[-1]:
        os._exit(9)
    seen.append(statement)

sqlite3.connect = connect
Database(pathlib.Path(sys.argv[1]))
"""


@pytest.mark.parametrize("statement", ["ALTER TABLE files", "CREATE TABLE cell_marks", "user_version ="])
def test_a_kill_during_the_migration_leaves_the_file_whole(version_1, statement):
    before = version_1.read_bytes()
    assert (
        subprocess.run([sys.executable, "-c", DIES_AT_A_STATEMENT, version_1, statement], check=False).returncode == 9
    )
    assert Path(f"{version_1}-journal").exists()
    with ClassFile(version_1) as class_file:
        assert (verdicts(class_file)["pupil-02"], mark_of(class_file, "pupil-02").score) == ("AC WA WA WA", 40)
    assert [copy.read_bytes() for copy in version_1.parent.glob("*(version 1)*")] == [before]


def test_a_stored_class_comes_out_translated(marked_school, pseudo_language):
    school = marked_school
    school.hand_in("pupil-01", ADDS)
    school.write("behaviour.py", "")
    with school.fill(ClassFile(school.db)) as class_file:
        class_file.give_file(*mark_of(class_file, "pupil-01").hand_in.others, key(class_file, "pupil-01"), "double")
    with ClassFile(school.db) as class_file:
        first, second = class_file.marks()
        with pytest.raises(JudgeError) as raised:
            class_file.add_pupil(" ")
        texts = [first.hand_in.note, raised.value.message, *class_file.problems()[0].warnings]
        texts += [each.details for each in (*first.results, *second.results, *class_file.wrong_answers("double"))]
    assert all(texts) and len(texts) == 11
    assert [english_in(translated(text), "behaviour.py") for text in texts] == [[]] * 11


def test_every_message_comes_back_as_it_went_in(school, monkeypatch):
    said = Message("test.said", "It said {words}.", words="so").advising("Look.")
    with ClassFile(school.db) as class_file:
        class_file.add_problems([school.tests])
        pupils = Pupil("1", "One"), Pupil("2", "Two"), Pupil("3", "Three")

        files = {f"{n}.sb3": OfferedFile(class_file.database.keep(n.encode())) for n in "23"}
        files["1.sb3"] = OfferedFile(None, said)

        def refuse(*_, **__):
            raise JudgeError(said)

        hand_ins = [HandIn(pupil, "double", f"{pupil.key}.sb3", said if pupil.key == "3" else "") for pupil in pupils]
        offer = Offer("class", "", Matching(said, tuple(hand_ins), warnings=(said,)), files, ("double",))
        merge(class_file.database, offer, IntakeChoices())
        ((project,),) = class_file.database.run("SELECT hash FROM files WHERE name = '3.sb3'")
        result = Result(1, "1", Status.RE, said, error=RunError("Odd", said), warnings=(said,), review=said)
        result = replace(result, log=[LogEntry(0, "fail", said, 0)], kind="third", partial_credit=0.25)
        for point in read_problems(class_file.database)["double"].description.points:
            save_result(class_file.database, project, point.test, replace(result, id=point.id), 0)
        monkeypatch.setattr("scratch_judge_gui.classroom.marking.load_hand_in", refuse)
        mark(class_file)
    with ClassFile(school.db) as class_file:
        matching, result = class_file.matching(), class_file.result("3", "double", 1)
        assert (result.kind, result.credit, class_file.mark("3", "double").judged) == ("third", 0.25, 25)
    texts = [matching.layout, *matching.warnings, *(each.note for each in matching.hand_ins)]
    texts += [result.details, result.review, result.error.message, result.log[0].message, *result.warnings]
    assert list(map(to_data, texts)) == [to_data(said)] * 10


def test_a_migration_is_applied_whole_or_not_at_all(marked_school, monkeypatch):
    before = marked_school.db.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (x); DROP TABLE missing"])
    with pytest.raises(ClassFileError):
        ClassFile(marked_school.db)
    assert marked_school.db.read_bytes() == before
    monkeypatch.setattr(database, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (x)"])
    with ClassFile(marked_school.db) as class_file:
        assert verdicts(class_file)["pupil-02"] == "AC WA WA"
    assert execute(marked_school.db, "SELECT * FROM later", "PRAGMA user_version") == [(len(schema.MIGRATIONS) + 1,)]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: execute(path, "PRAGMA user_version = 999"), "newer Scratch Judge"),
        (lambda path: execute(path, "PRAGMA application_id = 7"), "not a class file"),
        (lambda path: (path.unlink(), execute(path, "CREATE TABLE recipes (x)")), "not a class file"),
        (lambda path: path.write_text("Name,Score\n" * 50), "not a class file"),
        (lambda path: path.write_text("x"), "not a class file"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "is damaged"),
        (lambda path: execute(path, "UPDATE contents SET bytes = x'00'"), "is damaged"),
        (lambda path: execute(path, "UPDATE problems SET description = '{'"), "is damaged"),
        (
            lambda path: execute(
                path,
                "UPDATE problems SET description = replace(description, '1.in', 'a/../../' || char(92) || 'u0000')",
            ),
            "is damaged",
        ),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(school, spoil, words):
    school.fill(ClassFile(school.db)).close()
    spoil(school.db)
    before = school.db.read_bytes()
    with pytest.raises(ClassFileError, match=words) as raised:
        ClassFile(school.db)
    assert str(school.db) in str(raised.value)
    assert school.db.read_bytes() == before


def test_tests_that_cannot_be_read_leave_the_marks_and_can_be_replaced(marked_school):
    execute(marked_school.db, "UPDATE problems SET description = replace(description, '1.in', '1.gone')")
    with ClassFile(marked_school.db) as class_file:
        assert verdicts(class_file)["pupil-02"] == "AC WA WA"
        assert "Add their folder again" in class_file.problems()[0].warnings[0]
        assert marked_school.fill(class_file).problems()[0].points[0].read_input() == ["2"]


def test_a_stored_test_cannot_be_written_outside_its_copy(school):
    school.fill(ClassFile(school.db)).close()
    target = school.root / "escaped"
    execute(school.db, f"UPDATE problems SET description = replace(description, '1.in', '{target.as_posix()}')")
    with pytest.raises(ClassFileError, match="is damaged"):
        ClassFile(school.db)
    assert not target.exists()


def test_damage_anywhere_gives_a_message_or_does_no_harm(marked_school):
    whole, chance, refused = marked_school.db.read_bytes(), random.Random(7), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[chance.choice(used)] = chance.randrange(256)
        marked_school.db.write_bytes(damaged)
        try:
            with ClassFile(marked_school.db) as class_file:
                for each in class_file.matching().hand_ins:
                    class_file.debugging(each.pupil.key, each.problem, 2)
        except JudgeError:
            refused += 1
    assert refused


def test_a_locked_file(school, monkeypatch):
    monkeypatch.setattr(database, "_SECONDS_TO_WAIT_FOR_A_LOCK", 0.05)
    with school.fill(ClassFile(school.db)) as class_file, closing(sqlite3.connect(school.db)) as other:
        pupil = key(class_file, "pupil-01")
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(ClassFileError, match="locked by another program"):
            class_file.set_override(pupil, "double", 1)
        with pytest.raises(ClassFileError, match="locked by another program"):
            mark(class_file)
        other.rollback()
        assert (class_file.undoable, class_file.mark(pupil, "double").override) == ("download", None)
        assert mark(class_file).done == 6


def test_a_full_disk(school):
    with school.marked() as class_file:
        before = class_file.marks()
        class_file.database.run("PRAGMA max_page_count = 1")
        (school.download / "pupil-03.sb3").write_bytes(bytes(100_000))
        with pytest.raises(ClassFileError, match="disk is full"):
            class_file.add_download(school.download)
        with pytest.raises(ClassFileError, match="disk is full"):
            class_file.set_comment(key(class_file, "pupil-01"), "double", "long " * 20_000)
        assert class_file.marks() == before


def test_a_new_class_on_a_full_disk_leaves_no_file(tmp_path, monkeypatch):
    connect = sqlite3.connect

    def without_room(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    monkeypatch.setattr(sqlite3, "connect", without_room)
    (tmp_path / "old.scjclass").touch()
    for name in ("new.scjclass", "old.scjclass"):
        with pytest.raises(ClassFileError, match="disk is full"):
            ClassFile(tmp_path / name)
    assert [path.name for path in tmp_path.glob("*.scjclass*")] == ["old.scjclass"]


def test_it_never_stores_itself(school):
    for path in (school.download / "class.scjclass", school.tests / "marks.db"):
        with school.fill(ClassFile(path)) as class_file:
            assert len(school.fill(class_file).pupils()) == 2
        assert execute(path, "SELECT count(*) FROM contents") == [(2 + 6,)]


def test_a_new_class_gets_a_free_name_among_the_documents_and_old_ones_are_found(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    ClassFile(old := tmp_path / "scratch-judge" / "classes" / "6a.scjclass").close()
    for name in ("7_b.scjclass", "7_b 2.scjclass"):
        ClassFile(path := new_class_path("7/b")).close()
        assert path == tmp_path / "Documents" / "Scratch Judge" / "Classes" / name
    assert saved_classes()[2:] == [old]


def test_killed_twenty_times_it_keeps_every_result_and_ends_with_the_same_marks(tmp_path):
    school, chance = School(tmp_path, numbers=range(2, 10)), random.Random(20)
    for number in range(50):
        school.hand_in(f"pupil-{number:02}", f"(repeat {2000 + number} (change n 1)) {ADDS if number % 3 else SQUARES}")
    scj = [sys.executable, "-c", "from scratch_judge_gui.cli.main import main; raise SystemExit(main())"]
    command = [*scj, "mark", school.download, "-d", school.tests, "-t", "20000", "--db", school.db, "-l"]

    def saved():
        with suppress(sqlite3.OperationalError):
            return execute(school.db, "SELECT count(*) FROM results")[0][0] if school.db.exists() else -1
        return -1

    def results():
        with ClassFile(school.db) as class_file:
            return {(each.hand_in.pupil, repr(result)) for each in class_file.marks() for result in each.results}

    had, interrupted = set(), 0
    for kill in range(20):
        # The first few fall while the file is made and filled, and the others among the results.
        target = len(had) + chance.randint(1, 6)
        with subprocess.Popen([*command, "1" if kill % 4 else "2"], stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (school.db.exists() if kill < 4 else saved() >= target):
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.1 * kill if kill < 4 else 0.01))
            seen = saved()
            process.kill()
        interrupted += process.returncode != 0
        now = results()
        assert now >= had and len(now) >= seen
        had = now
    assert interrupted == 20 and 0 < len(had) < 400

    subprocess.run([*command, "2"], stdout=subprocess.DEVNULL, check=True)
    assert results() > had
    with ClassFile(school.db) as class_file:
        outcomes = [
            (each.hand_in, each.score, [result.details for result in each.results]) for each in class_file.marks()
        ]
    right = ["Code Accepted. No error."] * 8
    squared = [right[0], *(f'Wrong Answer in line 1: expected "{2 * n}", got "{n * n}"' for n in range(3, 10))]
    assert [(hand_in.file, hand_in.note, hand_in.others, *rest) for hand_in, *rest in outcomes] == [
        (f"pupil-{number:02}.sb3", "", (), *((100, right) if number % 3 else (12.5, squared))) for number in range(50)
    ]
