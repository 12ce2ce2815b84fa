"""A class as the window shows it. It is read on another thread, so that painting never waits for the file."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from scratch_judge_gui.classroom.class_file import ClassFile, Edit
from scratch_judge_gui.classroom.importing import read_sources
from scratch_judge_gui.classroom.intake.matching import standing_warnings
from scratch_judge_gui.classroom.model import ClassProblem, Mark, Pupil, ScoreChange
from scratch_judge_gui.classroom.reviews import open_reviews
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.kinds.rubric import MANUAL
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import read_settings

_MOST_CURRENT = 4


class CellAddress(NamedTuple):
    """A pupil's key, a problem's name and, unless there is none to show, a point's id."""

    pupil: str
    problem: str
    point: int | None = None


class ItemByEye(NamedTuple):
    point: Point
    levels: list[str]


class ProblemNews(NamedTuple):
    """All that can differ after an edit that stayed within one problem's marks."""

    problem: str
    marks: list[Mark]
    changes: list[ScoreChange]
    undoable: Edit | None
    redoable: Edit | None
    comments: list[str]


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
    step_limits: dict[str, int | None] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    changes: list[ScoreChange] = field(default_factory=list)
    is_contest: bool = False
    items_by_eye: dict[str, list[ItemByEye]] = field(default_factory=dict)

    def mark_at(self, place: CellAddress | None) -> Mark | None:
        return self.marks.get((place.pupil, place.problem)) if place else None

    def with_news(self, news: ProblemNews) -> "ClassSnapshot":
        order = {name: at for at, name in enumerate(self.problems)}
        changes = [*(each for each in self.changes if each.problem != news.problem), *news.changes]
        return replace(
            self,
            marks=self.marks | _by_place(news.marks),
            changes=sorted(changes, key=lambda change: order[change.problem]),
            undoable=news.undoable,
            redoable=news.redoable,
            comments=news.comments,
        )

    def point_names(self, problem: str) -> dict[int, str]:
        """By id. A behaviour test may define more points than the problem lists."""
        names = {point.id: point.name for point in self.problems[problem].points}
        listed = len(names)
        for pupil in self.pupils:
            for result in self.marks[pupil.key, problem].results[listed:]:
                names.setdefault(result.id, result.name)
        return names

    @property
    def current_problems(self) -> list[str]:
        """Those that are looked into unasked: all of a few, or else the latest with work. A term would take seconds."""
        names = list(self.problems)
        if len(names) <= _MOST_CURRENT:
            return names
        with_work = (
            name for name in reversed(names) if any(self.marks[pupil.key, name].hand_in.file for pupil in self.pupils)
        )
        return [next(with_work, names[-1])]

    @property
    def unmarked(self) -> int:
        return sum(mark.waiting for mark in self.marks.values())

    @property
    def pending(self) -> list[tuple[str, str]]:
        """The hand-ins with an item that is yet to be marked by eye."""
        return [key for key, mark in self.marks.items() if mark.pending and mark.is_pending]

    @property
    def changed_since_seen(self) -> list[tuple[str, str]]:
        """The hand-ins whose marks by eye were given for an earlier file."""
        return [
            key
            for key, mark in self.marks.items()
            if mark.stale and any(each.kind == MANUAL and each.id in mark.cell_marks for each in mark.results)
        ]

    @property
    def to_mark_by_eye(self) -> list[tuple[str, str]]:
        return list(dict.fromkeys([*self.pending, *self.changed_since_seen]))

    @property
    def empty_problem(self) -> str | None:
        """The first that has neither tests nor a rubric."""
        return next((name for name, problem in self.problems.items() if not problem.points), None)

    @property
    def reviews(self) -> list[CellAddress]:
        """The first point that needs the teacher's eye in each hand-in."""
        return [CellAddress(*key, found[0].id) for key, mark in self.marks.items() if (found := open_reviews(mark))]

    def next_review(self, after: CellAddress | None) -> CellAddress | None:
        """In the same hand-in, unless that is being looked at already, or else in the next that has one."""
        order, reviews = {key: at for at, key in enumerate(self.marks)}, self.reviews
        start = 0
        if after and (mark := self.mark_at(after)):
            start = order[after[:2]] + any(result.id == after.point for result in open_reviews(mark))
        return next((each for each in reviews if order[each[:2]] >= start), reviews[0] if reviews else None)


def read_snapshot(class_file: ClassFile) -> ClassSnapshot:
    marks, problems = class_file.marks(), class_file.problems()
    matching, sources = class_file.matching(marks), read_sources(class_file)
    return ClassSnapshot(
        class_file.title,
        class_file.path,
        {problem.name: problem for problem in problems},
        list(dict.fromkeys(mark.hand_in.pupil for mark in marks)),
        _by_place(marks),
        sources.problems,
        matching.layout,
        matching.unmatched,
        standing_warnings(matching, sources.unclear),
        class_file.undoable,
        class_file.redoable,
        {problem.name: _step_limit(class_file, problem.name) for problem in problems},
        class_file.earlier_comments(problems[-1].name if problems else None),
        class_file.changes(marks),
        class_file.is_contest,
        {problem.name: _items_by_eye(class_file, problem, marks) for problem in problems},
    )


def read_news(class_file: ClassFile, problem: str) -> ProblemNews:
    """In a long term this takes a small part of the time of `read_snapshot`."""
    marks = class_file.marks([problem])
    changes, comments = class_file.changes(marks, [problem]), class_file.earlier_comments(problem)
    return ProblemNews(problem, marks, changes, class_file.undoable, class_file.redoable, comments)


def _by_place(marks: list[Mark]) -> dict[tuple[str, str], Mark]:
    return {(mark.hand_in.pupil.key, mark.hand_in.problem): mark for mark in marks}


def _items_by_eye(class_file: ClassFile, problem: ClassProblem, marks: list[Mark]) -> list[ItemByEye]:
    """Any pupil's whole result names an item's levels."""
    items = []
    for point in (point for point in problem.points if point.kind == MANUAL):
        marked = (mark for mark in marks if mark.hand_in.problem == problem.name and result_of(mark, point.id))
        if (mark := next(marked, None)) and (
            result := class_file.result(mark.hand_in.pupil.key, problem.name, point.id)
        ):
            items.append(ItemByEye(point, result.facts["levels"]))
    return items


def _step_limit(class_file: ClassFile, problem: str) -> int | None:
    try:
        return read_settings(class_file.problem_folder(problem)).steps
    except JudgeError:  # The problem's warnings tell of that.
        return None


def result_of(mark: Mark, point: int | None) -> Result | None:
    return next((result for result in mark.results if result.id == point), None)


def credit_of(mark: Mark, result: Result) -> float:
    """The teacher's word on a cell comes before the judge's."""
    return mark.cell_marks.get(result.id, result.credit)


def is_failure(mark: Mark, result: Result) -> bool:
    """A level that is given by eye is none, however low."""
    return result.kind != MANUAL and credit_of(mark, result) < 1


def first_failure(mark: Mark) -> Result | None:
    return next((result for result in mark.results if is_failure(mark, result)), None)


def has_failed(mark: Mark) -> bool:
    """A file that is missing or broken has failed too, unless the pupil is excused."""
    if mark.excused:
        return False
    return first_failure(mark) is not None or not (mark.results or mark.waiting or mark.is_pending)
