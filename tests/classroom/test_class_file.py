"""Nothing is lost, and a file that cannot be used is left as it is."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

from scratch_judge_gui import JudgeError
from scratch_judge_gui.classroom.class_file import ClassFile, ClassFileError, new_class_path
from scratch_judge_gui.classroom.store import database, schema
from scratch_judge_gui.replay import PointReplay
from tests.classroom.school import ADDS, SQUARES, School, key, mark, mark_of, verdicts

FIXTURES = Path(__file__).parent / "fixtures"


def execute(path, *statements):
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements][-1]


def test_it_is_debugged_with_the_download_and_the_tests_gone(school):
    school.marked().close()
    shutil.rmtree(school.download)
    shutil.rmtree(school.tests)
    with ClassFile(school.db) as class_file:
        job, point, result = class_file.debugging(key(class_file, "pupil-02"), "double", 2)
        fault = PointReplay(job.project_content, job.run_settings(), point, result).fault
    assert (fault.expected, fault.got) == ("6", "9")


def test_the_file_of_version_1_opens_whole(tmp_path):
    """Never make this fixture anew: add one for each new schema."""
    with ClassFile(Path(shutil.copy(FIXTURES / "version-1.scjclass", tmp_path))) as class_file:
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
            if not marked_again:
                class_file.database.run("DELETE FROM results")
                assert mark(class_file).done == 12


def test_a_migration_is_applied_whole_or_not_at_all(school, monkeypatch):
    school.marked().close()
    before = school.db.read_bytes()
    monkeypatch.setattr(database, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (x); DROP TABLE missing"])
    with pytest.raises(ClassFileError):
        ClassFile(school.db)
    assert school.db.read_bytes() == before
    monkeypatch.setattr(database, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (x)"])
    with ClassFile(school.db) as class_file:
        assert verdicts(class_file)["pupil-02"] == "AC WA WA"
    assert execute(school.db, "SELECT * FROM later", "PRAGMA user_version") == [(len(schema.MIGRATIONS) + 1,)]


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


def test_tests_that_cannot_be_read_leave_the_marks_and_can_be_replaced(school):
    school.marked().close()
    execute(school.db, "UPDATE problems SET description = replace(description, '1.in', '1.gone')")
    with ClassFile(school.db) as class_file:
        assert verdicts(class_file)["pupil-02"] == "AC WA WA"
        assert "Add their folder again" in class_file.problems()[0].warnings[0]
        assert school.fill(class_file).problems()[0].points[0].read_input() == ["2"]


def test_a_stored_test_cannot_be_written_outside_its_copy(school):
    school.fill(ClassFile(school.db)).close()
    target = school.root / "escaped"
    execute(school.db, f"UPDATE problems SET description = replace(description, '1.in', '{target.as_posix()}')")
    with pytest.raises(ClassFileError, match="is damaged"):
        ClassFile(school.db)
    assert not target.exists()


def test_damage_anywhere_gives_a_message_or_does_no_harm(school):
    school.marked().close()
    whole, chance, refused = school.db.read_bytes(), random.Random(7), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for _ in range(150):
        damaged = bytearray(whole)
        damaged[chance.choice(used)] = chance.randrange(256)
        school.db.write_bytes(damaged)
        try:
            with ClassFile(school.db) as class_file:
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
        assert (class_file.undoable, class_file.mark(pupil, "double").override) == (None, None)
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


def test_a_new_class_gets_a_free_name_in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: tmp_path / name)
    for name in ("7_b.scjclass", "7_b 2.scjclass"):
        ClassFile(path := new_class_path("7/b")).close()
        assert path == tmp_path / "scratch-judge" / "classes" / name


def test_killed_twenty_times_it_keeps_every_result_and_ends_with_the_same_marks(tmp_path):
    school, chance = School(tmp_path, numbers=range(2, 10)), random.Random(20)
    for number in range(50):
        school.hand_in(f"pupil-{number:02}", f"(repeat {4000 + number} (change n 1)) {ADDS if number % 3 else SQUARES}")
    scj = [sys.executable, "-c", "from scratch_judge_gui.cli.main import main; raise SystemExit(main())"]
    command = [*scj, "mark", school.download, "-d", school.tests, "-t", "20000", "--db", school.db]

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
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None and not (school.db.exists() if kill < 4 else saved() >= target):
                time.sleep(0.002)
            time.sleep(chance.uniform(0, 0.1 * kill if kill < 4 else 0.01))
            seen = saved()
            process.kill()
        interrupted += process.returncode != 0
        now = results()
        assert now >= had and len(now) >= seen
        had = now
    assert interrupted == 20 and 0 < len(had) < 400

    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    assert results() > had
    with ClassFile(school.db) as broken, school.fill(ClassFile(None), time=20000) as unbroken:
        mark(unbroken)
        outcomes = [
            [(each.hand_in, each.score, [result.details for result in each.results]) for each in class_file.marks()]
            for class_file in (broken, unbroken)
        ]
    assert outcomes[0] == outcomes[1]
