"""Finds who would gain and who would lose under other tests or rules, while the class keeps those that it has."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.importing import Tests
from scratch_judge_gui.classroom.marking import Marking, Trial
from scratch_judge_gui.classroom.model import Mark, Pupil
from scratch_judge_gui.classroom.reviews import open_reviews
from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.description import store_problem
from scratch_judge_gui.classroom.store.marks import read_mark
from scratch_judge_gui.classroom.store.problems import read_problems
from scratch_judge_gui.files.text import cannot_read
from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.run import run_unless_cancelled
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.layouts.listing import child
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE, Settings

AS_A_TEACHER = Suggestion((), {"check.compare": "answer"})


class ComparedScore(NamedTuple):
    """A score that differs between two markings. With `needs_eye`, the teacher is newly asked something."""

    pupil: Pupil
    problem: str
    before: float
    after: float
    needs_eye: bool = False


def score_changes(pairs: Iterable[tuple[Mark, Mark]]) -> list[ComparedScore]:
    """Of marks before and after, with the greatest loss first. A mark that had no score has not changed."""
    changes = []
    for old, new in pairs:
        needs_eye = bool(open_reviews(new)) and not open_reviews(old)
        if old.score is not None and new.score is not None and (abs(new.score - old.score) > 1e-9 or needs_eye):
            changes.append(ComparedScore(old.hand_in.pupil, old.hand_in.problem, old.score, new.score, needs_eye))
    return sorted(changes, key=lambda change: change.after - change.before)


class Preview:
    """Marks the class under `tests`, with `rule` on top of their settings. Problems that it lacks are passed over.

    The results are stored under their own tests, so taking the change judges nothing twice, and gives these very marks.
    `run` blocks, and counts as marking. `cancel` and `progress` are safe from any thread.
    """

    def __init__(self, class_file: ClassFile, tests: Sequence[Tests], rule: Suggestion | None = None) -> None:
        self._class, self._tests, self._rule = class_file, tests, rule
        self._trials: dict[str, Trial] = {}
        self._marking = Marking(class_file, trials=self._trials)

    @property
    def cancelled(self) -> bool:
        return self._marking.cancelled

    def cancel(self) -> None:
        self._marking.cancel()

    def progress(self) -> tuple[int, int]:
        return self._marking.done, self._marking.total

    def run(self) -> list[ComparedScore]:
        """Raises `JudgeError` for tests that cannot be read. What it gives after `cancel` is incomplete."""
        self._trials.update({each.name: trial for each in self._tests if (trial := self._trial(each))})
        if not self._trials:
            return []
        self._marking.run()
        return score_changes((mark, self._tried(mark)) for mark in self._class.marks(list(self._trials)))

    def _trial(self, tests: Tests) -> Trial | None:
        if (stored := read_problems(self._class.database).get(tests.name)) is None:
            return None
        old = stored.description
        prepared = prepare_problem(tests.folder, run_python=tests.may_run, usual=old.usual, **old.options)
        if self._rule:
            prepared = replace(prepared, settings=self._rule.apply(prepared.settings))
        try:
            with closing(Database(None)) as elsewhere:
                new = store_problem(elsewhere, prepared, self._class.path, old.points)
        except OSError as error:
            raise cannot_read(error.filename, error) from None
        return None if new == old else Trial(stored._replace(description=new), prepared)

    def _tried(self, mark: Mark) -> Mark:
        hand_in = mark.hand_in
        if (hand_in.pupil.key, hand_in.problem) in self._marking.refused:
            return replace(mark, judged=0, results=())
        problem = self._trials[hand_in.problem].problem
        return read_mark(self._class.database, hand_in.pupil, problem, despite_refusal=True).mark


def could_read_as_a_teacher(problem: PreparedProblem) -> bool:
    """Whether to offer that: there are inputs and outputs, and nobody has said how they are marked."""
    has_settings = problem.settings != Settings() or child(problem.folder, SETTINGS_FILE) is not None
    return not has_settings and any(point.kind == IO for point in problem.points)


def results_under(job: Job, rule: Suggestion, cancelled: Callable[[], bool]) -> list[Result]:
    """Blocks. What one project's inputs and outputs would get under another rule, or nothing if it was cancelled."""
    points = tuple(point for point in job.points if point.kind == IO)
    problem = replace(job.problem, settings=rule.apply(job.problem.settings), points=points)
    refitted = make_job(problem, job.project_content, str(job.options.project_file), job.project)
    return run_unless_cancelled(refitted, cancelled)


def preview_as_a_teacher(class_file: ClassFile, problem: str) -> Preview | None:
    """Of reading answers as a teacher would, for a problem that has no settings and no code of its own."""
    stored = read_problems(class_file.database)[problem]
    prepared = class_file.copies.unrun(stored)
    if stored.description.needs_python or not could_read_as_a_teacher(prepared):
        return None
    return Preview(class_file, [Tests(problem, prepared.folder)], AS_A_TEACHER)
