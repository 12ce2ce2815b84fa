"""Turning what is on the clipboard into tests. Where it could mean two things, the teacher is asked."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.editors.problem.sheet_text import Cells, may_have_heading, read_cells, under_heading
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.dialogs import ask
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.layouts.listing import MOST_FILES
from scratch_judge_gui.problem.lines import split_lines

_MOST_TESTS = MOST_FILES // 2 - 100


class Pasting(QObject):
    told = Signal(str)

    def __init__(self, draft: ProblemDraft, parent: QWidget) -> None:
        super().__init__(parent)
        self._draft, self._parent = draft, parent

    def paste(self, row: int, column: int) -> None:
        clipboard = QGuiApplication.clipboard()
        text = clipboard.text()
        if not (rows := read_cells(text)):
            self.told.emit(tr("There is no text to paste."))
        elif len(rows) == 1 or "\t" in text or "<table" in clipboard.mimeData().html().lower():
            self._take_table(row, column, rows)
        else:
            whole = "\n".join(split_lines(text)).strip("\n")
            answers = {
                tr("A Test for &Each Line"): lambda: self._take_table(row, column, rows),
                tr("All in &One Test"): lambda: self._put(row, column, [[whole]]),
                tr("Cancel"): None,
            }
            ask(self._parent.window(), tr("You are pasting several lines. Is each a test of its own?"), answers)

    def _take_table(self, row: int, column: int, rows: Cells) -> None:
        if (body := under_heading(rows)) is not None:
            self._put(row, column, body, tr("The heading was left out."))
        elif len(rows[0]) > 2:
            why = tr("It has {count} columns. Copy just two: the inputs, and the expected outputs.")
            self._refuse(why.format(count=len(rows[0])))
        elif may_have_heading(rows):
            answers = {
                tr("A &Heading: Leave It Out"): lambda: self._put(row, column, rows[1:]),
                tr("A &Test"): lambda: self._put(row, column, rows),
                tr("Cancel"): None,
            }
            first = plain_text.shorten("  |  ".join(rows[0]), 200)
            question = tr("Is the first row a heading, or a test?")
            ask(self._parent.window(), f"{question}\n\n{first}", answers)
        else:
            self._put(row, column, rows)

    def _put(self, row: int, column: int, rows: Cells, remark: str = "") -> None:
        if row + len(rows) > _MOST_TESTS:
            self._refuse(tr("A problem may have up to {count} tests.", count=_MOST_TESTS))
            return
        replaced = min(len(rows), len(self._draft.pairs) - row)
        self._draft.put(row, column if rows and len(rows[0]) == 1 else 0, rows)
        news = tr("Rows pasted: {count}.", count=len(rows))
        if replaced:
            news += " " + tr("Tests written over: {count}. Ctrl+Z takes that back.", count=replaced)
        self.told.emit(f"{news} {remark}".strip())

    def _refuse(self, why: str) -> None:
        plain_text.show_problem(self._parent.window(), tr("This cannot be pasted."), why)
