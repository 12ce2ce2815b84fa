"""Who handed in what, and the marks that came of it."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from scratch_judge_gui.judging import Result
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.limits import DEFAULT_LIMITS, LimitsInForce


@dataclass(frozen=True, slots=True)
class Pupil:
    """`key` tells two pupils of one name apart, and is the same in a later download of the same class.

    `platform_id` is Moodle's participant number or Canvas's user id. `other_names` are what else a class list says
    that a file may be named after, such as a login.
    """

    key: str
    name: str
    platform_id: str = ""
    other_names: tuple[str, ...] = field(default=(), compare=False)


def namesakes(pupils: Collection[Pupil]) -> set[Pupil]:
    counts = Counter(pupil.name.casefold() for pupil in pupils)
    return {pupil for pupil in pupils if counts[pupil.name.casefold()] > 1}


@dataclass(frozen=True, slots=True)
class HandIn:
    """What a pupil gave for a problem. `file` is a path inside the download, with forward slashes.

    `note` says why a file is missing or of no use, or that it is one of several. `others` are the files passed over.
    """

    pupil: Pupil
    problem: str
    file: str | None
    note: str = ""
    others: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Matching:
    """One hand-in for each pupil and problem, in the order of the names. `unmatched` files belong to none."""

    layout: str
    hand_ins: tuple[HandIn, ...]
    unmatched: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ClassProblem:
    """Feedback leaves out the data of the points whose ids are in `secret`.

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


@dataclass(frozen=True, slots=True)
class Mark:
    """What a pupil earned for a problem.

    Scores run from 0 to 100. `judged` is None while there is no file, or some point has no result.

    `override`, `comment` and `cell_marks` are the teacher's. `stale` means that the hand-in has changed since they were
    given. `cell_marks` are credits by the points' ids, which count in `judged` in place of the results' own.
    `corrections` are the teacher's too, of how this pupil's project is read.

    `waiting` means that marking has work to do here. A file that cannot be judged is judged 0, and has a note.
    `outdated` means that another edition of the judge gave some of the results. They stand until marking renews them.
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

    @property
    def score(self) -> float | None:
        return self.judged if self.override is None else self.override


@dataclass(frozen=True, slots=True)
class Gradebook:
    """All that an export needs. There is a mark for each pupil and problem."""

    title: str
    problems: tuple[ClassProblem, ...]
    marks: tuple[Mark, ...]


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
