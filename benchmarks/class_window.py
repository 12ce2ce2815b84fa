"""The longest that the window does not answer while 400 pupils are marked: python -m benchmarks.class_window"""

import sys
import tempfile
import time
from itertools import count, pairwise
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, Qt, QTimer

from benchmarks.classroom import POINTS, make_class
from scratch_judge_gui.gui.app import create_application
from scratch_judge_gui.gui.classroom.grid_model import FIRST, SCORE
from scratch_judge_gui.gui.main_window import MainWindow
from scratch_judge_gui.gui.settings import SettingsFile

PUPILS = 400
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


def main() -> None:
    application = create_application()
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


if __name__ == "__main__":
    main()
