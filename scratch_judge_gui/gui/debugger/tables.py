"""The tables that follow the run: its input, its output, a behaviour test's log, and the running scripts."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal

from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.results.log import LogRows
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.replay import BlockName
from scratch_judge_gui.replay.remote.protocol import GoToOutputLine, Seek
from scratch_judge_gui.replay.view import CallView, ThreadView
from scratch_judge_gui.testing.record import LogEntry


class InputRows(Rows):
    def __init__(self, session: DebugSession) -> None:
        super().__init__(tr("Input"), ["", ""], self._cell, numbered=True)
        self._session = session
        self._used = 0
        self.when_empty = tr("This test has no input.")
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        before, self._used, count = self._used, self._session.view.input_used, len(self._session.input or ())
        title = tr_count(
            "Input: {used} of {count} line used", "Input: {used} of {count} lines used", count, used=self._used
        )
        self.set_title(1, title)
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
        titles = [tr("Said so far")] if session.expected is None else [tr("Expected"), tr("Output so far")]
        super().__init__(titles[-1], ["", *titles], self._cell, numbered=True)
        self._session = session
        self._written = 0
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


class _Hidden(NamedTuple):
    calls: int


class RunningRows(Rows):
    """The scripts that are running, and under the current one the custom blocks that it is inside."""

    block_chosen = Signal(int, object)  # an owner, and a BlockName

    def __init__(self, session: DebugSession) -> None:
        super().__init__(tr("Running scripts"), [tr("Running scripts")], self._cell)
        self._session = session
        self._entries: list[ThreadView | CallView | _Hidden] = []
        self.when_empty = tr("No script is running.")
        self.clicked.connect(lambda index: self._choose(index.row()))
        self.entered_row.connect(self._choose)
        session.steered.connect(self.clearSelection)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        view, entries = self._session.view, list[ThreadView | CallView | _Hidden]()
        current = None
        for script in view.scripts:
            entries.append(script)
            if script.thread == view.thread:
                entries += [_Hidden(view.depth - len(view.calls))] * (view.depth > len(view.calls))
                entries += reversed(view.calls)
                current = len(entries) - 1
        before, self._entries = self._entries, entries
        self.refresh(len(entries))
        if entries != before and current is not None and not self._session.view_request.playing:
            self.reveal(current)

    def _cell(self, row: int, column: int) -> RowCell:
        view, names = self._session.view, self._session.names
        match self._entries[row : row + 1]:
            case [ThreadView() as script]:
                owner = next((names.owner(each) for each in view.owners if each.owner == script.owner), "")
                text = f"{owner}: {names.block(script.hat)}"
                if script.thread == view.thread and not view.at_frame_end:
                    return RowCell(text, Tone.ACCENT, "run", tr("Ran the last block"))
                return RowCell(text, icon="waiting", meaning=tr("Waits for its turn"))
            case [CallView(_, definition, arguments)]:
                return RowCell(f"    ↳ {names.call(definition, arguments)}", meaning=tr("Inside this custom block"))
            case [_Hidden(calls)]:
                return RowCell("    " + tr_count("{count} earlier call", "{count} earlier calls", calls), muted=True)
        return RowCell()

    def _choose(self, row: int) -> None:
        block: BlockName
        match self._entries[row]:
            case ThreadView() as script:
                owner, block = script.owner, script.block or script.hat
            case CallView() as call if self._session.view.owner is not None:
                owner, block = self._session.view.owner, call.call or call.definition
            case _:
                return
        self.block_chosen.emit(owner, block)
