"""Times the opening of a whole term's class, or kills `scj mark` over and over to see that nothing is lost.

python -m benchmarks.term
python -m benchmarks.term --kills 200
"""

import argparse
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.exports.scores import standings
from scratch_judge_gui.classroom.marking import Marking
from tools import sbuild

PUPILS, ASSIGNMENTS, POINTS = 35, 30, 10
MOST_SECONDS_TO_OPEN = 1.0
VERSION_1 = Path(__file__).parent.parent / "tests/classroom/fixtures/version-1.scjclass"

# It stops at a given statement and waits to be killed. With so small a cache, SQLite writes before it commits.
VICTIM = """
import sqlite3, sys, time
import scratch_judge_gui.cli.mark
from scratch_judge_gui.cli.main import main

def connect(*arguments, connect=sqlite3.connect, **options):
    connection = connect(*arguments, **options)
    connection.execute("PRAGMA cache_size = 1")
    connection.set_trace_callback(count)
    return connection

def count(statement, seen=[0]):
    if statement.split()[0] not in ("SELECT", "BEGIN", "PRAGMA") and "--" not in statement:
        seen[0] += 1
        print(file=sys.stderr, flush=True, end="#")
        if seen[0] == int(sys.argv[1]):
            print(file=sys.stderr, flush=True, end="!")
            time.sleep(600)

sqlite3.connect = connect
main(sys.argv[2:])
"""


def write_tests(folder: Path, first: int, count: int) -> Path:
    folder.mkdir()
    for point in range(1, count + 1):
        (folder / f"{point}.in").write_text(f"{first + point}\n")
        (folder / f"{point}.out").write_text(f"{2 * (first + point)}\n")
    return folder


def write_hand_ins(folder: Path, pupils: int, salt: int) -> Path:
    folder.mkdir()
    for pupil in range(1, pupils + 1):
        source, factor = folder.with_suffix(".sbs"), 2 if pupil % 3 else 3
        blocks = f'(ask "{salt} {pupil}") (say (* (answer) {factor}))'
        source.write_text(f"(sprite Cat (script (flag) {blocks}))", encoding="utf-8")
        sbuild.build(source, folder / f"pupil-{pupil:02}.sb3")
    return folder


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """On the clock and of CPU, the least of three tries."""
    tries = []
    for _ in range(3):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        tries.append((time.perf_counter() - wall, time.process_time() - cpu))
    return min(tries)


def time_a_term(root: Path) -> bool:
    with ClassFile(path := root / "term.scjclass") as class_file:
        for week in range(ASSIGNMENTS):
            names = class_file.add_problems([write_tests(root / f"week {week}", week, POINTS)])
            class_file.add_download(write_hand_ins(root / f"download {week}", PUPILS, week), problems=names)
        Marking(class_file).run()

    def read_all() -> None:
        with ClassFile(path) as class_file:
            gradebook = class_file.gradebook()
            class_file.matching(gradebook.marks)
            assert [row.average is not None for row in standings(gradebook)] == [True] * PUPILS

    opening = seconds(read_all)
    with ClassFile(path) as class_file:
        planning = seconds(lambda: class_file.plan_download(root / "download 7"))
    print(f"{PUPILS} pupils, {ASSIGNMENTS} assignments of {POINTS} points")
    for name, (wall, cpu) in (("open and read every mark", opening), ("plan a download", planning)):
        print(f"{name}: {wall:.2f} s, {cpu:.2f} s of CPU")
    return opening[0] < MOST_SECONDS_TO_OPEN


def marks_in(path: Path) -> dict[tuple[str, str], object]:
    with ClassFile(path) as class_file:
        return {
            (each.hand_in.pupil.name, each.hand_in.problem): (
                [class_file.content(file) for file in each.hand_in.files],
                each.override,
                each.comment,
            )
            for each in class_file.marks()
        }


def results_in(path: Path) -> set[tuple[object, ...]]:
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return set(connection.execute("SELECT project, test, point, status FROM results"))


def kill_often(root: Path, kills: int) -> Counter[str]:
    """A file of version 1 is migrated, takes a download in and is marked. Returns how far the killed runs had come.

    Each kill falls at one of the statements that write. The class must then be as before the download or as after it,
    and have every result that it had.
    """
    path, download = root / "class.scjclass", write_hand_ins(root / "late", 8, 0)

    def run(last_statement: int) -> int:
        shutil.copy(VERSION_1, path)
        command = [sys.executable, "-c", VICTIM, str(last_statement), "mark", str(download), "--db", str(path)]
        tests = ["-d", str(root / "second"), "-l", "1"]
        with subprocess.Popen([*command, *tests], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            assert process.stderr
            told = b""
            while not told.endswith(b"#!") and (byte := process.stderr.read(1)):
                told += byte
            process.kill()
        return told.count(b"#")

    write_tests(root / "second", 0, 3)
    shutil.copy(VERSION_1, path)
    results, before = results_in(path), marks_in(path)
    statements = run(0)
    all_results, after = results_in(path), marks_in(path)
    assert all_results > results and after != before
    stages: Counter[str] = Counter()
    chance = random.Random(kills)
    while stages.total() < kills:
        if run(last := chance.randint(1, statements)) < last:
            continue  # More results shared a commit this time, so it ended first.
        with closing(sqlite3.connect(path)) as connection:
            ((version,),) = connection.execute("PRAGMA user_version")
        now = marks_in(path)
        has_download = now == after
        assert has_download or {cell: each for cell, each in now.items() if cell[1] != "second"} == before, last
        assert results <= results_in(path) <= all_results, last
        stages["migration" if version == 1 else "marking" if has_download else "intake"] += 1
    return stages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=0)
    kills = parser.parse_args().kills
    with TemporaryDirectory() as folder:
        if not kills:
            return 0 if time_a_term(Path(folder)) else 1
        print(f"Nothing was lost in {kills} kills: {dict(kill_often(Path(folder), kills))}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
