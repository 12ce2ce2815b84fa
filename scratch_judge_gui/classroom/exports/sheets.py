"""Lays a gradebook out in columns, for any kind of spreadsheet file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from scratch_judge_gui.classroom.exports.cells import number_text
from scratch_judge_gui.classroom.exports.scores import average, is_unfinished, marks_by_pupil
from scratch_judge_gui.classroom.model import ClassProblem, Gradebook, Mark, Pupil
from scratch_judge_gui.messages import Reader, tr, translated


class Holds(Enum):
    NAME = auto()
    SCORE = auto()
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
    marks = marks_by_pupil(gradebook)
    sheets = [
        Sheet(problem.name, _who(list(marks)) + _details(problem, [own[at] for own in marks.values()]))
        for at, problem in enumerate(gradebook.problems)
    ]
    return sheets if len(sheets) == 1 else [_overview(gradebook, marks), *sheets]


def as_one_sheet(gradebook: Gradebook) -> list[Column]:
    first, *rest = sheets_of(gradebook)
    return first.columns + [
        replace(column, heading=f"{sheet.title}: {column.heading}")
        for sheet in rest
        for column in sheet.columns
        if column.holds is Holds.VERDICT
    ]


def _who(pupils: list[Pupil]) -> list[Column]:
    ids = [Column(tr("ID"), Holds.NAME, [pupil.platform_id for pupil in pupils])]
    return [Column(tr("Pupil"), Holds.NAME, [pupil.name for pupil in pupils]), *(ids if any(ids[0].values) else [])]


def _details(problem: ClassProblem, marks: list[Mark]) -> list[Column]:
    verdicts = [{result.id: result.status.value for result in mark.results} for mark in marks]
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
            )
            for id, name in sorted(names.items())
        ),
        Column(tr("Comment"), Holds.PROSE, [mark.comment for mark in marks]),
        Column(tr("Note"), Holds.PROSE, [_note(mark) for mark in marks]),
        Column(tr("File"), Holds.NAME, [mark.hand_in.file for mark in marks]),
    ]


def _overview(gradebook: Gradebook, marks: dict[Pupil, list[Mark]]) -> Sheet:
    rows = list(marks.values())
    columns = [
        *_who(list(marks)),
        Column(tr("Average"), Holds.SCORE, [_rounded(average(own)) for own in rows]),
        *(_scores(problem.name, [own[at] for own in rows]) for at, problem in enumerate(gradebook.problems)),
        Column(tr("Comment"), Holds.PROSE, [by_problem(own, [mark.comment for mark in own]) for own in rows]),
        Column(tr("Note"), Holds.PROSE, [by_problem(own, [_note(mark) for mark in own]) for own in rows]),
    ]
    return Sheet(tr("Overview"), columns)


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
    notes = []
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
