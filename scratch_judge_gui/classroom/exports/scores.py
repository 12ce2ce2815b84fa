"""Marks taken together: averages, totals, ranks, and what is still open among them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from scratch_judge_gui.classroom.intake.words import listing
from scratch_judge_gui.classroom.model import ClassProblem, Gradebook, Mark, Pupil
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.scoring import score


def marks_by_pupil(gradebook: Gradebook) -> dict[Pupil, list[Mark]]:
    """Each pupil's marks are in the order of the problems."""
    order = {problem.name: at for at, problem in enumerate(gradebook.problems)}
    marks: dict[Pupil, list[Mark]] = {}
    for mark in gradebook.marks:
        marks.setdefault(mark.hand_in.pupil, []).append(mark)
    return {pupil: sorted(own, key=lambda mark: order[mark.hand_in.problem]) for pupil, own in marks.items()}


@dataclass(frozen=True, slots=True)
class Standing:
    """A row of the term's table. Equal totals share a `rank`, as in 1, 2, 2, 4. With no total there is none."""

    pupil: Pupil
    marks: tuple[Mark, ...]
    average: float | None
    total: float | None
    rank: int | None


def standings(gradebook: Gradebook) -> list[Standing]:
    rows = [(pupil, own, total(own)) for pupil, own in marks_by_pupil(gradebook).items()]
    totals = sorted(each for *_, each in rows if each is not None)
    return [
        Standing(
            pupil,
            tuple(own),
            average(own),
            each,
            None if each is None else len(totals) - bisect_right(totals, each) + 1,
        )
        for pupil, own, each in rows
    ]


def is_unfinished(mark: Mark) -> bool:
    """Whether the judge has yet to give the score."""
    return mark.score is None and mark.hand_in.file is not None and not (mark.excused or mark.is_pending)


def needs_review(mark: Mark) -> bool:
    return bool(mark.reviews) and mark.override is None and not mark.excused


def average(marks: Sequence[Mark]) -> float | None:
    """By weight, with 0 for a missing hand-in. None if there is no score at all, or marking is not finished."""
    if len(marks) == 1:
        return marks[0].score
    counted = _counted(marks)
    return (
        sum((mark.score or 0) * mark.weight for mark in counted) / sum(mark.weight for mark in counted)
        if counted
        else None
    )


def total(marks: Sequence[Mark]) -> float | None:
    """The scores times their weights. It is rounded as it is shown, so that totals which look equal are equal."""
    counted = _counted(marks)
    return round(sum((mark.score or 0) * mark.weight for mark in counted), 2) if counted else None


def _counted(marks: Sequence[Mark]) -> list[Mark]:
    """Work that has only the teacher to wait for is no 0."""
    counted = [mark for mark in marks if mark.weight and not (mark.is_pending and mark.score is None)]
    return [] if all(mark.score is None for mark in counted) or any(map(is_unfinished, counted)) else counted


def subtask_scores(problem: ClassProblem, mark: Mark) -> list[float | None]:
    """What each subtask earned of its own score."""
    worths = {result.id: 1.0 for result in mark.results} | {point.id: point.worth for point in problem.points}
    credits = {result.id: result.credit for result in mark.results} | dict(mark.cell_marks)

    def earned(at: int) -> float:
        alone = [replace(each, score=float(other == at)) for other, each in enumerate(problem.subtasks)]
        return score(alone, worths, credits) * problem.subtasks[at].score / 100

    return [
        earned(at) if mark.judged is not None and worths.keys() & subtask.points else None
        for at, subtask in enumerate(problem.subtasks)
    ]


def open_questions(marks: Iterable[Mark]) -> list[str]:
    """Warnings that name the pupils whose scores are not final until the teacher has looked."""
    marks = list(marks)
    warnings: list[str] = []
    if unsure := _names(filter(needs_review, marks)):
        review = Message(
            "scores.review", "Some points need your eye, and earn nothing until you decide: {pupils}.", pupils=unsure
        )
        warnings.append(review)
    if waiting := _names(mark for mark in marks if mark.is_pending):
        pending = Message(
            "scores.pending", "Marks by eye are pending, so these scores are not final: {pupils}.", pupils=waiting
        )
        warnings.append(pending)
    return warnings


def _names(marks: Iterable[Mark]) -> str:
    return listing([pupil.name for pupil in dict.fromkeys(mark.hand_in.pupil for mark in marks)])
