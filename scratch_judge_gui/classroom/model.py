"""Who handed in what, and the marks that came of it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from scratch_judge_gui.judging import Result
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.limits import DEFAULT_LIMITS, LimitsInForce
from scratch_judge_gui.problem.settings.model import Subtask


@dataclass(frozen=True, slots=True)
class Pupil:
    """One row of a class. `key` tells two pupils of one name apart, and never changes.

    `platform_id` is Moodle's participant number or Canvas's user id. `other_names` are what else a class list says
    that a file may be named after, such as a login. `details` are the list's other columns, as headings and texts.
    """

    key: str
    name: str
    platform_id: str = ""
    other_names: tuple[str, ...] = field(default=(), compare=False)
    details: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    is_listed: bool = field(default=False, compare=False)
    is_anonymous: bool = field(default=False, compare=False)


def namesakes(pupils: Collection[Pupil]) -> set[Pupil]:
    counts = Counter(pupil.name.casefold() for pupil in pupils)
    return {pupil for pupil in pupils if counts[pupil.name.casefold()] > 1}


@dataclass(frozen=True, slots=True)
class HandIn:
    """What a pupil gave for a problem. `file` is a path inside the download, with forward slashes.

    `note` says why a file is missing or of no use, or that it is one of several. `others` are the files passed over.
    Where two files of a class have one path, `file` tells them apart and `path` is the plain one.
    """

    pupil: Pupil
    problem: str
    file: str | None
    note: str = ""
    others: tuple[str, ...] = ()
    path: str | None = field(default=None, compare=False)

    @property
    def files(self) -> tuple[str, ...]:
        return (self.file, *self.others) if self.file else self.others


@dataclass(frozen=True, slots=True)
class Matching:
    """One hand-in for each pupil and problem, in the order of the names. `unmatched` files belong to none.

    `versions` are the numbers by which a platform puts its files in order.
    """

    layout: str
    hand_ins: tuple[HandIn, ...]
    unmatched: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    versions: Mapping[str, int] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, slots=True)
class Terms:
    """How a problem counts in the term. Late work loses `penalty` percent of its score."""

    due: datetime | None = None
    penalty: float = 0.0
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class ClassProblem:
    """One assignment of a class, which may have no points yet.

    Feedback leaves out the data of the points whose ids are in `secret`.

    With `needs_python`, marking runs the problem's own code: its checker, or its behaviour.py.
    `limits` hold for each point that has none of its own.
    """

    name: str
    points: tuple[Point, ...]
    secret: frozenset[int] = frozenset()
    title: str = ""
    needs_python: bool = False
    warnings: tuple[str, ...] = ()
    limits: LimitsInForce = DEFAULT_LIMITS
    terms: Terms = Terms()
    subtasks: tuple[Subtask, ...] = ()


@dataclass(frozen=True, slots=True)
class Mark:
    """What a pupil earned for a problem.

    Scores run from 0 to 100. `judged` is None while there is no file, some point has no result, or
    nothing but marks by eye could give one and none is given.

    `override`, `comment` and `cell_marks` are the teacher's. `stale` means that the hand-in has changed since they were
    given. `cell_marks` are credits by the points' ids, which count in `judged` in place of the results' own.
    `corrections` are the teacher's too, of how this pupil's project is read.

    `waiting` means that marking has work to do here. A file that cannot be judged is judged 0, and has a note.
    `outdated` means that another edition of the judge gave some of the results. They stand until marking renews them.

    `worth` is what all points are worth together. `pending` are the ids of those that wait to be marked by eye.
    `penalty` is the percentage that this mark loses for being `late`. `weight` is its share in an average: none if the
    pupil is `excused`, or while nobody has a score to expect for the problem.
    """

    hand_in: HandIn
    judged: float | None = None
    results: tuple[Result, ...] = ()
    override: float | None = None
    comment: str = ""
    stale: bool = False
    waiting: bool = False
    outdated: bool = False
    corrections: Mapping[str, Any] = field(default_factory=dict)
    cell_marks: Mapping[int, float] = field(default_factory=dict)
    worth: float = 0.0
    pending: tuple[int, ...] = ()
    late: bool = False
    penalty: float = 0.0
    excused: bool = False
    weight: float = 1.0
    has_points: bool = True

    @property
    def score(self) -> float | None:
        """What counts. The teacher's own score is final, so no penalty is taken from it."""
        if self.excused:
            return None
        if self.override is not None:
            return self.override
        return self.judged * (100 - self.penalty) / 100 if self.judged and self.penalty else self.judged

    @property
    def earned(self) -> float | None:
        """The 26 of "26 of 32", where `worth` is 32."""
        return None if self.score is None else round(self.score * self.worth / 100, 6)

    @property
    def reviews(self) -> tuple[Result, ...]:
        """The results that ask for the teacher's eye, and that no mark for their cell has settled."""
        return tuple(result for result in self.results if result.review and result.id not in self.cell_marks)

    @property
    def is_pending(self) -> bool:
        """Whether the score waits for the teacher: for marks by eye, or for the problem's first point."""
        has_no_points = self.hand_in.file is not None and not self.has_points
        return (bool(self.pending) or has_no_points) and self.override is None and not self.excused


@dataclass(frozen=True, slots=True)
class ScoreChange:
    """A score that is no longer the one which the teacher saw. `after` is None where there is none, or none yet."""

    pupil: Pupil
    problem: str
    before: float
    after: float | None


@dataclass(frozen=True, slots=True)
class Gradebook:
    """All that an export needs. There is a mark for each pupil and problem, and pupils are in the marks' order."""

    title: str
    problems: tuple[ClassProblem, ...]
    marks: tuple[Mark, ...]
    is_contest: bool = False


@dataclass(frozen=True, slots=True)
class WrongAnswer:
    """The pupils whose output for a point first goes wrong in `line`, where it has `said`, cut to 200 characters.

    `said` is None if the output had ended. Both are None for a checker or a behaviour test, where `details` tell why.
    """

    point_id: int
    line: int | None
    said: str | None
    details: str
    pupils: tuple[Pupil, ...]
