"""Reads the pupils of a class from a spreadsheet, whose headings may be in many languages."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from pathlib import Path

from scratch_judge_gui.classroom.intake.claims import named_pupil
from scratch_judge_gui.classroom.intake.grade_sheets import ROWS_THAT_MAY_BE_THE_HEADER, find_sheet
from scratch_judge_gui.classroom.intake.tables import Table, cell, read_tables
from scratch_judge_gui.classroom.intake.words import spelling
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.messages import JudgeError, Message


class Heading(Enum):
    FULL = auto()
    NAME = auto()  # Beside a column of given names or of surnames, it is the other one.
    PUPIL = auto()
    GIVEN = auto()
    MIDDLE = auto()
    FAMILY = auto()
    FAMILY_FIRST = auto()
    LOGIN = auto()
    OTHER = auto()


_HEADINGS = {
    Heading.FULL: "full name|student name|students name|pupil name|pupils name|learner name|name of student"
    "|name of pupil|student full name|display name|first and last name|name and surname|surname and name"
    "|last name first name|first name last name|surname forename|surname first name|surname given|last first"
    "|vollständiger name|name vorname|nom complet|nom prénom|nom et prénom|nombre completo|nombre y apellidos"
    "|apellidos y nombre|apellidos nombre|nome completo|cognome e nome|volledige naam|imię i nazwisko|nazwisko i imię"
    "|ad soyad|adı soyadı|nama lengkap|họ và tên|họ tên|фио|ф и о|піб|фамилия имя|фамилия и имя|ονοματεπώνυμο"
    "|姓名|学生姓名|學生姓名|氏名|성명|שם מלא|الاسم الكامل|اسم الطالب",
    Heading.NAME: "name|names|nom|nombre|nombres|nome|naam|namn|navn|nimi|név|nume|jméno|nama|tên|имя|ім я|όνομα|名前"
    "|名字|이름|שם|الاسم|नाम|ชื่อ",
    Heading.PUPIL: "student|students|pupil|pupils|learner|child|participant|contestant|schüler|schülerin|schüler in"
    "|élève|élèves|alumno|alumna|alumno a|estudiante|aluno|alunno|studente|leerling|elev|uczeń|ученик|học sinh|学生",
    Heading.GIVEN: "first name|first names|first|given name|given names|given|forename|forenames|legal forename"
    "|student first name|vorname|prénom|voornaam|förnamn|fornavn|etunimi|imię|ad|adı|prenume|名",
    Heading.MIDDLE: "tussenvoegsel|tên đệm",
    Heading.FAMILY: "last name|last|surname|family name|legal surname|student last name|nachname|familienname"
    "|nom de famille|apellido|apellidos|apellido s|sobrenome|apelido|cognome|achternaam|efternamn|etternavn|efternavn"
    "|sukunimi|nazwisko|příjmení|soyad|soyadı|фамилия|прізвище|επώνυμο",
    Heading.FAMILY_FIRST: "họ|họ đệm|họ lót|họ và tên đệm|họ và tên lót|姓|성",
    Heading.LOGIN: "id|student id|pupil id|id number|student number|user name|login|user id|email|email address|mail"
    "|benutzername|学号|學號|mã học sinh|sbd",
    Heading.OTHER: "no|nr|number|class|form|group|year|section|gender|sex|date of birth|dob|notes|klasse|classe|stt"
    "|lớp|班级|序号",
}


_BY_SPELLING = {spelling(text): heading for heading, texts in _HEADINGS.items() for text in texts.split("|")}


def heading_of(text: str) -> Heading | None:
    """A remark in brackets does not count."""
    return _BY_SPELLING.get(spelling(text)) or _BY_SPELLING.get(spelling(text.partition("(")[0]))


_LONGEST_NAME = 200
_MOST_SHEETS = 20
_NOTES = re.compile(r"notes?|instructions?|read ?me|info\w*|hinweise?|notizen|notas|remarques|ghi chú|说明|备注", re.I)
_SENTENCE = re.compile(r"(\S+ ){5}.*|.*\w{3}[.!?]|.*[:。！？].*|(\S+ )+[a-z]{3,} [a-z]{2,}.*")
_NOT_A_NAME = re.compile(r"[\W\d_]*|.*@.*\..*|[a-z]|\d{1,2}[ .-]?[^\W\d_]\d?|[a-z]{1,2}\d{3,}|(fe)?male", re.IGNORECASE)
_REMARK = re.compile(
    r"#.*|.*:|(grand )?(totals?|sum|summe|gesamt|average|count)\b[\W\d]*(pupils|students|rows)?"
    r"|\d+ (pupils|students|rows|records)"
    r"|(exported|generated|printed|created|source|notes?|teacher)(:| on | by | at ).*",
    re.IGNORECASE,
)
_TITLE = re.compile(r".*\b(class|klasse|classe|lớp|year|list|liste|roster|register|report|\d\d?[a-z]|20\d\d)\b.*", re.I)


@dataclass(frozen=True, slots=True)
class _Columns:
    name: list[int]
    logins: tuple[int, ...] = ()
    between: str = " "
    others: tuple[tuple[str, int], ...] = ()


def read_class_list(path: Path) -> list[Pupil]:
    """Reads the sheet that was open, unless that has only notes. Raises `JudgeError` if no sheet has clear names."""
    lists: list[tuple[bool, list[Pupil]]] = []
    failures: list[JudgeError] = []
    for at, table in enumerate(islice(read_tables(path), _MOST_SHEETS)):
        try:
            pupils, has_headings = _read(path, table)
        except JudgeError as error:
            failures.append(error)
            continue
        is_prose = 2 * sum(bool(_SENTENCE.fullmatch(pupil.name)) for pupil in pupils) >= len(pupils)
        is_prose |= not has_headings and bool(_NOTES.fullmatch(pupils[0].name))
        if at == 0 and (has_headings or (len(pupils) > 2 and not is_prose)):
            return pupils
        if not is_prose or (at == 0 and table.separator):
            lists.append((has_headings, pupils))
    if not lists:
        raise failures[0] if failures else _no_pupils(path)
    return max(lists, key=lambda each: (each[0], len(each[1])))[1]


def _read(path: Path, table: Table) -> tuple[list[Pupil], bool]:
    """The pupils, and whether a heading says that they are."""
    if sheet := find_sheet(table.rows):
        return list({pupil.key: pupil for pupil in sheet.pupils.values()}.values()), True
    rows = [cells for row in table.rows if any(cells := [cell(row, at) for at in range(len(row))])]
    top = _header_row(rows)
    if top is None:
        rows = _below_title(rows)
        if 2 * sum(len(row) > 1 for row in rows) <= len(rows):
            rows = _uncut(rows, table.separator)
        columns = _columns_by_content(path, rows)
    else:
        header, rows = rows[top], [row for row in rows[top + 1 :] if row != rows[top]]
        columns = _columns_by_heading(path, header, rows)
        others = (at for at, text in enumerate(header) if text and at not in columns.name)
        columns = replace(columns, others=tuple((header[at], at) for at in others))
        if len(header) == 1:
            rows = _uncut(rows, table.separator)
    pupils = _pupils(path, rows, columns)
    if not pupils:
        raise _no_pupils(path)
    return pupils, top is not None


def _no_pupils(path: Path) -> JudgeError:
    why = Message("list.empty", "{file} has no pupils in it.", file=path)
    return JudgeError(why.advising("Choose a list with one pupil in each row."))


def _uncut(rows: list[list[str]], separator: str) -> list[list[str]]:
    """In a list of one column that was typed by hand, "Surname, Given" has no quotes around it."""
    return [[f"{separator} ".join(filter(None, row))] for row in rows] if separator in (",", ";") else rows


def _pupils(path: Path, rows: list[list[str]], columns: _Columns) -> list[Pupil]:
    pupils = []
    seen: Counter[str] = Counter()
    for row in rows:
        name = columns.between.join(filter(None, (cell(row, at) for at in columns.name)))
        if not any(map(str.isalnum, name)) or _is_remark(row):
            continue
        if len(name) > _LONGEST_NAME:
            why = Message("list.long_name", '{file}: "{name}..." is too long for a name.', file=path, name=name[:40])
            raise JudgeError(why.advising("Look for a quote that is not closed."))
        logins = tuple(filter(None, (cell(row, at).partition("@")[0] for at in columns.logins)))
        details = tuple((heading, cell(row, at)) for heading, at in columns.others)
        pupil = replace(named_pupil(name), other_names=logins, details=details)
        seen[pupil.key] += 1
        pupils.append(replace(pupil, key=f"{pupil.key}#{seen[pupil.key]}") if seen[pupil.key] > 1 else pupil)
    return pupils


def _is_remark(row: list[str]) -> bool:
    first, *rest = filter(None, row)
    # "Sum" is also a surname, but a row of totals has nothing else in words.
    return bool(_REMARK.fullmatch(first[:_LONGEST_NAME])) and (
        first.startswith("#") or first.endswith(":") or not any(map(_may_be_name, rest))
    )


def _header_row(rows: list[list[str]]) -> int | None:
    """The row with the most known headings, so that a title such as "Pupils" above it is passed over."""
    best, most = None, 0
    for at, row in enumerate(rows[:ROWS_THAT_MAY_BE_THE_HEADER]):
        known = [heading for text in row if (heading := heading_of(text))]
        is_better = len(known) > most or (len(known) == most and best == at - 1)
        if is_better and set(known) - {Heading.LOGIN, Heading.OTHER} and not _may_be_pupil(row, known, rows):
            best, most = at, len(known)
    return best


def _may_be_pupil(row: list[str], known: list[Heading], rows: list[list[str]]) -> bool:
    """Some headings are also surnames, such as Child and Ho."""
    first, *rest = filter(None, row)
    if len(known) > 1 or not rest or known[0] in (Heading.FULL, Heading.NAME):
        return False
    return not heading_of(first) or any(other != row and first in other for other in rows)


def _columns_by_heading(path: Path, header: list[str], rows: list[list[str]]) -> _Columns:
    found: dict[Heading, int] = {}
    for at, text in enumerate(header):
        heading = heading_of(text)
        if heading in (None, Heading.LOGIN, Heading.OTHER) or not any(_may_be_name(cell(row, at)) for row in rows):
            continue
        if heading in found and any(cell(row, at) != cell(row, found[heading]) for row in rows):
            why = Message(
                "list.two",
                '{file} has both "{heading}" and "{other}".',
                file=path,
                heading=header[found[heading]],
                other=text,
            )
            raise JudgeError(why.advising("Keep one column of names."))
        found[heading] = at
    logins = tuple(at for at, text in enumerate(header) if heading_of(text) is Heading.LOGIN)
    whole = found.get(Heading.NAME, found.get(Heading.PUPIL))
    given, family = found.get(Heading.GIVEN), found.get(Heading.FAMILY, found.get(Heading.FAMILY_FIRST))
    if Heading.FULL in found:
        return _Columns([found[Heading.FULL]], logins)
    if whole is not None and (given is None or family is None):
        part = family if given is None else given
        if part is None or all(cell(row, part) in cell(row, whole) for row in rows):
            return _Columns([whole], logins)
        given, family = (whole, family) if given is None else (given, whole)
    parts = [at for at in (given, found.get(Heading.MIDDLE), family) if at is not None]
    if Heading.FAMILY_FIRST in found:
        return _Columns(parts[::-1], logins, "" if header[found[Heading.FAMILY_FIRST]] in "姓성" else " ")
    return _Columns(parts, logins)


def _below_title(rows: list[list[str]]) -> list[list[str]]:
    rows = [row for row in rows if not _is_remark(row)]
    is_wide = 2 * sum(sum(map(bool, row)) > 1 for row in rows) > len(rows)
    top = 0
    while top < len(rows) - 1 and sum(map(bool, rows[top])) == 1:
        last = "".join(rows[-1])
        if not is_wide and (not _TITLE.fullmatch("".join(rows[top])[:_LONGEST_NAME]) or _TITLE.fullmatch(last[:99])):
            break
        top += 1
    return rows[top:]


def _columns_by_content(path: Path, rows: list[list[str]]) -> _Columns:
    columns = [[cell(row, at) for row in rows] for at in range(max(map(len, rows), default=0))]
    names = [at for at, texts in enumerate(columns) if 2 * sum(map(_may_be_name, texts)) > len(rows)]
    others = [texts for at, texts in enumerate(columns) if at not in names]
    if any(_may_be_name(first) and any(rest) and not any(map(_may_be_name, rest)) for first, *rest in others):
        raise _needs_header(
            Message("list.headings", "{file}: None of the headings is known to mean a pupil's name.", file=path)
        )
    has_whole_names = any(2 * sum(" " in text for text in columns[at]) > len(rows) for at in names)
    is_two_parts = len(names) == 2 and names[1] == names[0] + 1 and not has_whole_names
    if rows and len(names) != 1 and not is_two_parts:
        raise _needs_header(
            Message("list.column", "{file}: It is not clear which column has the pupils' names.", file=path)
        )
    return _Columns(names, tuple(at for at, texts in enumerate(columns) if any("@" in text for text in texts)))


def _needs_header(why: Message) -> JudgeError:
    return JudgeError(why.advising('Put a row above the pupils that says "Name", or "First name" and "Last name".'))


def _may_be_name(text: str) -> bool:
    return not _NOT_A_NAME.fullmatch(text[:_LONGEST_NAME])
