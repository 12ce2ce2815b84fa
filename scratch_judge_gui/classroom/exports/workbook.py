"""Writes sheets as an XLSX workbook."""

import io
import math
import re
import unicodedata

from openpyxl import Workbook
from openpyxl.cell.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from scratch_judge_gui.classroom.exports.cells import looks_like_formula, printable
from scratch_judge_gui.classroom.exports.sheets import Column, Holds, Sheet
from scratch_judge_gui.messages import tr

_LONGEST_TITLE = 31
_LINE_POINTS = 15
_TALLEST_ROW = 409
_FILTER_BUTTON = 3
_NARROWEST = 9
_WIDEST = {Holds.NAME: 50, Holds.SCORE: 18, Holds.PART: 18, Holds.VERDICT: 18, Holds.PROSE: 60}
_ALIGNMENT = {
    Holds.NAME: Alignment(horizontal="left", vertical="top", wrap_text=True),
    Holds.SCORE: Alignment(horizontal="right", vertical="top", indent=1),
    Holds.PART: Alignment(horizontal="right", vertical="top", indent=1),
    Holds.VERDICT: Alignment(horizontal="center", vertical="top"),
    Holds.PROSE: Alignment(horizontal="left", vertical="top", wrap_text=True),
}
_RULE = Border(bottom=Side(style="thin", color="D9D9D9"))
_HEADING, _PASSED, _FAILED, _OVERRIDDEN = (
    PatternFill("solid", fgColor=colour) for colour in ("2F4B7C", "E2F0D9", "FBE0DD", "FFF2CC")
)
_HEADING_FONT = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
_SCORE_FONT = Font(name="Calibri", size=11, bold=True)
_OVERRIDDEN_FONT = Font(name="Calibri", size=11, bold=True, italic=True)


def workbook(title: str, sheets: list[Sheet]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.title, book.properties.creator = printable(title), "Scratch Judge"
    for sheet in sheets:
        _write_sheet(book.create_sheet(_title(sheet.title, book.sheetnames)), sheet.columns)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _title(name: str, taken: list[str]) -> str:
    """A sheet's title. Excel refuses some characters, long names, two that differ only in case, and "History"."""
    base = _cut(re.sub(r"[\\/*?:\[\]\s]+", " ", printable(name)), _LONGEST_TITLE).strip("' ") or tr("Marks")
    title, number = base, 1
    while title.casefold() in (other.casefold() for other in [*taken, "History"]):
        number += 1
        title = f"{_cut(base, _LONGEST_TITLE - 4)} {number}"
    return title


def _cut(text: str, units: int) -> str:
    """Excel counts in UTF-16, where an emoji is two."""
    return text.encode("utf-16-le")[: 2 * units].decode("utf-16-le", errors="ignore")


def _write_sheet(page: Worksheet, columns: list[Column]) -> None:
    lines = [1] * (len(columns[0].values) + 1)
    for at, column in enumerate(columns, 1):
        texts = [column.heading + " " * _FILTER_BUTTON, *(str(value or "") for value in column.values)]
        width = min(max(_width(line) for text in texts for line in text.split("\n")) + 2, _WIDEST[column.holds])
        width = max(width, _NARROWEST)
        page.column_dimensions[get_column_letter(at)].width = width
        lines = [max(most, _line_count(text, width)) for most, text in zip(lines, texts, strict=True)]
        _write_column(page, at, column)
    # Excel does not fit rows to their text when it opens a file.
    for row, count in enumerate(lines, 1):
        page.row_dimensions[row].height = min(count * _LINE_POINTS + 3, _TALLEST_ROW)
    page.freeze_panes = "B2"
    page.auto_filter.ref = page.dimensions
    page.print_title_rows = "1:1"
    page.page_setup.orientation = "landscape"
    page.page_setup.fitToHeight = 0
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    if page.oddFooter is not None:
        page.oddFooter.left.text = tr(
            "AC passed, WA wrong answer, TLE too slow, MLE too much memory, RE error. Italics: the teacher's score."
        )


def _write_column(page: Worksheet, at: int, column: Column) -> None:
    heading = _put(page, 1, at, column.heading)
    heading.font, heading.fill, heading.alignment = _HEADING_FONT, _HEADING, _ALIGNMENT[Holds.NAME]
    has_decimals = any(isinstance(value, float) and not value.is_integer() for value in column.values)
    for row, value in enumerate(column.values):
        cell = _put(page, row + 2, at, value)
        cell.alignment, cell.border = _ALIGNMENT[column.holds], _RULE
        if column.holds is Holds.SCORE:
            cell.font, cell.number_format = _SCORE_FONT, "0.00" if has_decimals else "General"
        if row in column.overridden:
            cell.font, cell.fill = _OVERRIDDEN_FONT, _OVERRIDDEN
        if column.holds is Holds.VERDICT and value and value != "PENDING":
            cell.fill = _PASSED if value in ("AC", "100%") else _FAILED


def _put(page: Worksheet, row: int, column: int, value: str | float | None) -> Cell:
    cell = page.cell(row, column)
    assert isinstance(cell, Cell)
    if not isinstance(value, str):
        cell.value = value
    elif value:
        # Excel would read _x0041_ as the letter A.
        cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", printable(value))
        cell.data_type = "s"
        # With this, the text is still text after the teacher has edited the cell.
        cell.quotePrefix = looks_like_formula(value)
    return cell


def _width(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in line)


def _line_count(text: str, width: int) -> int:
    return sum(max(1, math.ceil(_width(line) / (width - 1))) for line in text.split("\n"))
