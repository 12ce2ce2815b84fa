"""Noticing that the project has been saved again."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

POLL_MS = 400

_Stamp = tuple[int, int, int]


class FileWatcher(QObject):
    """Tells when a file changes. It polls, as Qt's watcher loses a replaced file and misses network drives."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._path: Path | None = None
        self._reported: _Stamp | None = None
        self._last_seen: _Stamp | None = None
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    def watch(self, path: Path) -> None:
        """Reports changes from the file's present state."""
        self._path = path
        self._reported = self._last_seen = self._stamp()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _poll(self) -> None:
        stamp = self._stamp()
        # A file that is away or still growing is in the middle of being saved.
        settled = stamp is not None and stamp == self._last_seen
        self._last_seen = stamp
        if settled and stamp != self._reported:
            self._reported = stamp
            self.changed.emit()

    def _stamp(self) -> _Stamp | None:
        if self._path is None:
            return None
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
