"""Lays a gradebook out in columns, for any kind of spreadsheet file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from scratch_judge_gui.classroom.exports.cells import number_text
from scratch_judge_gui.classroom.exports.scores import Standing, is_unfinished, needs_review, standings, subtask_scores
from scratch_judge_gui.classroom.model import ClassProblem, Gradebook, Mark, Pupil
from scratch_judge_gui.judging.kinds.rubric import MANUAL
from scratch_judge_gui.messages import Reader, tr, tr_count, translated


class Holds(Enum):
    NAME = auto()
    SCORE = auto()
    PART = auto()  # of one problem's score
    VERDICT = auto()
    PROSE = auto()


@dataclass(frozen=True, slots=True)
class Column:
    """`overridden` are the rows in which the teacher gave the score."""

    heading: str
    holds: Holds
    values: Sequence[str | float | None]
    overridden: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    columns: list[Column]


def sheets_of(gradebook: Gradebook) -> list[Sheet]:
    """One sheet for each problem, behind an overview if there are several."""
    rows = standings(gradebook)
    who = _who([row.pupil for row in rows])
    sheets = [
        Sheet(problem.name, who + _details(problem, [row.marks[at] for row in rows]))
        for at, problem in enumerate(gradebook.problems)
    ]
    if len(sheets) != 1:
        sheets.insert(0, Sheet(tr("Overview"), who + _overview(gradebook, rows)))
    if gradebook.is_contest:
        sheets[0].columns.append(Column(tr("Total"), Holds.SCORE, [row.total for row in rows]))
        sheets[0].columns.append(Column(tr("Rank"), Holds.SCORE, [row.rank for row in rows]))
    return sheets


def as_one_sheet(gradebook: Gradebook) -> list[Column]:
    first, *rest = sheets_of(gradebook)
    return first.columns + [
        replace(column, heading=f"{sheet.title}: {column.heading}")
        for sheet in rest
        for column in sheet.columns
        if column.holds in (Holds.VERDICT, Holds.PART)
    ]


def _who(pupils: list[Pupil]) -> list[Column]:
    ids = [Column(tr("ID"), Holds.NAME, [pupil.platform_id for pupil in pupils])]
    details = [dict(pupil.details) for pupil in pupils]
    return [
        Column(tr("Pupil"), Holds.NAME, [pupil.name for pupil in pupils]),
        *(ids if any(ids[0].values) else []),
        *(
            Column(heading, Holds.NAME, [own.get(heading) for own in details])
            for heading in dict.fromkeys(heading for own in details for heading in own)
        ),
    ]


def _details(problem: ClassProblem, marks: list[Mark]) -> list[Column]:
    verdicts = list(map(_verdicts, marks))
    subtasks = [subtask_scores(problem, mark) for mark in marks] if problem.subtasks else []
    names = {point.id: point.name for point in problem.points}
    # A behaviour test can add points while it runs.
    names |= {result.id: result.name for mark in marks for result in mark.results if result.id not in names}
    return [
        _scores(tr("Score"), marks),
        *(
            Column(
                tr("Point {name}", name=name) if name.isdecimal() else name,
                Holds.VERDICT,
                [own.get(id) for own in verdicts],
                frozenset(at for at, mark in enumerate(marks) if id in mark.cell_marks),
            )
            for id, name in sorted(names.items())
        ),
        Column(tr("Comment"), Holds.PROSE, [mark.comment for mark in marks]),
        Column(tr("Note"), Holds.PROSE, [_note(mark) for mark in marks]),
        Column(tr("File"), Holds.NAME, [mark.hand_in.path or mark.hand_in.file for mark in marks]),
        *(
            [Column(tr("Earned"), Holds.PART, list(map(earned_text, marks)))]
            if any(mark.worth for mark in marks)
            else []
        ),
        *(
            Column(tr("Subtask {number}", number=at + 1), Holds.PART, [_rounded(own[at]) for own in subtasks])
            for at in range(len(problem.subtasks))
        ),
    ]


def earned_text(mark: Mark) -> str:
    """Such as "26 of 32". Empty where there is no score, or no point."""
    if mark.earned is None or not mark.worth:
        return ""
    return tr("{earned} of {worth}", earned=number_text(mark.earned, "."), worth=number_text(mark.worth, "."))


def _verdicts(mark: Mark) -> dict[int, str]:
    """The teacher's mark for a cell stands in place of the judge's. An item by eye has a credit, and no verdict."""
    by_eye = {result.id for result in mark.results if result.kind == MANUAL}
    verdicts = {result.id: result.status.value for result in mark.results}
    for id, credit in mark.cell_marks.items():
        share = f"{credit:.0%}"
        verdicts[id] = share if id in by_eye else {0.0: "WA", 1.0: "AC"}.get(credit, share)
    return verdicts


def _overview(gradebook: Gradebook, rows: list[Standing]) -> list[Column]:
    marks = [row.marks for row in rows]
    return [
        Column(tr("Average"), Holds.SCORE, [_rounded(row.average) for row in rows]),
        *(_scores(problem.name, [own[at] for own in marks]) for at, problem in enumerate(gradebook.problems)),
        Column(tr("Comment"), Holds.PROSE, [by_problem(own, [mark.comment for mark in own]) for own in marks]),
        Column(tr("Note"), Holds.PROSE, [by_problem(own, [_note(mark) for mark in own]) for own in marks]),
    ]


def by_problem(marks: Sequence[Mark], texts: Sequence[str]) -> str:
    """A line for each problem with a text, or just the text if it is the same for all."""
    if len(set(texts)) == 1:
        return texts[0]
    return "\n".join(f"{mark.hand_in.problem}: {text}" for mark, text in zip(marks, texts, strict=True) if text)


def _scores(heading: str, marks: list[Mark]) -> Column:
    overridden = frozenset(at for at, mark in enumerate(marks) if mark.override is not None)
    return Column(heading, Holds.SCORE, [_rounded(mark.score) for mark in marks], overridden)


def _rounded(score: float | None) -> float | None:
    return None if score is None else round(float(score), 2)


def _note(mark: Mark) -> str:
    if mark.excused:
        return tr("Excused.")
    notes = []
    if mark.late and mark.penalty and mark.override is None:
        notes.append(tr("Late, so {percent}% of the score is taken off.", percent=number_text(mark.penalty, ".")))
    elif mark.late:
        notes.append(tr("Late."))
    if mark.is_pending:
        notes.append(tr("Marks by eye are pending."))
    if needs_review(mark):
        notes.append(tr_count("{count} point needs your eye.", "{count} points need your eye.", len(mark.reviews)))
    if mark.override is not None and mark.judged is not None:
        judged = number_text(mark.judged, ".")
        notes.append(tr("Score overridden by the teacher (the tests gave {score}).", score=judged))
    elif mark.override is not None:
        notes.append(tr("Score overridden by the teacher."))
    if mark.stale:
        notes.append(tr("The hand-in has changed since the teacher's score or comment."))
    if is_unfinished(mark):
        notes.append(tr("Marking is not finished."))
    return " ".join([*notes, translated(mark.hand_in.note, Reader.TEACHER)]).strip()
