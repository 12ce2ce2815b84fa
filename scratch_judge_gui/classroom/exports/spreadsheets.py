"""Saves a gradebook as CSV or XLSX."""

import csv
import io
from pathlib import Path

from scratch_judge_gui.classroom.exports.cells import looks_like_formula, number_text, printable
from scratch_judge_gui.classroom.exports.scores import open_questions
from scratch_judge_gui.classroom.exports.sheets import Column, as_one_sheet, sheets_of
from scratch_judge_gui.classroom.model import Gradebook
from scratch_judge_gui.files.saving import not_saved, save_bytes
from scratch_judge_gui.messages import JudgeError, Message

SUFFIXES = (".csv", ".xlsx")


def export(gradebook: Gradebook, path: Path, decimal_mark: str = ".") -> list[str]:
    """Saves the gradebook, and returns warnings.

    Where the decimal mark is a comma, a CSV file has semicolons, as Excel then expects.
    """
    if path.suffix.lower() not in SUFFIXES:
        raise JudgeError(
            Message(
                "export.suffix", "{path} cannot be saved: the name of a gradebook must end in .csv or .xlsx.", path=path
            )
        )
    is_csv = path.suffix.lower() == ".csv"
    save_bytes(path, _csv(as_one_sheet(gradebook), decimal_mark) if is_csv else _xlsx(gradebook, path))
    return open_questions(gradebook.marks)


def _xlsx(gradebook: Gradebook, path: Path) -> bytes:
    # Imported late: openpyxl is slow to load.
    from scratch_judge_gui.classroom.exports.workbook import workbook

    try:
        return workbook(gradebook.title, sheets_of(gradebook))
    except OSError as error:
        # openpyxl writes each sheet to a temporary file first.
        raise not_saved(path, error) from None


def _csv(columns: list[Column], decimal_mark: str) -> bytes:
    text = io.StringIO(newline="")
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",")
    for row in zip(*([column.heading, *column.values] for column in columns), strict=True):
        writer.writerow(_csv_cell(value, decimal_mark) for value in row)
    # Without the byte-order mark, Excel reads UTF-8 as the computer's own code page.
    return text.getvalue().encode("utf-8-sig")


def _csv_cell(value: str | float | None, decimal_mark: str) -> str:
    if not isinstance(value, str):
        return "" if value is None else number_text(value, decimal_mark)
    # Excel in another country cuts at the other separator, so a formula must not start there either.
    other = "," if decimal_mark == "," else ";"
    return other.join(f"'{part}" if looks_like_formula(part) else part for part in printable(value).split(other))
