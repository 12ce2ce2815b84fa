"""The `scratch-judge` command."""

import argparse
import logging
import signal
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from scratch_judge_gui.files.temporary import remove_leftovers
from scratch_judge_gui.gui.faults import FaultLog, default_log_path
from scratch_judge_gui.gui.language import speak
from scratch_judge_gui.gui.main_window import MainWindow
from scratch_judge_gui.gui.settings import SettingsFile, default_settings_path
from scratch_judge_gui.gui.widgets import icons, plain_text
from scratch_judge_gui.gui.widgets.garbage import collect_between_events
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.version import __version__


class WindowKeeper(QObject):
    """Holds the main window, and builds it again when its language changes."""

    def __init__(self, settings_file: SettingsFile) -> None:
        super().__init__()
        self._settings_file, self._settings = settings_file, settings_file.load()
        self.window = self._build()

    def _build(self) -> MainWindow:
        try:
            speak(self._settings.language)
            complaint = ""
        except JudgeError as error:
            complaint = error.message
        window = MainWindow(self._settings_file, self._settings)
        # Queued, since the signal comes from a menu of the window that is to go.
        window.language_changed.connect(self._build_again, Qt.ConnectionType.QueuedConnection)
        window.show()
        if complaint:
            plain_text.show_problem(window, tr("The window stays in English."), complaint)
        return window

    def _build_again(self) -> None:
        QApplication.setQuitOnLastWindowClosed(False)
        go_on = self.window.make_way()
        self.window.deleteLater()
        self.window = self._build()
        QApplication.setQuitOnLastWindowClosed(True)
        go_on(self.window)


def main(arguments: Sequence[str] | None = None) -> int:
    # Before Qt starts, so that -h works with no display.
    try:
        given, complaint = _parser().parse_args(arguments), ""
    except JudgeError as error:
        given, complaint = _parser().parse_args([]), error.message

    threading.Thread(target=remove_leftovers, name="leftovers").start()
    application = create_application()
    FaultLog(default_log_path(), application).catch_all()
    try:
        _keeper = _open_window(application, given, complaint)  # Held, or it would be collected.
    except Exception:
        logging.getLogger(__name__).exception("The window could not open")
        application.exec()  # Until the report is closed.
        return 1
    return application.exec()


def _open_window(application: QApplication, given: argparse.Namespace, complaint: str) -> WindowKeeper:
    keeper = WindowKeeper(SettingsFile(default_settings_path()))
    if sys.platform == "darwin":
        application.installEventFilter(_FilesFromFinder(keeper))
    _close_on_signals(keeper)
    window = keeper.window
    if complaint:
        plain_text.show_problem(window, tr("About the command line:"), complaint)
    if given.paths:
        window.open_paths(given.paths)
    if given.project_file or given.test_folder:
        window.open(given.project_file, given.test_folder)
    window.session.run()
    return keeper


def create_application() -> QApplication:
    application = QApplication(sys.argv[:1])
    collect_between_events(application)
    application.setApplicationName("Scratch Judge")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("scratch-judge")
    application.setWindowIcon(icons.application_icon())
    if sys.platform != "darwin":
        application.setStyle("Fusion")  # Windows 10's own style has no dark theme.
    return application


class _Parser(argparse.ArgumentParser):
    """Started from a shortcut on Windows, the program has no console to complain to."""

    def error(self, message: str) -> NoReturn:
        if sys.stderr is None:
            raise JudgeError(f"{message}\n\n{self.format_usage()}")
        super().error(message)

    def _print_message(self, message: str, file: Any = None) -> None:
        if file is None:
            raise JudgeError(message)
        super()._print_message(message, file)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="scratch-judge",
        description="Opens the Scratch Judge window. Given hand-ins or a project, and tests, it starts marking.",
    )
    parser.add_argument("-p", "--project-file", type=Path, metavar="PROJECT", help="the Scratch project")
    parser.add_argument("-d", "--test-folder", type=Path, metavar="FOLDER", help="the folder with 1.in, 1.out, ...")
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="hand-ins, tests, a class list, a class file or a project"
    )
    parser.add_argument("--version", action="version", version=f"Scratch Judge {__version__}")
    return parser


class _FilesFromFinder(QObject):
    """macOS hands over a double-clicked file as an event, not as an argument."""

    def __init__(self, keeper: WindowKeeper) -> None:
        super().__init__(keeper)
        self._keeper = keeper

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._keeper.window.open_paths([Path(event.file())])
        return False


def _close_on_signals(keeper: WindowKeeper) -> None:
    def leave(status: int) -> None:
        keeper.window.editors.discard()  # A signal cannot wait for an answer.
        keeper.window.close()
        QApplication.exit(status)

    for number in (signal.SIGINT, signal.SIGTERM):
        # Through the event loop, since a signal can land in the middle of any slot.
        signal.signal(number, lambda received, _: QTimer.singleShot(0, lambda: leave(128 + received)))
    # Python handles a signal only while Python code runs, which an idle Qt never does.
    heartbeat = QTimer(keeper, interval=250)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
