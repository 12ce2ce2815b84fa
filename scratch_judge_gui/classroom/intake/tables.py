"""Reads a CSV or XLSX file as rows of text."""

import csv
import io
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from scratch_judge_gui.files.text import MEGABYTE, read_bytes
from scratch_judge_gui.messages import JudgeError, Message

MAX_TABLE_BYTES = 20 * MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 200

_ROWS_THAT_TELL_THE_SEPARATOR = 50
_END = "\uffff"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))


@dataclass(frozen=True, slots=True)
class Table:
    """`separator` is empty for a workbook. The rest is what it takes to write a CSV file back as it was."""

    rows: list[list[str]]
    separator: str = ""
    has_bom: bool = False
    line_end: str = "\r\n"


def read_table(path: Path) -> Table:
    return next(read_tables(path), Table([]))


def read_tables(path: Path) -> Iterator[Table]:
    """A CSV file's one table, or a workbook's sheets that are not empty, beginning with the one that was open."""
    content = read_bytes(path, MAX_TABLE_BYTES)
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        why = Message("table.old_excel", "{file} is an old Excel file, or has a password.", file=path)
        raise JudgeError(why.advising("Save it as .xlsx with no password."))
    for table in map(Table, _sheets(path, content)) if content.startswith(b"PK\3\4") else [_csv_table(path, content)]:
        if len(table.rows) > MAX_ROWS:
            why = Message("table.rows", "{file} has more than {most:,} rows.", file=path, most=MAX_ROWS)
            raise JudgeError(why.advising("Keep only the rows of this class."))
        yield table


def cell(row: list[str], column: int) -> str:
    """The text with plain, single spaces. A short row has empty cells at its end."""
    text = row[column] if column < len(row) else ""
    return unicodedata.normalize("NFC", " ".join(text.translate(_INVISIBLE).split()))


def _csv_table(path: Path, content: bytes) -> Table:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        why = Message("table.encoding", "{file} is not UTF-8 text.", file=path)
        raise JudgeError(why.advising('In your spreadsheet program, save it as "CSV UTF-8".'))
    if text[:4].lower() == "sep=" and text[5:6] in ("\r", "\n"):
        separator, text = text[4], text[5:].lstrip("\r\n")
    else:
        separator = max("\t;,|", key=lambda separator: _fit(text, separator))
    # A quote that is never closed swallows this last line.
    reader = csv.reader(chain(io.StringIO(text, newline=""), [_END]), delimiter=separator)
    # Moodle's worksheet holds each pupil's whole online text in one cell.
    csv.field_size_limit(max(csv.field_size_limit(), MAX_TABLE_BYTES))
    try:
        *rows, last = islice(reader, MAX_ROWS + 2)
    except csv.Error as error:
        why = Message(
            "table.csv",
            "{file}, line {line}: This cannot be read as CSV ({why}).",
            file=path,
            line=reader.line_num,
            why=error,
        ).plainly("{file}, line {line}: This cannot be read as CSV.")
        raise JudgeError(why) from None
    if last != [_END] and len(rows) <= MAX_ROWS:
        why = Message("table.quote", '{file}, row {row}: A quote (") is not closed.', file=path, row=len(rows) + 1)
        raise JudgeError(why.advising("Close it or delete it."))
    if (width := max(map(len, rows), default=0)) * len(rows) > MAX_ROWS * MAX_COLUMNS:
        why = Message("table.columns", "{file} has {width:,} columns, which is too many.", file=path, width=width)
        raise JudgeError(why.advising("Keep only those that are needed."))
    is_crlf = text.partition("\n")[0].endswith("\r")
    return Table(rows, separator, content.startswith(b"\xef\xbb\xbf"), "\r\n" if is_crlf else "\n")


def _fit(text: str, separator: str) -> tuple[int, bool]:
    """How many rows the separator cuts into the same number of cells. csv.Sniffer is misled by a title."""
    sample = io.StringIO(text[:100_000], newline="")
    rows = list(islice(csv.reader(sample, delimiter=separator), _ROWS_THAT_TELL_THE_SEPARATOR))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values(), default=0), separator != "," if widths else separator == ","


def _sheets(path: Path, content: bytes) -> Iterator[list[list[str]]]:
    # Imported late: it is slow to load.
    import openpyxl

    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()) > 5 * MAX_TABLE_BYTES:
            why = Message("table.large", "{file} is too large.", file=path)
            raise JudgeError(why.advising("Copy the class to a workbook of its own."))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
            with warnings.catch_warnings(action="ignore"):
                # Some programs state a wrong size.
                sheet.reset_dimensions()
                cells = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), 50 * MAX_ROWS)
                filled = islice((row for row in cells if row.count(None) < len(row)), MAX_ROWS + 1)
                rows = [_texts(row) for row in filled]
            if rows:
                yield rows
    except JudgeError:
        raise
    except Exception:
        # openpyxl lets through whatever its zip and XML readers raise.
        why = Message("table.workbook", "{file} cannot be read as a workbook.", file=path)
        raise JudgeError(why.advising("Save it again as .xlsx or .csv.")) from None


def _texts(row: tuple[object, ...]) -> list[str]:
    last = max(at for at, value in enumerate(row) if value is not None)
    return [_text(value) for value in row[: last + 1]]


def _text(value: object) -> str:
    return "" if value is None else str(int(value) if isinstance(value, float) and value.is_integer() else value)
