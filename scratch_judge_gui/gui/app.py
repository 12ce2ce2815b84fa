"""The `scratch-judge` command."""

import argparse
import logging
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from scratch_judge_gui.gui.faults import FaultLog, default_log_path
from scratch_judge_gui.gui.main_window import MainWindow
from scratch_judge_gui.gui.settings import SettingsFile, default_settings_path
from scratch_judge_gui.gui.widgets import icons, plain_text
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.version import __version__


def main(arguments: Sequence[str] | None = None) -> int:
    # Before Qt starts, so that -h works with no display.
    try:
        given, complaint = _parser().parse_args(arguments), ""
    except JudgeError as error:
        given, complaint = _parser().parse_args([]), error.message

    application = create_application()
    FaultLog(default_log_path(), application).catch_all()
    try:
        _window = _open_window(application, given, complaint)  # Held, or it would be collected.
    except Exception:
        logging.getLogger(__name__).exception("The window could not open")
        application.exec()  # Until the report is closed.
        return 1
    return application.exec()


def _open_window(application: QApplication, given: argparse.Namespace, complaint: str) -> MainWindow:
    window = MainWindow(SettingsFile(default_settings_path()))
    if sys.platform == "darwin":
        application.installEventFilter(_FilesFromFinder(window))
    _close_on_signals(window)
    window.show()
    if complaint:
        plain_text.show_problem(window, tr("About the command line:"), complaint)
    if given.paths:
        window.open_paths(given.paths)
    if given.project_file or given.test_folder:
        window.open(given.project_file, given.test_folder)
    window.session.run()
    return window


def create_application() -> QApplication:
    application = QApplication(sys.argv[:1])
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

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._window.open_paths([Path(event.file())])
        return False


def _close_on_signals(window: MainWindow) -> None:
    def leave(status: int) -> None:
        window.editors.discard()  # A signal cannot wait for an answer.
        window.close()
        QApplication.exit(status)

    for number in (signal.SIGINT, signal.SIGTERM):
        # Through the event loop, since a signal can land in the middle of any slot.
        signal.signal(number, lambda received, _: QTimer.singleShot(0, lambda: leave(128 + received)))
    # Python handles a signal only while Python code runs, which an idle Qt never does.
    heartbeat = QTimer(window, interval=250)
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start()
