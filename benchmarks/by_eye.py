"""How soon the next pupil's project plays, after its key: python -m benchmarks.by_eye HAND_INS"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QTimer

from scratch_judge_gui.gui.app import create_application
from scratch_judge_gui.gui.main_window import MainWindow
from scratch_judge_gui.gui.settings import SettingsFile

LIMIT_MS = 300
SECONDS_FOR_A_PUPIL = 2
PATIENCE_SECONDS = 60


def wait_until(condition: Callable[[], object], seconds: float = PATIENCE_SECONDS) -> None:
    loop, end, ticks = QEventLoop(), time.perf_counter() + seconds, QTimer(interval=2)
    ticks.timeout.connect(lambda: loop.quit() if condition() or time.perf_counter() > end else None)
    ticks.start()
    loop.exec()
    ticks.stop()


def look_through(window: MainWindow, hand_ins: Path) -> list[float]:
    """The milliseconds from each key to the picture of the first frame."""
    window.open_paths([hand_ins])
    wait_until(lambda: window.by_eye and window.by_eye.gallery.exhibits)
    if window.by_eye is None:
        sys.exit("The class did not open.")
    screen, waits = window.by_eye.screen, []

    def is_playing() -> bool:
        return screen.stages.playing is not None and screen.stages.playing.session.frames > 0

    window.class_commands.play.trigger()
    wait_until(is_playing)
    for _ in window.by_eye.gallery.exhibits[1:]:
        wait_until(lambda: False, SECONDS_FOR_A_PUPIL)
        start = time.perf_counter()
        screen.keys.next.trigger()
        wait_until(is_playing)
        waits.append(1000 * (time.perf_counter() - start))
    return waits


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    application = create_application()
    with tempfile.TemporaryDirectory() as name:
        window = MainWindow(SettingsFile(Path(name, "settings.json")))
        window.resize(1366, 700)
        window.show()
        application.processEvents()
        with patch("scratch_judge_gui.classroom.class_file.classes_folder", return_value=Path(name)):
            waits = look_through(window, Path(sys.argv[1]))
        window.close()
    print(f"{len(waits)} next pupils: median {statistics.median(waits):.0f} ms, longest {max(waits):.0f} ms")
    if max(waits) > LIMIT_MS:
        sys.exit(f"That is more than {LIMIT_MS} ms.")


if __name__ == "__main__":
    main()
