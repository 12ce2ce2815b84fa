"""Cells as spreadsheets put them on the clipboard: tabs between them, and quotes around those of several lines."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from scratch_judge_gui.messages import tr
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
