"""A class as the window shows it. It is read on another thread, so that painting never waits for the file."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from scratch_judge_gui.classroom.class_file import ClassFile, Edit
from scratch_judge_gui.classroom.importing import read_sources
from scratch_judge_gui.classroom.intake.matching import standing_warnings
from scratch_judge_gui.classroom.model import ClassProblem, Mark, Pupil
from scratch_judge_gui.judging import Result, Status


class CellAddress(NamedTuple):
    """A pupil's key, a problem's name and, unless there is none to show, a point's id."""

    pupil: str
    problem: str
    point: int | None = None


@dataclass
class ClassSnapshot:
    """`marks` are by the pupil's key and the problem's name. `folders` are where the problems came from."""

    title: str = ""
    path: Path | None = None
    problems: dict[str, ClassProblem] = field(default_factory=dict)
    pupils: list[Pupil] = field(default_factory=list)
    marks: dict[tuple[str, str], Mark] = field(default_factory=dict)
    folders: dict[str, Path] = field(default_factory=dict)
    layout: str = ""
    unmatched: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    undoable: Edit | None = None
    redoable: Edit | None = None

    def mark_at(self, place: CellAddress | None) -> Mark | None:
        return self.marks.get((place.pupil, place.problem)) if place else None

    def point_names(self, problem: str) -> dict[int, str]:
        """By id. A behaviour test may define more points than the problem lists."""
        names = {point.id: point.name for point in self.problems[problem].points}
        listed = len(names)
        for pupil in self.pupils:
            for result in self.marks[pupil.key, problem].results[listed:]:
                names.setdefault(result.id, result.name)
        return names

    @property
    def unmarked(self) -> int:
        return sum(mark.waiting for mark in self.marks.values())


def read_snapshot(class_file: ClassFile) -> ClassSnapshot:
    marks = class_file.marks()
    matching, sources = class_file.matching(marks), read_sources(class_file)
    return ClassSnapshot(
        class_file.title,
        class_file.path,
        {problem.name: problem for problem in class_file.problems()},
        list(dict.fromkeys(mark.hand_in.pupil for mark in marks)),
        {(mark.hand_in.pupil.key, mark.hand_in.problem): mark for mark in marks},
        sources.problems,
        matching.layout,
        matching.unmatched,
        standing_warnings(matching, sources.unclear),
        class_file.undoable,
        class_file.redoable,
    )


def result_of(mark: Mark, point: int | None) -> Result | None:
    return next((result for result in mark.results if result.id == point), None)


def first_failure(mark: Mark) -> Result | None:
    return next((result for result in mark.results if result.status is not Status.AC), None)


def has_failed(mark: Mark) -> bool:
    """A file that is missing or broken has failed too."""
    return first_failure(mark) is not None or not (mark.results or mark.waiting)
