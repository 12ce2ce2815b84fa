"""The files that the first release saved still open, and mean the same."""

import json
import shutil

from scratch_judge_gui import judge
from tests.release.running import EXAMPLES, HERE, launcher, python

FILES = HERE / "files"
# Gives the window a home of its own. In place of the event loop, prints the numbers in its fields and closes it.
OPEN_AND_CLOSE = """
import sys
from pathlib import Path

import platformdirs
from PySide6.QtWidgets import QApplication, QMainWindow, QDoubleSpinBox

home = Path(sys.argv.pop())
platformdirs.user_config_path = platformdirs.user_data_path = platformdirs.user_log_path = lambda *_, **__: home
platformdirs.user_documents_path = lambda: home

def look_and_close(*_):
    for window in QApplication.topLevelWidgets():
        if isinstance(window, QMainWindow):
            print(*(field.value() for field in window.findChildren(QDoubleSpinBox)))
            window.close()
    return 0

QApplication.exec = look_and_close
"""


def test_a_problem_toml(tmp_path):
    shutil.copy(FILES / "problem.toml", tmp_path)
    # The first passes only if the input is split, and numbers are compared loosely. The second was not said last.
    for number, (given, expected) in enumerate([("2 7 8", "8.0001"), ("2 7 8", "7"), ("1 5", "5")], start=1):
        (tmp_path / f"{number}.in").write_text(given, encoding="utf-8")
        (tmp_path / f"{number}.out").write_text(expected, encoding="utf-8")
    run = judge(project_file=EXAMPLES / "primes" / "right.sb3", test_folder=tmp_path)
    assert [result.status for result in run.wait()] == ["AC", "WA", "AC"]
    assert (run.plan.input_into, run.plan.output_from) == ("ask", "last-say")
    assert run.score == 20  # A quarter of the first subtask, which locks the second, and all of the third.

    (tmp_path / "1.in").write_text("1 999999937", encoding="utf-8")
    greedy = judge(project_file=EXAMPLES / "class" / "hand-ins" / "pupil-09.sb3", test_folder=tmp_path).wait()[0]
    assert greedy.status == "MLE" and 2048 < greedy.used_memory < 25600


def test_a_behaviour_toml(tmp_path):
    shutil.copy(FILES / "behaviour.toml", tmp_path)
    results = judge(project_file=FILES / "toy.sb3", test_folder=tmp_path).wait()
    assert [(result.name, result.status) for result in results] == [("Keys", "AC"), ("Mouse", "AC"), ("Mèo", "WA")]
    assert results[2].details.endswith('Say "miaow".')


def test_a_settings_json(tmp_path):
    settings = tmp_path / "settings.json"
    shutil.copy(FILES / "settings.json", settings)
    before = json.loads(settings.read_bytes())
    shown = python("-c", OPEN_AND_CLOSE + launcher("scratch-judge"), tmp_path)
    assert {2500, 64} <= set(map(float, shown.split()))
    after = json.loads(settings.read_bytes())
    assert after["geometry"] != before.pop("geometry"), "the window has not saved its settings"
    assert {key: after.get(key) for key in before} == before
