"""Faults of the program's own, from any thread: each is written to a log, and shown so that it can be copied.

Code that catches an unexpected error passes it on with `logging.getLogger(__name__).exception(...)`.
"""

import logging
import platform
import sys
import threading
from datetime import datetime
from pathlib import Path

import platformdirs
from PySide6.QtCore import QObject, Qt, Signal, Slot
from PySide6.QtGui import QFontDatabase, QGuiApplication
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.layout import column
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.version import __version__

_MOST_LINES = 2000


class FaultDialog(QDialog):
    def __init__(self, log: Path | None) -> None:
        super().__init__()
        advice = tr(
            "What you just did may not have worked. You can go on, or start the program again. "
            "To get the fault mended, copy this report and send it to whoever gave you the program. "
            "It may hold the names of files and pupils, so read it first."
        )
        saved = tr("It is also in {path}", path=log) if log else tr("It could not be saved.")
        self.where = PlainLabel(saved, wrap=True)
        self.where.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True, maximumBlockCount=_MOST_LINES)
        self.report.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.report.setAccessibleName(tr("The report"))
        buttons = QDialogButtonBox()
        self.copy_button = buttons.addButton(tr("&Copy the Report"), QDialogButtonBox.ButtonRole.ActionRole)
        self.copy_button.clicked.connect(self._copy)
        buttons.addButton(tr("Close"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.rejected.connect(self.reject)

        heading = PlainLabel(tr("Scratch Judge met a fault of its own."), bold=True, scale=1.2)
        column(heading, PlainLabel(advice, wrap=True), self.report, self.where, buttons, on=self, spacing=theme.GAP)
        self.setWindowTitle(tr("Scratch Judge"))
        self.setModal(True)  # Otherwise a dialog that is already open would block it.
        self.resize(680, 420)
        self.copy_button.setFocus()

    def add(self, report: str) -> None:
        self.report.appendPlainText(report)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.report.toPlainText())
        self.copy_button.setText(tr("&Copied"))


LARGEST_LOG = 1_000_000
_LOGGER = logging.getLogger("scratch_judge_gui")


def default_log_path() -> Path:
    return platformdirs.user_log_path("scratch-judge", appauthor=False) / "faults.log"


class FaultLog(QObject):
    _recorded = Signal(str, bool)

    def __init__(self, path: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._path = path
        self._seen: set[str] = set()
        self.dialog: FaultDialog | None = None
        # Queued, since a fault can come from another thread, or from the middle of painting.
        self._recorded.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def catch_all(self) -> None:
        handler = logging.Handler(logging.ERROR)
        handler.emit = self._record  # type: ignore[method-assign]
        _LOGGER.addHandler(handler)
        sys.excepthook = lambda _kind, error, _trace: _LOGGER.error("Uncaught error", exc_info=error)
        threading.excepthook = _log_thread_fault

    def _record(self, record: logging.LogRecord) -> None:
        """The handler's lock lets one thread in at a time."""
        details = logging.Formatter().format(record)
        # A fault while painting comes again and again, and must not fill the disk or bury the screen.
        if details in self._seen:
            return
        self._seen.add(details)
        setting = f"Scratch Judge {__version__}, Python {platform.python_version()}, {platform.platform()}"
        report = f"{datetime.now():%Y-%m-%d %H:%M:%S} {setting}\n{details}\n"
        if sys.stderr:
            print(report, file=sys.stderr)
        self._recorded.emit(report, self._append(report))

    def _append(self, report: str) -> bool:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            if self._path.exists() and self._path.stat().st_size > LARGEST_LOG:
                self._path.replace(self._path.with_suffix(".old.log"))
            with self._path.open("a", encoding="utf-8", errors="backslashreplace") as log:
                log.write(f"{report}\n")
        except OSError:
            return False
        return True

    @Slot(str, bool)
    def _show(self, report: str, saved: bool) -> None:
        if self.dialog is None:
            self.dialog = FaultDialog(self._path if saved else None)
            self.dialog.finished.connect(self._forget_dialog)
            self.dialog.show()
        self.dialog.add(report)

    def _forget_dialog(self) -> None:
        self.dialog = None


def _log_thread_fault(fault: threading.ExceptHookArgs) -> None:
    if not isinstance(fault.exc_value, SystemExit):
        _LOGGER.error("Uncaught error in a thread", exc_info=fault.exc_value)
