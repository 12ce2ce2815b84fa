"""How quickly the window answers: python -m benchmarks.class_window [term]

It marks 400 pupils, and then opens and uses a class of 35 pupils and 30 assignments. With `term`, only the second.
"""

import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from itertools import count, pairwise
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.classroom import POINTS, make_class
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.marking import Marking
from scratch_judge_gui.gui.app import create_application
from scratch_judge_gui.gui.classroom.grid_model import FIRST, SCORE
from scratch_judge_gui.gui.main_window import MainWindow
from scratch_judge_gui.gui.settings import SettingsFile

PUPILS = 400
TERM_PUPILS, ASSIGNMENTS = 35, 30
OPENING_LIMIT_MS = 1000
LIMIT_MS = 100
TICK_MS = 5
PATIENCE_SECONDS = 600


def mark(window: MainWindow, folder: Path) -> tuple[list[float], list[float]]:
    """The gaps in milliseconds, before marking and during it. Meanwhile a teacher sorts, and looks at cells."""
    classroom, loop, steps = window.classroom, QEventLoop(), count()
    opening: list[float] = [time.perf_counter()]
    marking: list[float] = []

    def tick() -> None:
        session = classroom.session
        if session and session.task and session.task.is_marking and not marking:
            marking.append(opening[-1])
        (marking or opening).append(time.perf_counter())
        if session and session.file and not session.task:
            loop.quit()

    def look_around() -> None:
        if (page := classroom.page) and page.grid.pupils:
            step = next(steps)
            if step % 4 == 0:
                page.table.sort_by(SCORE)
            page.table.setCurrentIndex(page.grid.index(37 * step % len(page.grid.pupils), FIRST + step % POINTS))

    timers = [QTimer(interval=interval, timerType=Qt.TimerType.PreciseTimer) for interval in (TICK_MS, 1000)]
    for timer, effect in zip(timers, (tick, look_around), strict=True):
        timer.timeout.connect(effect)
        timer.start()
    QTimer.singleShot(1000 * PATIENCE_SECONDS, loop.quit)
    window.open_paths([folder / "hand-ins.zip", folder / "sum"])
    loop.exec()
    before, during = (sorted(1000 * (late - early) for early, late in pairwise(each)) for each in (opening, marking))
    return before, during


def make_term(folder: Path) -> Path:
    """Every assignment has the same tests and hand-ins, so that they are marked once. Each has rows of its own."""
    make_class(folder, TERM_PUPILS)
    with ClassFile(path := folder / "term.scjclass") as class_file:
        names = [f"week {number}" for number in range(1, ASSIGNMENTS + 1)]
        class_file.add_problems([folder / "sum"] * ASSIGNMENTS, names=names)
        with zipfile.ZipFile(folder / "hand-ins.zip") as first:
            for at, name in enumerate(names):
                with zipfile.ZipFile(download := folder / f"{name}.zip", "w") as own:
                    for file in first.namelist():
                        own.writestr(f"{file.removesuffix('.sb3')}/{'x' * (at + 1)}.sb3", first.read(file))
                class_file.add_download(download, problems=[name])
                Marking(class_file, problems=[name]).run()
    return path


def timed(begin: Callable[[], object], is_done: Callable[[], object]) -> tuple[float, float, float]:
    """In milliseconds: the time until it is done, its CPU time, and the longest gap in the event loop."""
    loop, ticks, cpu = QEventLoop(), [time.perf_counter()], time.process_time()

    def tick() -> None:
        ticks.append(time.perf_counter())
        if is_done():
            loop.quit()

    timer = QTimer(interval=TICK_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    QTimer.singleShot(1000 * PATIENCE_SECONDS, loop.quit)
    begin()
    loop.exec()
    gap = max(late - early for early, late in pairwise(ticks))
    return 1000 * (ticks[-1] - ticks[0]), 1000 * (time.process_time() - cpu), 1000 * gap


def use_a_term(application: QApplication) -> None:
    with tempfile.TemporaryDirectory() as name:
        path = make_term(Path(name))
        window = MainWindow(SettingsFile(Path(name, "settings.json")))
        window.resize(1366, 700)
        window.show()
        application.processEvents()
        classroom = window.classroom
        opening = timed(lambda: window.open_paths([path]), lambda: classroom.page and classroom.page.grid.pupils)
        page, session = classroom.page, classroom.session
        assert page and session
        if sum(mark.score is not None for mark in session.snapshot.marks.values()) != TERM_PUPILS * ASSIGNMENTS:
            sys.exit("The marks are wrong")
        steps: dict[str, Callable[[], object]] = {
            "sorting": lambda: page.table.sort_by(SCORE),
            "selecting a cell": lambda: page.table.setCurrentIndex(page.grid.index(20, FIRST + 20)),
            "excusing a pupil": window.class_commands.excused.trigger,
            "showing one assignment": lambda: page.filters.choose_problem("week 7"),
            "showing all": lambda: page.filters.problems.setCurrentIndex(0),
        }
        times = {words: timed(step, lambda: not session.unsaved_edits) for words, step in steps.items()}
        window.close()
    print(f"{TERM_PUPILS} pupils by {ASSIGNMENTS} assignments")
    for words, (whole, cpu, gap) in {"opening": opening, **times}.items():
        print(f"  {words}: {whole:.0f} ms, {cpu:.0f} ms of CPU, longest gap {gap:.0f} ms")
    if opening[0] > OPENING_LIMIT_MS or max(gap for *_, gap in times.values()) > LIMIT_MS:
        sys.exit(f"The limits are {OPENING_LIMIT_MS} ms for opening, and {LIMIT_MS} ms for a gap after it.")


def mark_a_crowd(application: QApplication) -> None:
    with tempfile.TemporaryDirectory() as name:
        make_class(folder := Path(name), PUPILS)
        window = MainWindow(SettingsFile(folder / "settings.json"))
        window.resize(1366, 700)
        window.show()
        application.processEvents()
        with patch("scratch_judge_gui.classroom.class_file.classes_folder", return_value=folder):
            opening, marking = mark(window, folder)
        session = window.classroom.session
        scores = [each.score for each in session.snapshot.marks.values()] if session else []
        window.close()
    if scores != [0 if pupil % 4 == 0 else 100 for pupil in range(1, PUPILS + 1)]:
        sys.exit("The marks are wrong")
    print(f"{PUPILS} pupils by {POINTS} points, marked in {(sum(opening) + sum(marking)) / 1000:.1f} s")
    print(f"  longest gap in the event loop while the page opens: {opening[-1]:.0f} ms")
    print(f"  while marking: {marking[-1]:.0f} ms; 99 in 100 are within {marking[len(marking) * 99 // 100]:.0f} ms")
    if marking[-1] > LIMIT_MS:
        sys.exit(f"That is more than {LIMIT_MS} ms.")


def main() -> None:
    application = create_application()
    if sys.argv[1:] != ["term"]:
        mark_a_crowd(application)
    use_a_term(application)


if __name__ == "__main__":
    main()
