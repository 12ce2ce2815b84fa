"""Judges whatever in a class has no result yet, and saves each result as it arrives."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from scratch_judge_gui.classroom.class_file import ClassFile, ClassFileError
from scratch_judge_gui.classroom.model import Mark, Pupil
from scratch_judge_gui.classroom.store.database import message_columns
from scratch_judge_gui.classroom.store.description import corrected_test
from scratch_judge_gui.classroom.store.marks import read_mark
from scratch_judge_gui.classroom.store.problems import StoredProblem, read_problems
from scratch_judge_gui.classroom.store.results import save_result
from scratch_judge_gui.judging import Result, Run, Status
from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.prepare import make_job
from scratch_judge_gui.judging.run import run_unless_cancelled
from scratch_judge_gui.messages import JudgeError, Message, find, joined
from scratch_judge_gui.problem.problem import IO

# On Windows, Ctrl-C does not interrupt a wait on a lock, so no wait is longer than this.
_WAIT_SECONDS = 0.1
# Between these shares of the time limit, a faster or a busier computer may give the other verdict.
_NEAR_BELOW, _NEAR_ABOVE = 0.7, 1.5
# A project that is far too slow on so many points in a row, even alone, is not tried on the rest.
_MOST_SLOW_RERUNS = 2
NEAR_THE_LIMIT = "marking.near-limit"


class Trial(NamedTuple):
    """Other tests or rules for one of the class's problems, as they would be stored and as they are run."""

    problem: StoredProblem
    prepared: PreparedProblem


@dataclass(eq=False)
class _Task:
    """One project with one set of corrections, however many pupils have it. `files` has each one's name for it."""

    problem: StoredProblem
    project: str
    corrections: str
    due: set[int] = field(default_factory=set)
    files: dict[Pupil, str] = field(default_factory=dict)
    out_of_time: list[Result] = field(default_factory=list)


class Marking:
    """One pass over the class's `problems`, or over all. To carry on after `cancel` or an edit, make another.

    `run` blocks, so a window calls it on another thread. `cancel` and the attributes are safe from any thread.
    `on_mark` is called on the thread of `run`, with a mark as `ClassFile.mark` gives it, whenever one has gained
    results or a note. They are saved by then. The teacher may edit that mark before a queued signal arrives, so a
    window should read it anew.

    `run_python` allows the code of all problems, or of those it names. A problem that needs it and is not allowed
    stays unmarked, with a line in `warnings`.

    Results that another edition of the judge gave stand, unless the teacher has asked to `renew` them.

    A point that runs out of CPU time may have been slowed by the others. It is saved only after a second run, alone.

    With `trials`, only those are marked, by the problems' names, and no mark of the class changes. `refused` then has
    the pupils' keys and problems whose hand-ins do not suit them.

    `done` of `total` points have been judged in this pass. Identical hand-ins with the same corrections count once.
    """

    def __init__(
        self,
        class_file: ClassFile,
        on_mark: Callable[[Mark], object] = lambda mark: None,
        *,
        problems: Collection[str] | None = None,
        run_python: bool | Collection[str] = False,
        renew: bool = False,
        threads_limit: int = 0,
        debug: bool = False,
        trials: Mapping[str, Trial] | None = None,
    ) -> None:
        self._class, self._database, self._on_mark = class_file, class_file.database, on_mark
        self._problems, self._run_python, self._threads_limit = problems, run_python, threads_limit
        self._renew, self._debug, self._trials = renew, debug, trials
        self._cancelled = threading.Event()
        self._loader = WorkerPool(1)  # Apart from the others, so that loading never waits for a long run.
        self._runs: dict[_Task, Run] = {}
        self._arrivals: SimpleQueue[tuple[_Task, Result | None]] = SimpleQueue()
        self.done = 0
        self.total = 0
        self.warnings: list[str] = []
        self.refused: set[tuple[str, str]] = set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()

    def cancel(self) -> None:
        """Returns at once. `run` soon returns too, with the workers gone and the results so far saved."""
        self._cancelled.set()

    def run(self) -> None:
        """Raises `ClassFileError` if a result cannot be saved. A bad hand-in only gets a note."""
        tasks = self._find_tasks()
        self.total = sum(len(task.due) for task in tasks)
        jobs = self._jobs(tasks)
        with self._loader, WorkerPool(self._threads_limit) as pool:
            try:
                while not self.cancelled:
                    # One more than there are workers, so that none waits while a project is read.
                    while len(self._runs) <= pool.size and (next_up := next(jobs, None)):
                        self._start(*next_up, pool)
                    if not self._runs:
                        break
                    self._save_arrivals()
            finally:
                for run in self._runs.values():
                    run.cancel()
            while self._runs:
                self._save_arrivals()
            for task, job in self._jobs([task for task in tasks if task.out_of_time]):
                self._run_again_alone(task, job, pool)

    def _find_tasks(self) -> list[_Task]:
        problems = [
            p for p in read_problems(self._database).values() if self._problems is None or p.name in self._problems
        ]
        if self._trials is not None:
            problems = [trial.problem for trial in self._trials.values()]
        tasks: dict[tuple[str, str, str], _Task] = {}
        for pupil in self._class.pupils():
            for problem in problems:
                # A file that was refused is tried again: that is quick, and a later version may read it.
                stored = read_mark(self._database, pupil, problem, despite_refusal=True, renew=self._renew)
                if stored.due and stored.project and (file := stored.mark.hand_in.file):
                    work = stored.project, stored.corrections
                    task = tasks.setdefault((problem.name, *work), _Task(problem, *work))
                    task.due |= stored.due
                    task.files[pupil] = file
        return list(tasks.values())

    def _jobs(self, tasks: list[_Task]) -> Iterator[tuple[_Task, Job]]:
        opened: dict[str, PreparedProblem | None] = {}
        for task in tasks:
            if self.cancelled:
                return
            if task.problem.name not in opened:
                opened[task.problem.name] = self._open(task.problem)
            if (prepared := opened[task.problem.name]) and (job := self._job(task, prepared)):
                yield task, job
            else:
                self.total -= len(task.due)

    def _open(self, problem: StoredProblem) -> PreparedProblem | None:
        if self._trials is not None:
            return self._trials[problem.name].prepared
        allowed = self._run_python if isinstance(self._run_python, bool) else problem.name in self._run_python
        if problem.description.needs_python and not allowed:
            self._warn(
                Message(
                    "marking.code-not-allowed",
                    '"{name}" is not marked, because it has code of its own that is not allowed to run.',
                    name=problem.name,
                )
            )
            return None
        try:
            return self._class.copies.runnable(problem)
        except ClassFileError:
            raise
        except JudgeError as error:
            self._warn(
                joined([Message("marking.left-out", '"{name}" is not marked.', name=problem.name), error.message])
            )
            return None

    def _job(self, task: _Task, prepared: PreparedProblem) -> Job | None:
        content, job = self._database.content(task.project), None
        corrections = json.loads(task.corrections or "{}")
        for pupil, file in task.files.items():
            refusal = ""
            try:
                # A refusal names the file, so each pupil needs one of their own.
                job = job or self._fitted(prepared, content, file, corrections).only(task.due)
            except JudgeError as error:
                refusal = error.message
            except Exception as error:  # One hand-in must not stop the rest.
                refusal = Message(
                    "marking.own-fault",
                    "Scratch Judge itself failed on {file} ({name}: {error}).",
                    file=file,
                    name=type(error).__name__,
                    error=error,
                ).advising("Check it by hand.")
            if self._trials is not None:
                self.refused.update([(pupil.key, task.problem.name)] if refusal else [])
                continue
            self._database.run(
                """UPDATE hand_ins SET refusal = ?1, refusal_data = ?2 WHERE (refusal != ?1 OR refusal_data IS NOT ?2)
                AND pupil = ?3 AND problem = ?4 AND corrections = ?5
                AND file IN (SELECT id FROM files WHERE name = ?6)""",
                *message_columns(refusal=refusal).values(),
                *(pupil.key, task.problem.name, task.corrections, file),
            )
        if job is None:
            self._report(task)
        return job

    def _fitted(self, prepared: PreparedProblem, content: bytes, file: str, corrections: Mapping[str, Any]) -> Job:
        try:
            project = load_hand_in(content, file, self._loader)
        finally:
            self._loader.dismiss_spent()
        return make_job(prepared, content, file, project, corrections=corrections)

    def _start(self, task: _Task, job: Job, pool: WorkerPool) -> None:
        job = replace(job, options=replace(job.options, debug=self._debug))
        job.debug(f"{job.options.project_file} for {task.problem.name}")
        run = self._runs[task] = Run(job, pool)
        run.on("point", lambda result: self._arrivals.put((task, result)))
        run.on("end", lambda _: self._arrivals.put((task, None)))

    def _save_arrivals(self) -> None:
        """Those that came during one commit share the next, so a slow disk does not hold the marking up."""
        results: dict[_Task, list[Result]] = defaultdict(list)
        ended: list[_Task] = []
        with suppress(Empty):
            while True:
                task, result = self._arrivals.get(block=not (results or ended), timeout=_WAIT_SECONDS)
                if result is None:
                    ended.append(task)
                elif _is_out_of_cpu_time(result):
                    task.out_of_time.append(result)
                else:
                    results[task].append(result)
        if results:
            with self._database.transaction():
                for task, arrived in results.items():
                    for result in arrived:
                        self._save(task, self._runs[task], result)
        for task in ended:
            del self._runs[task]
        for task in results:
            self._report(task)

    def _run_again_alone(self, task: _Task, job: Job, pool: WorkerPool) -> None:
        """Each point gets a little more time than it may use, to learn whether it only just fails."""
        tests = {point.id: point.test for point in task.problem.description.points}
        run_alone = partial(run_unless_cancelled, cancelled=self._cancelled.is_set, pool=pool)
        renewed: set[int] = set()
        slow_in_a_row = 0
        for result in sorted(task.out_of_time, key=lambda result: result.id):
            if result.id in renewed:
                self.done += 1
                continue
            if slow_in_a_row < _MOST_SLOW_RERUNS:
                limit = _time_limit(job, result)
                options = replace(job.problem.options, time=_NEAR_ABOVE * limit)
                patient = replace(job, problem=replace(job.problem, options=options))
                if not (again := run_alone(patient.only({result.id}))):
                    return
                has_ended = not (again[0].unfinished or again[0].status is Status.TLE)
                slow_in_a_row = 0 if has_ended else slow_in_a_row + 1
                if again[0].used_time <= limit and not _is_out_of_cpu_time(again[0]):
                    # Points that share a test share a reading, which this one may change.
                    together = {number for number, test in tests.items() if test == tests[result.id]}
                    if len(together) > 1 and not (again := run_alone(job.only(together))):
                        return
                    renewed |= together
                    self._keep(task, job, again, tests[result.id])
                    continue
                if has_ended:
                    result = _noted_as_near(result, again[0].used_time, limit)
            self._keep(task, job, [result], tests[result.id])

    def _keep(self, task: _Task, job: Job, results: list[Result], test: str) -> None:
        """Saves what came of one point's second run."""
        with self._database.transaction():
            for result in results:
                self._store(task, job, result, test)
        self.done += 1
        self._report(task)

    def _save(self, task: _Task, run: Run, result: Result) -> None:
        tests = {point.id: point.test for point in task.problem.description.points}
        for point in run.points:
            if point.defined_by is not None:
                tests[point.id] = tests[point.defined_by]
        defines = sum(point.defined_by == result.id for point in run.points)
        self._store(task, run.job, result, tests[result.id], defines)
        self.total += defines
        self.done += 1

    def _store(self, task: _Task, job: Job, result: Result, test: str, defines: int = 0) -> None:
        if result.kind == IO and result.status is Status.AC and not result.unfinished:
            limit = _time_limit(job, result)
            result = (
                _noted_as_near(result, result.used_time, limit) if result.used_time > _NEAR_BELOW * limit else result
            )
        save_result(self._database, task.project, corrected_test(test, task.corrections), result, defines)
        for warning in result.warnings:
            self._warn(Message("marking.warning", "{file}: {warning}", file=job.options.project_file, warning=warning))

    def _report(self, task: _Task) -> None:
        for pupil in task.files:
            if row := self._database.one("SELECT key, name, platform_id FROM pupils WHERE key = ?", pupil.key):
                self._on_mark(read_mark(self._database, Pupil(*row), task.problem).mark)

    def _warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)


def forget_results(class_file: ClassFile, marks: Collection[Mark], point_id: int | None = None) -> None:
    """Has the next marking judge these afresh: all their points, or one with those that are judged together with it."""
    database = class_file.database
    with database.transaction():
        problems = read_problems(database)
        for mark in marks:
            stored = read_mark(database, mark.hand_in.pupil, problems[mark.hand_in.problem])
            for test in {row["test"] for number, row in stored.rows.items() if point_id in (None, number)}:
                database.run("DELETE FROM results WHERE project = ? AND test = ?", stored.project, test)


def is_near_the_limit(result: Result) -> bool:
    """Whether it passed or failed so narrowly that another computer might judge otherwise."""
    return find(result.details, NEAR_THE_LIMIT) is not None


def _noted_as_near(result: Result, needed: float, limit: float) -> Result:
    note = Message(
        "marking.near-limit",
        "It needed {needed:,.0f} ms, and the limit is {limit:,.0f} ms, so another computer may judge otherwise.",
        needed=needed,
        limit=limit,
    )
    return result.with_message(note.for_teacher())


def _is_out_of_cpu_time(result: Result) -> bool:
    return result.kind == IO and result.status is Status.TLE and find(result.details, "verdict.steps") is None


def _time_limit(job: Job, result: Result) -> float:
    return job.problem.limits_at(next(point for point in job.points if point.id == result.id)).time
