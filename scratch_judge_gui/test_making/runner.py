"""Warm workers for one piece of work on a solution, with its progress, and the way to cancel it."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any, Self, TypeVar

from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.pool.handle import WorkerHandle
from scratch_judge_gui.judging.pool.pool import WorkerPool, workers_wanted
from scratch_judge_gui.judging.pool.protocol import Briefing
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.run import Run
from scratch_judge_gui.messages import JudgeError, Message, system_reason
from scratch_judge_gui.test_making import protocol
from scratch_judge_gui.test_making.protocol import TrialReply, TrialRequest
from scratch_judge_gui.workers.process import WorkerProcess

_Item = TypeVar("_Item")
_Outcome = TypeVar("_Outcome")
_MOST_LANES = 6


class Cancelled(Exception):
    """The work was cancelled, and has no result."""


class Runner:
    """Use it in a `with` block. `on_progress` gets the share that is done, from any thread, and any may `cancel`."""

    def __init__(self, on_progress: Callable[[float], None] = lambda share: None) -> None:
        self._on_progress, self._share = on_progress, 0.0
        self._lanes = min(workers_wanted(), _MOST_LANES)
        self._idle: dict[WorkerHandle, Briefing] = {}
        self._busy: set[WorkerHandle | Run] = set()
        self._pool = WorkerPool(self._lanes)
        self._lock = threading.Lock()
        self._cancelled = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel()
        self._pool.close()
        while self._idle:
            self._idle.popitem()[0].close()

    def cancel(self) -> None:
        """Whatever is asked of the runner then raises `Cancelled`."""
        with self._lock:
            self._cancelled, busy = True, list(self._busy)
        for each in busy:
            each.cancel() if isinstance(each, Run) else each.kill()

    def reach(self, share: float) -> None:
        self._check()
        self._share = max(self._share, share)
        self._on_progress(self._share)

    def each(self, work: Callable[[_Item], _Outcome], items: Sequence[_Item], until: float = 0.0) -> list[_Outcome]:
        """Does the work on several threads, while the progress grows to `until`."""
        start, outcomes = self._share, []
        with ThreadPoolExecutor(self._lanes, "test making") as threads:
            try:
                for outcome in threads.map(work, items):
                    outcomes.append(outcome)
                    self.reach(start + (until - start) * len(outcomes) / len(items))
            except BaseException:
                self.cancel()
                raise
        return outcomes

    def ask(self, briefing: Briefing, request: TrialRequest) -> list[Any]:
        """The findings, which may end early. Raises `JudgeError` if the project does not suit the problem."""
        if not request.trials:
            return []
        worker = self._worker_for(briefing, request)
        try:
            reply = worker.judge(briefing, request)
        finally:
            with self._lock:
                self._busy.remove(worker)
                self._idle[worker] = briefing
        self._check()
        if isinstance(reply, TrialReply):
            if reply.refusal:
                raise JudgeError(reply.refusal)
            return reply.findings
        if len(request.trials) == 1:
            return [_finding_of_failure(request, reply.result)]
        # The worker had to be killed, and only a request with one trial can say at which.
        findings: list[Any] = []
        for trial in request.trials:
            findings += self.ask(briefing, replace(request, trials=(trial,)))
            if getattr(findings[-1], "failure", True) and not getattr(request, "goes_on", False):
                break
        return findings

    def judge(self, job: Job, until_failure: bool = False) -> list[Result]:
        """Has the judge itself mark a job."""
        with self._lock:
            self._check()
            self._busy.add(run := Run(replace(job, seeks_near_misses=False), self._pool))
        results = []
        try:
            for result in run:
                results.append(result)
                if until_failure and result.status != "AC" and result.id != job.points[-1].id:
                    run.cancel()
                    break
        finally:
            with self._lock:
                self._busy.remove(run)
        self._check()
        return results

    def _check(self) -> None:
        if self._cancelled:
            raise Cancelled

    def _worker_for(self, briefing: Briefing, request: TrialRequest) -> WorkerHandle:
        """One that has the project compiled, if there is one."""
        with self._lock:
            self._check()
            for unfit in [each for each in self._idle if not each.is_fit_for(briefing, request)]:
                del self._idle[unfit]
                unfit.close()
            worker = next((each for each, has in self._idle.items() if has is briefing), None)
            if worker is None and self._idle and len(self._idle) + len(self._busy) >= min(self._lanes, 2):
                worker = next(iter(self._idle))
            try:
                worker = worker or WorkerHandle(WorkerProcess("trial-worker"))
            except OSError as error:
                raise JudgeError(
                    Message("trials.no-process", "No process could be started: {why}.", why=system_reason(error))
                ) from None
            self._idle.pop(worker, None)
            self._busy.add(worker)
            return worker


def _finding_of_failure(request: TrialRequest, result: Result) -> object:
    match request:
        case protocol.SolveRequest():
            return protocol.Solved("", result.details)
        case protocol.JudgeRequest():
            return protocol.Judged(protocol.SECOND, result)
        case protocol.PlayRequest():
            return protocol.Played("", [])
    return protocol.Footprint(protocol.SECOND, False, {}, {}, {}, [])
