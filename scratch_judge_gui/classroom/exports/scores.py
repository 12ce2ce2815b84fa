"""A pupil's marks, taken together."""

from collections.abc import Sequence

from scratch_judge_gui.classroom.model import Gradebook, Mark, Pupil


def marks_by_pupil(gradebook: Gradebook) -> dict[Pupil, list[Mark]]:
    """Each pupil's marks are in the order of the problems."""
    order = {problem.name: at for at, problem in enumerate(gradebook.problems)}
    marks: dict[Pupil, list[Mark]] = {}
    for mark in gradebook.marks:
        marks.setdefault(mark.hand_in.pupil, []).append(mark)
    return {pupil: sorted(own, key=lambda mark: order[mark.hand_in.problem]) for pupil, own in marks.items()}


def is_unfinished(mark: Mark) -> bool:
    return mark.score is None and mark.hand_in.file is not None


def average(marks: Sequence[Mark]) -> float | None:
    """A problem with no hand-in counts as 0. None if there is no score at all, or marking is not finished."""
    if all(mark.score is None for mark in marks) or any(map(is_unfinished, marks)):
        return None
    return sum(mark.score or 0 for mark in marks) / len(marks)
