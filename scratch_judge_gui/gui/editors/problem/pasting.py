"""Tests on the clipboard, as spreadsheets write them. Where a paste could mean two things, the teacher is asked."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.dialogs import ask
from scratch_judge_gui.messages import joined, tr, tr_count
from scratch_judge_gui.problem.layouts.listing import MOST_FILES
from scratch_judge_gui.problem.lines import split_lines

# Not the csv module: Excel leaves a cell such as `"Hi" she said` unquoted, and csv would drop its quotes.
_CELL = re.compile(r'(?:"((?:[^"]++|"")*+)"|([^\t\n]*+))(\t|\n|\Z)')
_ROWS_ABOVE_A_HEADING = 2
_INPUT = re.compile(r"(?:test |sample )?(?:in|inputs?|stdin|questions?|given)")
_OUTPUT = re.compile(r"(?:(?:test|sample|expected|right|correct) )?(?:out|outputs?|stdout|answers?|results?)|expected")

Cells = list[list[str]]


def read_cells(text: str) -> Cells:
    """Rows of equal length. Empty rows go, and so do empty columns at the right."""
    rows: Cells = [[]]
    for match in _CELL.finditer("\n".join(split_lines(text.removeprefix("\ufeff")))):
        rows[-1].append(match[2] if match[1] is None else match[1].replace('""', '"'))
        if match[3] != "\t":
            rows.append([])
    for row in rows:
        while row and not row[-1].strip():
            row.pop()
    width = max(map(len, rows))
    return [row + [""] * (width - len(row)) for row in rows if row]


def write_cells(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(rows)
    return text.getvalue()


def under_heading(rows: Cells) -> Cells | None:
    """The input and output columns, in that order, if a heading names them. A title above it goes too."""
    own_input = tr("Input").casefold()
    own_output = tr("Expected output").casefold()
    for place, row in enumerate(rows[: _ROWS_ABOVE_A_HEADING + 1]):
        words = [" ".join(cell.casefold().replace("_", " ").split()).rstrip(":") for cell in row]
        inputs = [column for column, word in enumerate(words) if word == own_input or _INPUT.fullmatch(word)]
        outputs = [column for column, word in enumerate(words) if word == own_output or _OUTPUT.fullmatch(word)]
        if len(inputs) == len(outputs) == 1:
            return [[each[inputs[0]], each[outputs[0]]] for each in rows[place + 1 :]]
        if len(row) == 1 and (inputs or outputs):
            return rows[1:]
        if sum(map(bool, words)) > 1 or len(row) == 1:
            break
    return None


def may_have_heading(rows: Cells) -> bool:
    """Words above numbers may be a heading in any language, or a test. Only the teacher can tell."""
    has_digit = [any(character.isdigit() for cell in row for character in cell) for row in rows]
    return len(rows) > 1 and not has_digit[0] and all(has_digit[1:])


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
            self._refuse(tr("Copy just two columns: the inputs, and the expected outputs."))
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
            self._refuse(
                tr_count(
                    "An assignment may have {count} test.", "An assignment may have up to {count} tests.", _MOST_TESTS
                )
            )
            return
        replaced = min(len(rows), len(self._draft.pairs) - row)
        self._draft.put(row, column if rows and len(rows[0]) == 1 else 0, rows)
        news = [tr_count("{count} row was pasted.", "{count} rows were pasted.", len(rows)), remark]
        if replaced:
            news.append(tr_count("{count} test was written over.", "{count} tests were written over.", replaced))
            news.append(tr("Ctrl+Z takes that back."))
        self.told.emit(joined(news))

    def _refuse(self, why: str) -> None:
        plain_text.show_problem(self._parent.window(), tr("This cannot be pasted."), why)
