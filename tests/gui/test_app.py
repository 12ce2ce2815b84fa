"""The command itself, in a process of its own."""

import json
import subprocess
import sys

# Starts the real program with no console, as on Windows, and notes what it shows once it has come to rest.
DRIVER = """
import json, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox
from scratch_judge_gui.gui import app

report, *arguments = sys.argv[1:]
sys.stdout = sys.stderr = None
app.default_settings_path = lambda: Path(report).with_name("settings.json")
app.default_log_path = lambda: Path(report).with_name("faults.log")

class WatchedWindow(app.MainWindow):
    def showEvent(self, event):
        timer = QTimer(self, interval=20)
        timer.timeout.connect(self.report)
        timer.start()

    def report(self):
        if self.isVisible() and not self.session.busy:
            boxes = self.findChildren(QMessageBox)
            shown = {"total": self.page.summary.total.text(), "messages": [box.text() for box in boxes]}
            Path(report).write_text(json.dumps(shown))
            for window in (*boxes, self):
                window.close()

app.MainWindow = WatchedWindow
sys.exit(app.main(arguments))
"""


def start_without_console(tmp_path, *arguments, cwd=None):
    report = tmp_path / "report.json"
    subprocess.run([sys.executable, "-c", DRIVER, report, *arguments], cwd=cwd, check=True, timeout=120)
    return json.loads(report.read_text())


def test_p_and_d_start_judging(tmp_path, exercise):
    pairing = exercise(("a", "a"), ("b", "c"))
    shown = start_without_console(tmp_path, "-p", "../echo.sb3", "-d", ".", cwd=pairing.folder)
    assert shown == {"total": "1 of 2 accepted", "messages": []}


def test_paths_need_no_flags(tmp_path, exercise):
    pairing = exercise(("a", "a"))
    assert start_without_console(tmp_path, pairing.folder, pairing.project)["total"] == "1 of 1 accepted"


def test_with_no_console_a_bad_flag_gets_a_dialog(tmp_path):
    (message,) = start_without_console(tmp_path, "--colour")["messages"]
    assert "--colour" in message


def test_with_a_console_a_bad_flag_is_refused_there():
    command = [sys.executable, "-m", "scratch_judge_gui", "--colour"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert "--colour" in done.stderr
