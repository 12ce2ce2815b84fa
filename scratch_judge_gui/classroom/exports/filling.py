"""Fills scores into the worksheet or gradebook that the teacher downloaded from Moodle or Canvas."""

import csv
import html
import io
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from scratch_judge_gui.classroom.exports.cells import looks_like_formula, number_text, printable
from scratch_judge_gui.classroom.exports.scores import average, is_unfinished, marks_by_pupil, needs_review
from scratch_judge_gui.classroom.exports.sheets import by_problem
from scratch_judge_gui.classroom.intake.grade_sheets import (
    CanvasSheet,
    MoodleSheet,
    assignment_title,
    find_sheet,
    number_in,
)
from scratch_judge_gui.classroom.intake.pairing import group_warning, may_be_group, pair
from scratch_judge_gui.classroom.intake.platforms import canvas_name, moodle_name
from scratch_judge_gui.classroom.intake.tables import Table, cell, read_table
from scratch_judge_gui.classroom.intake.words import listing, spelling
from scratch_judge_gui.classroom.model import Gradebook, Mark, Pupil
from scratch_judge_gui.files.saving import save_bytes
from scratch_judge_gui.messages import JudgeError, Message

_NOT_FOUND = Message(
    "fill.not-found", "Not found in the sheet, or found there more than once, so their scores were not filled in"
)
_NO_SCORE = Message("fill.no-score", "No score, so their grades were left as they were")
_UNFINISHED = Message("fill.unfinished", "Marking is not finished, so their grades were left as they were")
_PENDING = Message("fill.pending", "Marks by eye are pending, so their grades were left as they were")
_REVIEW = Message("fill.review", "Some points need your eye, and earn nothing until you decide")
_EXCUSED_HERE = Message("fill.excused-here", "Excused, so their grades were left as they were")
_BY_NAME = Message(
    "fill.by-name", "Found by name only, as the sheet has other numbers. Check that it is this assignment's"
)
_REPLACED = Message("fill.replaced", "An earlier grade was replaced")
_EXCUSED = Message("fill.excused", "Excused in Canvas, and left so")
_LOCKED = Message("fill.locked", "Moodle will not take these grades, as they are locked")
_SKIPPED = Message(
    "fill.skipped",
    'When you upload, tick "Allow updating records that have been modified more recently in Moodle than in the '
    'spreadsheet". Otherwise Moodle skips those who have a grade or a comment already',
)
_NOT_ASSIGNED = Message("fill.not-assigned", "Canvas has N/A for them and takes no grade, so it was left so")
_STALE = Message("fill.stale", "The hand-in has changed since you gave the score or comment")


class ColumnUnclear(JudgeError):
    """Canvas's gradebook has several assignments. Call `fill_in` again with one of `columns`."""

    def __init__(self, message: str, columns: list[str]) -> None:
        super().__init__(message)
        self.columns = columns


def assignment_columns(template: Path) -> list[str]:
    """The headings that `fill_in` takes as `column`. Moodle's worksheet has none."""
    sheet = _open(template)[1]
    return list(sheet.assignments) if isinstance(sheet, CanvasSheet) else []


def fill_in(
    gradebook: Gradebook, template: Path, path: Path, column: str | None = None, problem: str | None = None
) -> list[str]:
    """Saves `template` as `path` with the scores in it, and returns warnings.

    The score is that of `problem`, or else the average. Canvas may also have a column named after each problem.
    """
    names = [each.name for each in gradebook.problems]
    if problem is not None and problem not in names:
        raise JudgeError(
            Message(
                "fill.no-problem",
                'This class has no problem "{name}". Choose from {names}.',
                name=problem,
                names=listing(names),
            )
        )
    if path.suffix.lower() != ".csv":
        raise JudgeError(
            Message(
                "fill.suffix",
                "{path} cannot be saved: Moodle and Canvas take only a file that ends in .csv.",
                path=path,
            )
        )
    table, sheet = _open(template)
    chosen = names if problem is None else [problem]
    filler = _Filler(template, table, sheet, marks_by_pupil(gradebook), chosen)
    if isinstance(sheet, MoodleSheet):
        filler.fill_moodle(sheet, chosen)
    else:
        for heading, problems in _canvas_columns(gradebook, template, sheet, column, chosen).items():
            filler.fill_canvas(sheet, heading, problems)
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=table.separator, lineterminator=table.line_end).writerows(table.rows)
    save_bytes(path, text.getvalue().encode("utf-8-sig" if table.has_bom else "utf-8"))
    return filler.warnings()


def _open(template: Path) -> tuple[Table, MoodleSheet | CanvasSheet]:
    table = read_table(template)
    sheet = find_sheet(table.rows)
    if sheet is None or not table.separator:
        raise JudgeError(
            Message(
                "fill.not-a-sheet",
                "{path} is not the CSV file that Moodle or Canvas makes. In Moodle, choose "
                '"Download grading worksheet" in the assignment. In Canvas, choose "Export" in the gradebook.',
                path=template,
            )
        )
    return table, sheet


def _canvas_columns(
    gradebook: Gradebook, template: Path, sheet: CanvasSheet, column: str | None, problems: list[str]
) -> dict[str, list[str]]:
    """The problems whose scores go under each heading."""
    headings = list(sheet.assignments)
    values = {"path": template, "names": listing(headings)}

    def titled(*titles: str) -> str | None:
        wanted = {spelling(title) for title in titles} - {""}
        found = [heading for heading in headings if spelling(assignment_title(heading)) in wanted]
        return found[0] if len(found) == 1 else None

    if not headings:
        raise JudgeError(
            Message(
                "fill.no-assignment",
                "{path} has no assignment. Make one in Canvas, and export the gradebook again.",
                path=template,
            )
        )
    if column is not None:
        if heading := column if column in headings else titled(column):
            return {heading: problems}
        unknown = Message(
            "fill.no-column", '{path} has no single column "{column}". Choose from {names}.', column=column, **values
        )
        raise ColumnUnclear(unknown, headings)
    own = {titled(each.name, each.title): each.name for each in gradebook.problems if each.name in problems}
    if None not in own and len(own) == len(problems):
        return {heading: [name] for heading, name in own.items() if heading}
    if heading := headings[0] if len(headings) == 1 else titled(gradebook.title):
        return {heading: problems}
    several = Message("fill.several", "{path} has several assignments. Choose one of {names}.", **values)
    raise ColumnUnclear(several, headings)


class _Filler:
    def __init__(
        self,
        template: Path,
        table: Table,
        sheet: MoodleSheet | CanvasSheet,
        marks: Mapping[Pupil, list[Mark]],
        problems: list[str],
    ) -> None:
        self._template = template
        self._table = table
        self._marks = marks
        self._files = {
            pupil: [file for mark in own if mark.hand_in.problem in problems for file in mark.hand_in.files]
            for pupil, own in marks.items()
        }
        self._remarks: list[str] = []
        self._concerned: dict[str, dict[object, str]] = {}
        self._pupils = self._find_pupils(sheet)
        self._sheet = sheet

    def fill_moodle(self, sheet: MoodleSheet, problems: list[str]) -> None:
        for at, marks, score in self._scores(problems):
            row = self._table.rows[at]
            before = list(row)
            if score is not None:
                self._put_grade(at, sheet.grade, score, cell(row, sheet.maximum))
                if at in sheet.locked:
                    self._warn(_LOCKED, at)
            if comment := by_problem(marks, [mark.comment for mark in marks]):
                self._put_comment(row, sheet.feedback, comment)
            if row != before and at not in sheet.locked and _would_be_skipped(sheet, before):
                self._warn(_SKIPPED, at)

    def fill_canvas(self, sheet: CanvasSheet, heading: str, problems: list[str]) -> None:
        column = sheet.assignments[heading]
        if all(cell(self._table.rows[at], column) == "N/A" for at in sheet.pupils):
            raise _anonymous_in_canvas(self._template)
        maximum = "" if sheet.maxima is None else cell(self._table.rows[sheet.maxima], column)
        if not maximum:
            self._remarks.append(
                Message(
                    "fill.no-maximum",
                    'The sheet has no points possible for "{heading}", so scores are out of 100.',
                    heading=heading,
                )
            )
        for at, marks, score in self._scores(problems):
            if cell(self._table.rows[at], column).casefold() in ("ex", "excused"):
                self._warn(_EXCUSED, at)
            elif cell(self._table.rows[at], column) == "N/A":
                if score is not None:
                    self._warn(_NOT_ASSIGNED, at)
            elif _is_excused(marks):
                _put(self._table.rows[at], column, "EX")
            elif score is not None:
                self._put_grade(at, column, score, maximum or "100")

    def warnings(self) -> list[str]:
        lists = [
            Message("fill.concerned", "{what}: {pupils}.", what=what, pupils=listing(list(who.values()), len(who)))
            for what, who in self._concerned.items()
        ]
        return lists + list(dict.fromkeys(self._remarks))

    def _find_pupils(self, sheet: MoodleSheet | CanvasSheet) -> dict[int, Pupil]:
        """Our pupil for each row of the sheet. A Moodle group's hand-in counts for each of its members."""
        ours, places = list(self._marks), list(sheet.pupils)
        numbered = list(map(self._as_in_this_assignment, ours))
        found = {}
        for at, other in pair(numbered, list(sheet.pupils.values())).items():
            pupil, theirs = numbered[at], sheet.pupils[places[other]]
            found[places[other]] = ours[at]
            if pupil.platform_id and pupil.platform_id != theirs.platform_id and self._files[ours[at]]:
                self._concerned.setdefault(_BY_NAME, {})[at] = pupil.name
            in_files = {each.name for file in self._files[ours[at]] if (each := canvas_name(file)) and each.name}
            if isinstance(sheet, CanvasSheet):
                self._remarks += [group_warning(name, theirs) for name in in_files if may_be_group(name, theirs.name)]
        if isinstance(sheet, MoodleSheet):
            found |= self._group_members(sheet, found)
        if not found and isinstance(sheet, CanvasSheet) and any(each.key.startswith("canvas:anon_") for each in ours):
            raise _anonymous_in_canvas(self._template)
        if not found:
            raise JudgeError(
                Message(
                    "fill.other-class",
                    "None of the pupils is in {path}. Choose the file of this class.",
                    path=self._template,
                )
            )
        placed = set(found.values())
        for pupil in ours:
            if pupil not in placed and average(self._marks[pupil]) is not None:
                self._concerned.setdefault(_NOT_FOUND, {})[pupil] = pupil.name
        return found

    def _as_in_this_assignment(self, pupil: Pupil) -> Pupil:
        """Moodle numbers a pupil anew in each assignment, and the hand-in's path has the number."""
        if found := next(filter(None, map(moodle_name, self._files[pupil])), None):
            key = f"moodle:{found.number}"
            return replace(pupil, key=key, platform_id=found.number, is_anonymous=found.is_anonymous(pupil))
        return pupil

    def _group_members(self, sheet: MoodleSheet, found: dict[int, Pupil]) -> dict[int, Pupil]:
        """Whatever its heading, the groups' column is the one that has the names of most hand-ins that found nobody."""
        paired = set(found.values())
        counts = Counter(spelling(pupil.name) for pupil in self._marks)
        groups = {name: each for each in self._marks if each not in paired and counts[name := spelling(each.name)] == 1}
        # With the worksheet as the class list, each member also has a row of their own, with nothing in it.
        free = [at for at in sheet.pupils if at not in found or average(self._marks[found[at]]) is None]
        columns = (
            {
                at: groups[name]
                for at in free
                if (name := spelling(cell(self._table.rows[at], column))) and name in groups
            }
            for column in sheet.about
        )
        return max(columns, key=len, default={})

    def _scores(self, problems: list[str]) -> list[tuple[int, list[Mark], float | None]]:
        scores = []
        for at in self._sheet.pupils:
            own = self._marks[self._pupils[at]] if at in self._pupils else []
            marks = [mark for mark in own if mark.hand_in.problem in problems]
            score = average(marks)
            if _is_excused(marks):
                if isinstance(self._sheet, MoodleSheet):
                    self._warn(_EXCUSED_HERE, at)
            elif any(mark.is_pending and (mark.weight or len(marks) == 1) for mark in marks):
                score = None
                self._warn(_PENDING, at)
            elif score is None:
                self._warn(_UNFINISHED if any(map(is_unfinished, marks)) else _NO_SCORE, at)
            if any(map(needs_review, marks)):
                self._warn(_REVIEW, at)
            if any(mark.stale for mark in marks):
                self._warn(_STALE, at)
            scores.append((at, marks, score))
        return scores

    def _put_grade(self, at: int, column: int, score: float, maximum_text: str) -> None:
        maximum = number_in(maximum_text)
        if not maximum:
            raise JudgeError(
                Message(
                    "fill.scale",
                    '{path}: The highest grade is "{grade}", so scores cannot be scaled to it. '
                    "Set the assignment to be graded in points, and download the file again.",
                    path=self._template,
                    grade=maximum_text[:40],
                )
            )
        row = self._table.rows[at]
        grade = min(round(score * maximum / 100, 2), maximum)
        if number_in(cell(row, column)) == grade:
            return
        if cell(row, column):
            self._warn(_REPLACED, at)
        marks = [character for character in maximum_text if character in ".,"]
        _put(row, column, number_text(grade, marks[-1] if marks else "."))

    def _put_comment(self, row: list[str], column: int | None, comment: str) -> None:
        if column is None:
            self._remarks.append(
                Message(
                    "fill.no-comments",
                    'Comments were left out. Turn on "Feedback comments" in the assignment to pass them on.',
                )
            )
            return
        # Moodle shows feedback as HTML.
        text = html.escape(printable(comment).strip(), quote=False).replace("\n", "<br>")
        if looks_like_formula(text):
            text = f"&#{ord(text[0])};{text[1:]}"
        earlier = row[column] if cell(row, column) else ""
        if text not in earlier:
            _put(row, column, f"{earlier}<br>{text}" if earlier else text)

    def _warn(self, what: str, at: int) -> None:
        self._concerned.setdefault(what, {})[at] = self._sheet.pupils[at].name


def _would_be_skipped(sheet: MoodleSheet, row: list[str]) -> bool:
    """Moodle updates a record only if it can read the date beside it, and it reads only English ones."""
    is_dated = cell(row, sheet.graded_on) not in ("", "-")
    has_comment = sheet.feedback is not None and bool(cell(row, sheet.feedback))
    return not sheet.is_english if is_dated else has_comment or bool(cell(row, sheet.grade))


def _anonymous_in_canvas(template: Path) -> JudgeError:
    why = Message(
        "fill.canvas-anonymous",
        "{path} cannot be filled in: Canvas cannot import grades for an anonymous assignment until they are posted.",
        path=template,
    )
    return JudgeError(
        why.advising(
            "Enter the grades in SpeedGrader. Or post them, and download the hand-ins and the gradebook again."
        )
    )


def _is_excused(marks: list[Mark]) -> bool:
    return bool(marks) and all(mark.excused for mark in marks)


def _put(row: list[str], column: int, text: str) -> None:
    row += [""] * (column + 1 - len(row))
    row[column] = text
