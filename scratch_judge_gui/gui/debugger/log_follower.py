"""A behaviour test's log, kept in step with the run."""

from collections.abc import Sequence

from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.results.log import LogRows
from scratch_judge_gui.replay.remote.protocol import Seek
from scratch_judge_gui.testing.record import LogEntry


class LogFollower(LogRows):
    def __init__(self, session: DebugSession, entries: Sequence[LogEntry]) -> None:
        super().__init__(brief=True)
        self._session = session
        self.show_log(entries)
        self.clicked.connect(lambda index: self._go_to(index.row()))
        self.entered_row.connect(self._go_to)
        session.changed.connect(self._follow)

    def _go_to(self, row: int) -> None:
        self._session.steer(Seek(self.entries[row].position))

    def _follow(self) -> None:
        view = self._session.view
        reached = sum(min(entry.position, view.length) <= view.position for entry in self.entries)
        if reached != self.reached:
            self.reached = reached
            self.refresh(len(self.entries))
            self.reveal(max(0, reached - 1))
