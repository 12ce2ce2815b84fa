"""The input as far as it is used, and the output so far beside what is expected."""

from PySide6.QtCore import QLocale

from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay.remote.protocol import GoToOutputLine


class InputRows(Rows):
    def __init__(self, session: DebugSession) -> None:
        super().__init__("", ["", ""], self._cell, numbered=True)
        self._session = session
        self._used = 0
        self.setAccessibleName(tr("Input"))
        self.when_empty = tr("This point has no input.")
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        before, self._used, count = self._used, self._session.view.input_used, len(self._session.input or ())
        title = tr("Input: {used} of {count} lines used")
        self.set_title(1, title.format(used=QLocale().toString(self._used), count=QLocale().toString(count)))
        self.refresh(count)
        if self._used != before:
            self.reveal(max(0, self._used - 1))

    def _cell(self, row: int, column: int) -> RowCell:
        used = row < self._used
        tone, meaning = Tone.ACCENT if row == self._used - 1 else None, tr("Used") if used else tr("Not used")
        if column == 0:
            return RowCell(str(row + 1), tone, "tick" if used else "", meaning, muted=True)
        return RowCell((self._session.input or [])[row], tone, meaning=meaning, muted=not used)


class OutputRows(Rows):
    """The output so far beside what is expected. With nothing expected, it lists what the sprites said."""

    def __init__(self, session: DebugSession) -> None:
        super().__init__("", [""] * (2 if session.expected is None else 3), self._cell, numbered=True)
        self._session = session
        self._written = 0
        titles = [tr("Said so far")] if session.expected is None else [tr("Expected"), tr("Output so far")]
        for column, title in enumerate(titles, start=1):
            self.set_title(column, title)
        self.setAccessibleName(titles[-1])
        self.when_empty = tr("Nothing yet.")
        self.clicked.connect(lambda index: self._go_to(index.row()))
        self.entered_row.connect(self._go_to)
        self.scrolled.connect(lambda: session.show_rows(self, None, self.rows_in_view))
        session.changed.connect(self._follow)

    def _go_to(self, row: int) -> None:
        self._session.steer(GoToOutputLine(row + 1))

    def _follow(self) -> None:
        session = self._session
        before, self._written = self._written, session.view.output_lines
        self.refresh(max(self._written, len(session.expected or ())))
        if self._written != before:
            line = session.fault.line if session.fault and session.at_fault else None
            self.reveal(max(0, (line or self._written) - 1))

    def _cell(self, row: int, column: int) -> RowCell:
        session, fault = self._session, self._session.fault
        expected = session.expected[row] if session.expected and row < len(session.expected) else None
        written = row < self._written
        got = session.row(None, row) if written else None
        missing = bool(fault and fault.line == row + 1 and not written and session.view.position >= fault.position)
        compared = session.expected is not None and got is not None
        wrong = missing or (compared and (got or "").rstrip() != (expected or ""))
        tone, meaning = (Tone.BAD, tr("Not as expected")) if wrong else (None, "")
        if column == 0:
            return RowCell(str(row + 1), tone, "wrong" if wrong else "tick" if compared else "", meaning, muted=True)
        if column == 1 and session.expected is not None:
            return self._line(expected, tr("(no line)"))._replace(tone=Tone.GOOD if wrong else None)
        cell = self._line(got, tr("(no line)") if missing else "…" if written else "")
        return cell._replace(tone=tone, meaning=tr("Click to see the block that wrote this line"))

    def _line(self, line: str | None, absent: str) -> RowCell:
        return RowCell(line) if line else RowCell(absent if line is None else tr("(empty line)"), muted=True)
