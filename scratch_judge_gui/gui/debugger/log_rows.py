"""A behaviour test's log: what was done and found, and at what game time."""

from collections.abc import Sequence

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QHeaderView

from scratch_judge_gui.gui.debugger.rows import RowCell, Rows
from scratch_judge_gui.gui.theme import Tone
from scratch_judge_gui.testing.record import LogEntry


class LogRows(Rows):
    """The entries from `reached` on are yet to come, and look faint."""

    def __init__(self, *, brief: bool = False) -> None:
        super().__init__("", ["", ""], self._cell)
        self.entries: Sequence[LogEntry] = ()
        self.reached = 0
        time_title = self.tr("Time") if brief else self.tr("Game time")
        self.set_title(0, time_title)
        self.set_title(1, self.tr("What happened"))
        self.setAccessibleName(self.tr("Log of the test"))
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(0, max(map(self.fontMetrics().horizontalAdvance, (time_title, "00.00 s"))) + 24)

    def show_log(self, entries: Sequence[LogEntry]) -> None:
        self.entries, self.reached = entries, len(entries)
        self.clearSelection()
        self.refresh(len(entries))
        self.reveal(next((row for row, entry in enumerate(entries) if entry.kind == "fail"), 0))

    def _cell(self, row: int, column: int) -> RowCell:
        if row >= len(self.entries):
            return RowCell()
        entry = self.entries[row]
        tone = Tone.BAD if entry.kind == "fail" else None
        if column == 0:
            seconds = f"{entry.seconds:.2f}".replace(".", QLocale().decimalPoint())
            return RowCell(self.tr("{seconds} s").format(seconds=seconds), tone, muted=True)
        icon, icon_tone, meaning = {
            "action": ("run", Tone.ACCENT, self.tr("Action")),
            "pass": ("tick", Tone.GOOD, self.tr("Passed")),
            "fail": ("wrong", Tone.BAD, self.tr("Failed")),
            "comment": ("written", Tone.MUTED, self.tr("Comment")),
        }[entry.kind]
        return RowCell(entry.message, tone, icon, meaning, row >= self.reached, icon_tone)
