"""Times the window's start, and a game of 300 clones in the debugger: python -m benchmarks.window"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer

from scratch_judge_gui.gui.app import create_application
from scratch_judge_gui.gui.debugger import DebuggerWindow, play_request
from tools.sbuild import build

RUNS = 5
SECONDS = 10
# The timer fires once the window is drawn and the event loop has nothing else to do.
START = """
import os, sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from scratch_judge_gui.gui import app

def leave_when_shown():
    if any(window.isExposed() for window in QApplication.topLevelWindows()):
        QApplication.processEvents()
        os._exit(0)
    QTimer.singleShot(1, leave_when_shown)

run_loop = QApplication.exec
QApplication.exec = lambda *_: (QTimer.singleShot(0, leave_when_shown), run_loop())
app.main([])
"""
GAME = """(var hits 0)
    (sprite Target (costume disc :width 80 :height 80) (script (flag) (show-var hits) (forever (move 3) (bounce))))
    (sprite Bee (costume dot :width 16 :height 12)
      (define (hatch) :warp (repeat 300 (point (random -179 180)) (clone "_myself_")))
      (script (flag) (hide) (hatch))
      (script (when-cloned) (show) (forever (move 5) (bounce) (if (touching "Target") (change hits 1)))))"""


def start_seconds() -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", START], check=True)
    return time.perf_counter() - began


def let_run(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(int(1000 * seconds), loop.quit)
    loop.exec()


def play_clones(folder: Path) -> None:
    (folder / "swarm.sbs").write_text(GAME, encoding="utf-8")
    build(folder / "swarm.sbs", folder / "swarm.sb3")
    window = DebuggerWindow(play_request(folder / "swarm.sb3"))
    window.present()
    while window.session.frames < 30:
        let_run(0.1)
    pictures: list[float] = []
    window.session.pictured.connect(lambda _: pictures.append(time.perf_counter()))
    first, began = window.session.frames, time.perf_counter()
    let_run(SECONDS)
    frames, seconds = window.session.frames - first, time.perf_counter() - began
    print(
        f"300 clones in the debugger: {frames / seconds:.1f} frames and {len(pictures) / seconds:.1f} pictures a second"
    )
    window.close()


def main() -> None:
    print(f"The window is usable after {median(start_seconds() for _ in range(RUNS)):.2f} s")
    application = create_application()
    with tempfile.TemporaryDirectory() as folder:
        play_clones(Path(folder))
    application.quit()


if __name__ == "__main__":
    main()
