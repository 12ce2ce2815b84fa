"""The part of trial.py that uses the window: the example class, the game, its debugger, the editors and the manual."""

import time
from collections.abc import Callable
from pathlib import Path

import platformdirs
from PySide6.QtCore import QLibraryInfo, QTranslator
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication

from scratch_judge_gui.gui.app import create_application
from scratch_judge_gui.gui.faults import FaultLog
from scratch_judge_gui.gui.main_window import MainWindow
from scratch_judge_gui.gui.settings import Pairing, SettingsFile
from scratch_judge_gui.resources import EXAMPLES


def use_the_window(folder: Path) -> None:
    # Away from the real classes of whoever runs this.
    platformdirs.user_data_path = platformdirs.user_documents_path = lambda *_, **__: folder
    application, log = create_application(), folder / "faults.log"
    FaultLog(log, application).catch_all()
    translations = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    assert all(QTranslator().load(f"qtbase_{code}", translations) for code in ("es", "zh_CN")), translations
    window = MainWindow(SettingsFile(folder / "settings.json"))
    window.show()
    commands = window.commands
    _mark_the_class(window, folder / "class-marked.png")

    _judge(window, EXAMPLES / "cake-chase/endless-cake.sb3", folder / "game.png")
    _look_at(commands.step_through, folder / "debugger.png", lambda: window.debugger.page is not None)
    _look_at(commands.edit_assignment, folder / "editor.png")

    _judge(window, EXAMPLES / "primes/wrong.sb3", folder / "exercise.png")
    _look_at(commands.help, folder / "manual.png")
    window.close()
    assert not log.exists(), log.read_text(encoding="utf-8")


def _mark_the_class(window: MainWindow, picture: Path) -> None:
    classroom = window.classroom
    window.open_paths([EXAMPLES / "class/hand-ins", EXAMPLES / "primes/tests"])
    _wait_until(lambda: classroom.session and classroom.session.file and not classroom.session.task)
    _pause(1)
    window.grab().save(str(picture))
    grid = classroom.page.grid
    assert grid.rowCount() >= 10, grid.rowCount()


def _judge(window: MainWindow, project: Path, picture: Path) -> None:
    """For a project that passes some of the tests beside it."""
    window.open_and_run(Pairing(project, project.with_name("tests")))
    session = window.session
    _wait_until(lambda: not session.busy and session.results.points and session.results.result(0))
    _pause(1)
    window.grab().save(str(picture))
    assert {session.results.result(row).status for row in range(len(session.results.points))} == {"AC", "WA"}


def _look_at(command: QAction, picture: Path, is_ready: Callable[[], bool] = lambda: True) -> None:
    def shown() -> set:
        return {window for window in QApplication.topLevelWidgets() if window.isVisible()}

    before = shown()
    command.trigger()
    _wait_until(lambda: bool(shown() - before) and is_ready())
    _pause(2)
    (window,) = shown() - before
    window.grab().save(str(picture))
    window.close()


def _pause(seconds: float) -> None:
    end = time.monotonic() + seconds
    _wait_until(lambda: time.monotonic() > end)


def _wait_until(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 180
    while not condition():
        assert time.monotonic() < deadline, "The window did not get there."
        QApplication.processEvents()
        time.sleep(0.01)
