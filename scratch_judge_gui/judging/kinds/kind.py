"""What the judge asks of each kind of point."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.pool.protocol import Reply, Request
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.problem import Point, Problem
from scratch_judge_gui.workers.process import Parent

Warn: TypeAlias = Callable[[str], None]
# Has a worker answer a request. It gives None once the run is cancelled.
Ask: TypeAlias = Callable[[Request], Reply | None]
# The worker's side, for one project. It takes the kind's own type of request.
Grader: TypeAlias = Callable[[Any], Reply]


class PointKind(ABC):
    """One way of marking."""

    name: str

    @abstractmethod
    def list_points(self, problem: PreparedProblem, found: Problem, first_id: int, warn: Warn) -> Sequence[Point]:
        """The problem's points of this kind, numbered from `first_id`. Raises `JudgeError` if they are unusable."""

    @abstractmethod
    def fingerprint(self, problem: PreparedProblem, point: Point, other_files: object) -> list[object]:
        """What a stored verdict depends on besides the project, the settings and the options, as JSON's types.

        `other_files` changes with any of the folder's files but the pairs. Equal fingerprints are due together.
        """

    @abstractmethod
    def grade(self, job: Job, points: Sequence[Point], ask: Ask) -> Iterator[Result | Point]:
        """Gives a result for each point. A point that turns up on the way comes before the result that adds it."""

    def grades_together(self, problem: PreparedProblem) -> bool:
        """Whether a project's points of this kind depend on each other, and so go to one worker in order."""
        return False

    def fit(self, job: Job) -> Job:
        """Settles what holds for all of a project's points of this kind. Raises `JudgeError` if it does not suit."""
        return job

    def grader(self, project_content: bytes, parent: Parent) -> Grader:
        """Inside a worker: what answers the requests of `grade`, if that makes any."""
        raise NotImplementedError

    def runs_code(self, problem: PreparedProblem) -> bool:
        """Whether grading runs code from the problem's folder, which the teacher must allow."""
        return False

    def named_files(self, problem: PreparedProblem) -> Iterable[Path]:
        """The files that the tests refer to, which may lie outside their folder."""
        return ()
