"""Finds the pupils and columns in Moodle's offline grading worksheet and Canvas's gradebook."""

import re
from collections import Counter
from dataclasses import dataclass

from scratch_judge_gui.classroom.intake.tables import cell
from scratch_judge_gui.classroom.model import Pupil

ROWS_THAT_MAY_BE_THE_HEADER = 30

_PARTICIPANT = re.compile(r"(\D+?)(\d+)")
_DATE = re.compile(r"-|(?=.{10,80}$).*\d{4}.*\d[:.h時时시] ?\d\d.*")
_IN_BRACKETS = re.compile(r".+[(（](.+)[)）]")
_NUMBER = re.compile(r"\d[\d.,]{0,15}")
_CANVAS_ASSIGNMENT = re.compile(r"(.*\S)\s*\(\d+\)", re.DOTALL)
_CANVAS_TOTAL = re.compile(r"(current|final|override) (score|points|grade|status)", re.IGNORECASE)
_YES = "yes ja oui sí sì si sim tak ano áno igen kyllä evet da да так ναι bai có ya 是 はい 예 네 نعم כן"
_NO = "no nein non não nee nej nei nie ne nem ei hayır nu нет ні не όχι ez không tidak 否 いいえ 아니오 아니요 لا לא"


@dataclass(frozen=True, slots=True)
class MoodleSheet:
    """`pupils` is by row, and the rest are columns. One of the columns `about` a pupil may be their group's.

    `locked` are the rows whose grade cannot be changed.
    """

    pupils: dict[int, Pupil]
    grade: int
    maximum: int
    feedback: int | None
    about: range
    graded_on: int
    locked: frozenset[int]
    is_english: bool


@dataclass(frozen=True, slots=True)
class CanvasSheet:
    """`pupils` is by row, `assignments` has each heading's column, and `maxima` is the row of points possible."""

    pupils: dict[int, Pupil]
    assignments: dict[str, int]
    maxima: int | None


def find_sheet(rows: list[list[str]]) -> MoodleSheet | CanvasSheet | None:
    for at in range(min(len(rows), ROWS_THAT_MAY_BE_THE_HEADER)):
        if sheet := _canvas(rows, at) or _moodle(rows, at):
            return sheet
    return None


def number_in(text: str) -> float | None:
    """As in Canvas, the last comma or point is the decimal mark."""
    # A space may part thousands. Anywhere else it parts the items of a scale.
    text = re.sub(r" (?=\d{3}[.,])", "", text)
    if not _NUMBER.fullmatch(text):
        return None
    *whole, last = re.split("[.,]", text)
    return float(f"{''.join(whole)}.{last}" if whole else last)


def assignment_title(heading: str) -> str:
    found = _CANVAS_ASSIGNMENT.fullmatch(heading)
    return found[1] if found else heading


def _headings(row: list[str]) -> list[str]:
    return [cell(row, at).casefold() for at in range(len(row))]


def _canvas(rows: list[list[str]], top: int) -> CanvasSheet | None:
    header = _headings(rows[top])
    named = [header.index(name) for name in ("student", "lastname", "firstname") if name in header]
    if not named or "id" not in header or "section" not in header:
        return None
    logins = [at for at, name in enumerate(header) if name.startswith("sis ")]
    later = {
        cell(rows[top], at): at
        for at, name in enumerate(header)
        if _CANVAS_ASSIGNMENT.fullmatch(name)
        or (at > header.index("section") and name not in ("", "id") and at not in named + logins)
    }
    if not later and not logins:
        return None
    pupils, maxima = {}, None
    for at, row in enumerate(rows[top + 1 :], top + 1):
        name, number = ", ".join(filter(None, (cell(row, column) for column in named))), cell(row, header.index("id"))
        number = re.sub(r"[.,]0+$", "", number)
        if number.isdecimal() and name.casefold() != "student, test":
            others = tuple(filter(None, (cell(row, column) for column in logins)))
            pupils[at] = Pupil(f"canvas:{number}", name or number, number, others)
        elif not number and not pupils and any(number_in(cell(row, column)) is not None for column in later.values()):
            maxima = at
    assignments = {heading: at for heading, at in later.items() if _CANVAS_ASSIGNMENT.fullmatch(heading)} or {
        heading: at for heading, at in later.items() if not _CANVAS_TOTAL.search(heading)
    }
    return CanvasSheet(pupils, assignments, maxima) if pupils else None


def _moodle(rows: list[list[str]], top: int) -> MoodleSheet | None:
    """Moodle translates every heading, so the columns are told by their order and by what they hold."""
    header = _headings(rows[top])
    if sum(map(bool, header)) < 4:
        return None
    first = header.index("identifier") if "identifier" in header else next(at for at, name in enumerate(header) if name)
    found_ids = {at: _PARTICIPANT.fullmatch(cell(rows[at], first)) for at in range(top + 1, len(rows))}
    ids = {at: found for at, found in found_ids.items() if found}
    if len({found[1] for found in ids.values()}) != 1:
        return None
    body = [rows[at] for at in ids]
    if (found_columns := _by_headings(header, body, first) or _by_content(header, body, first)) is None:
        return None
    grade, dates = found_columns
    name = header.index("full name") if "full name" in header else first + 1
    # With anonymous marking there is no column of names, and the status takes its place.
    is_anonymous = (name >= grade - 1 and "full name" not in header) or all("@" in cell(rows[at], name) for at in ids)
    is_anonymous |= (len(ids) > 2 and len({cell(rows[at], name) for at in ids}) == 1) or header[name:][:1] == ["status"]
    pupils = {
        at: Pupil(
            f"moodle:{found[2]}",
            found[0] if is_anonymous else cell(rows[at], name) or found[0],
            found[2],
            tuple(text.partition("@")[0] for text in rows[at][:grade] if "@" in text),
        )
        for at, found in ids.items()
    }
    feedback = header.index("feedback comments") if "feedback comments" in header else dates[-1] + 1
    maximum = header.index("maximum grade") if "maximum grade" in header else grade + 1
    may_change = header.index("grade can be changed") if "grade can be changed" in header else dates[0] - 1
    return MoodleSheet(
        pupils,
        grade,
        maximum,
        feedback if cell(header, feedback) else None,
        range(header.index("group"), header.index("group") + 1) if "group" in header else range(name + 1, grade),
        dates[-1],
        _locked({at: cell(rows[at], may_change).casefold() for at in ids if may_change not in (grade, maximum)}),
        "last modified (grade)" in header,
    )


def _by_headings(header: list[str], rows: list[list[str]], first: int) -> tuple[int, list[int]] | None:
    """The grade's column and the dates'. Mostly, the last date's heading has the grade's in brackets."""
    dates = {found[1].strip(): at for at, name in enumerate(header) if (found := _IN_BRACKETS.fullmatch(name))}
    grade = next((header.index(word) for word in reversed(dates) if word in header), None)
    if grade is None and len(dates) > 1:
        grade = _before_maximum(rows, range(first + 2, sorted(dates.values())[-2]))
    if grade is None:
        return None
    return grade, sorted([at for at in dates.values() if at > grade] or dates.values())[-2:]


def _by_content(header: list[str], rows: list[list[str]], first: int) -> tuple[int, list[int]] | None:
    """The same, from the order: grade, maximum, perhaps a state, whether it may change, and then two dates."""
    dated = [at for at in range(first + 5, len(header)) if all(_DATE.fullmatch(cell(row, at)) for row in rows)]
    for at, date in enumerate(dated[:-1]):
        if (grade := _before_maximum(rows, range(max(first + 3, date - 3), date - 1))) is not None:
            return grade, [date, dated[at:][:3][-1]]
    return None


def _locked(answers: dict[int, str]) -> frozenset[int]:
    """In a language that the table lacks, the rarer of two answers is taken for "no"."""
    counts = Counter(answers.values())
    noes = {word for word in counts if word in _NO.split()}
    if not noes and len(counts) == 2:
        noes = {min(counts, key=lambda word: (word in _YES.split(), counts[word]))}
    return frozenset(at for at, word in answers.items() if word in noes)


def _before_maximum(rows: list[list[str]], columns: range) -> int | None:
    """The maximum is the last column with one number all the way down, and the grade stands before it."""
    for column in reversed(columns):
        if len({cell(row, column) for row in rows}) == 1 and number_in(cell(rows[0], column)):
            grades = {cell(row, column - 1) for row in rows} - {""}
            return column - 1 if all(number_in(grade) is not None for grade in grades) else None
    return None
