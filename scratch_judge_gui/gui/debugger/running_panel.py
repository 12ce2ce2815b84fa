"""The scripts that are running, and under the current one the custom blocks that it is inside."""

from typing import NamedTuple

from PySide6.QtCore import QLocale, Signal

from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay import BlockName
from scratch_judge_gui.replay.view import CallView, ThreadView


class _Hidden(NamedTuple):
    calls: int


class RunningRows(Rows):
    block_chosen = Signal(int, object)  # an owner, and a BlockName

    def __init__(self, session: DebugSession) -> None:
        super().__init__("", [""], self._cell)
        self._session = session
        self._entries: list[ThreadView | CallView | _Hidden] = []
        self.set_title(0, tr("Running scripts"))
        self.setAccessibleName(tr("Running scripts"))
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
                return RowCell("    " + tr("{count} earlier calls", count=QLocale().toString(calls)), muted=True)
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
