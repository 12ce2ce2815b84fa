"""Times marking a class of 40 and one of 400, each in a process of its own: python -m benchmarks.classroom

The class of 40 is also marked as a teacher reads it, with the answers in sentences. The aim for that is under 5 s.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.marking import Marking
from tools.sbuild import build

POINTS = 10
# Each pupil's is another file. One in four starts its sum at 1, and fails every point.
PROJECT = """(var pupil {pupil}) (var i 0) (var sum 0)
    (sprite Cat (script (flag) (ask "Up to?") (set sum {start}) (set i 0)
      (repeat (answer) (change i 1) (change sum i)) (say {answer})))"""
IN_A_SENTENCE = '(join "The sum up to " (join (answer) (join " is " sum)))'
SCJ = [sys.executable, "-c", "from scratch_judge_gui.cli.main import main; raise SystemExit(main())"]


def make_class(folder: Path, pupils: int, answer: str = "sum") -> None:
    (folder / "sum").mkdir()
    for point in range(1, POINTS + 1):
        (folder / "sum" / f"{point}.in").write_text(f"{10 * point}\n")
        (folder / "sum" / f"{point}.out").write_text(f"{sum(range(10 * point + 1))}\n")
    with zipfile.ZipFile(folder / "hand-ins.zip", "w") as download:
        for pupil in range(1, pupils + 1):
            (folder / "p.sbs").write_text(PROJECT.format(pupil=pupil, start=int(pupil % 4 == 0), answer=answer))
            build(folder / "p.sbs", folder / "p.sb3")
            download.write(folder / "p.sb3", f"pupil-{pupil:03}.sb3")


def time_command(folder: Path) -> str:
    """Memory is sampled, so a short peak may be missed. Windows does not tell the CPU time of ended processes."""
    command = [*SCJ, "mark", str(folder / "hand-ins.zip"), "-d", str(folder / "sum"), "--db", str(folder / "a.db")]
    before, start, own, whole = os.times(), time.perf_counter(), 0, 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL) as scj:
        while scj.poll() is None:
            with suppress(psutil.Error):
                sizes = [process.memory_info().rss for process in (scj, *scj.children(recursive=True))]
                own, whole = max(own, sizes[0]), max(whole, sum(sizes))
            time.sleep(0.05)
    if scj.returncode:
        raise SystemExit(f"scj mark ended with status {scj.returncode}")
    seconds, after = time.perf_counter() - start, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return f"{seconds:.2f} s, {cpu:.2f} s of CPU, peak {own / 2**20:.0f} MB ({whole / 2**20:.0f} MB with workers)"


def time_edits_while_marking(folder: Path) -> str:
    """What a window's thread would wait for."""
    with ClassFile(folder / "b.db") as class_file:
        class_file.add_problems([folder / "sum"])
        class_file.add_download(folder / "hand-ins.zip")
        pupil, waits = class_file.pupils()[0].key, []
        (thread := threading.Thread(target=Marking(class_file).run)).start()
        while thread.is_alive():
            start = time.perf_counter()
            class_file.set_comment(pupil, "sum", str(start))
            class_file.mark(pupil, "sum")
            waits.append(1000 * (time.perf_counter() - start))
            thread.join(0.05)
        start = time.perf_counter()
        scores = [mark.score for mark in class_file.marks()]
        reading = 1000 * (time.perf_counter() - start)
    check_scores(scores)
    median = sorted(waits)[len(waits) // 2]
    return f"median {median:.0f} ms, longest {max(waits):.0f} ms; reading all marks {reading:.0f} ms"


def time_reading_as_a_teacher(pupils: int) -> str:
    with tempfile.TemporaryDirectory() as name:
        make_class(folder := Path(name), pupils, IN_A_SENTENCE)
        (folder / "sum" / "problem.toml").write_text('steps = 10000000\n[check]\ncompare = "answer"\n')
        timing = time_command(folder)
        with ClassFile(folder / "a.db") as class_file:
            check_scores([mark.score for mark in class_file.marks()])
    return timing


def check_scores(scores: list[float | None]) -> None:
    if scores != [0 if pupil % 4 == 0 else 100 for pupil in range(1, len(scores) + 1)]:
        raise SystemExit("The marks are wrong")


def main() -> None:
    print(f"40 pupils by {POINTS} points, read as a teacher would\n  scj mark --db: {time_reading_as_a_teacher(40)}")
    for pupils in (40, 400):
        with tempfile.TemporaryDirectory() as name:
            make_class(folder := Path(name), pupils)
            print(f"{pupils} pupils by {POINTS} points")
            print(f"  scj mark --db: {time_command(folder)}")
            print(f"  again, with nothing changed: {time_command(folder)}")
            print(f"  an edit and a read while marking: {time_edits_while_marking(folder)}")


if __name__ == "__main__":
    main()
