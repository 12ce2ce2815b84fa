"""Shares a job's points among worker processes."""

import threading
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from queue import SimpleQueue

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds import KINDS, kinds_among
from scratch_judge_gui.judging.pool.handle import WorkerHandle
from scratch_judge_gui.judging.pool.pool import WorkerPool, WorkerSlot
from scratch_judge_gui.judging.pool.protocol import Briefing, Reply, Request
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.problem import Point
from scratch_judge_gui.project.load import data_bytes
from scratch_judge_gui.workers.process import WorkerProcess

_BYTES_FOR_ALL_LANES = 300 * 1024 * 1024
# Compiled blocks take about this many times their size in project.json.
_HELD_FOR_A_BYTE = 100


class Dispatcher:
    """Runs a job in lanes. Each is a thread with a slot in the pool, and takes the next batch of points when free."""

    def __init__(self, job: Job, pool: WorkerPool | None, owns_pool: bool = False) -> None:
        self._job = job
        self._briefing = Briefing(job.project_content)
        self._pool, self._owns_pool = pool or WorkerPool(job.options.threads_limit), owns_pool or pool is None
        self._batches = deque(_batches(job))
        self._finished: SimpleQueue[Result | Point | None] = SimpleQueue()
        self._slots: set[WorkerSlot] = set()
        self._lock = threading.Lock()
        self._stopped = False
        self._is_unloadable = False

    def results(self) -> Iterator[Result | Point]:
        """Judges the points, and gives each result and each new point as it arrives. Every slot is then free again."""
        lanes = min(self._pool.size, len(self._batches), _most_lanes(self._job))
        self._job.debug(f"{len(self._job.points)} points, {lanes} at once. {self._job.plan.describe()}")
        for lane in range(lanes):
            threading.Thread(target=self._drive, args=(lane == 0,), name=f"judge lane {lane}", daemon=True).start()
        for _ in range(lanes):
            yield from iter(self._finished.get, None)

    def stop(self) -> None:
        """Kills the workers that are busy with this job. The points that they had get no result."""
        with self._lock:
            self._stopped = True
            for slot in self._slots:
                if (worker := slot.worker) is not None:
                    worker.kill()
        self._pool.wake()
        if self._owns_pool:
            self._pool.close()

    def _drive(self, is_first: bool) -> None:
        try:
            if (slot := self._pool.take_slot(self._has_work, is_first)) is not None:
                self._work_from(slot)
        finally:
            self._finished.put(None)

    def _work_from(self, slot: WorkerSlot) -> None:
        with self._lock:
            self._slots.add(slot)
        try:
            # While this worker starts, another may well finish all the points.
            with suppress(OSError):
                if self._has_work() and (worker := self._worker_in(slot)):
                    worker.await_start(self._has_work)
            while batch := self._next_batch():
                for news in KINDS[batch[0].kind].grade(self._job, batch, partial(self._ask, slot)):
                    if not self._stopped:
                        self._finished.put(news)
        finally:
            if self._owns_pool:
                slot.dismiss_worker()
            else:
                slot.dismiss_if_spent()
            with self._lock:
                self._slots.remove(slot)
            self._pool.give_back(slot)

    def _has_work(self) -> bool:
        return bool(self._batches) and not self._stopped

    def _next_batch(self) -> list[Point]:
        with self._lock:
            return self._batches.popleft() if self._has_work() else []

    def _ask(self, slot: WorkerSlot, request: Request) -> Reply | None:
        point = request.point
        if self._is_unloadable and not self._stopped:  # Each further try would cost as much again.
            return Reply(verdicts.TOO_LARGE_TO_LOAD.on(point))
        try:
            if slot.worker and not slot.worker.is_fit_for(self._briefing, request):
                slot.dismiss_worker()
            if (worker := self._worker_in(slot)) is None:
                return None
            self._job.debug(f"point {point.id} starts in worker {worker.pid}")
            reply = worker.judge(self._briefing, request)
        except Exception as error:
            slot.dismiss_worker()
            reply = Reply(verdicts.own_fault(error).on(point))
        self._is_unloadable |= reply.result.error is verdicts.TOO_LARGE_TO_LOAD.error
        self._job.debug(f"point {point.id}: {reply.result.status} after {reply.result.steps} steps")
        return reply

    def _worker_in(self, slot: WorkerSlot) -> WorkerHandle | None:
        # Started under the lock, so that `stop` cannot miss it.
        with self._lock:
            if self._stopped:
                return None
            slot.worker = slot.worker or WorkerHandle(WorkerProcess("worker", show_errors=self._job.options.debug))
            return slot.worker


def _most_lanes(job: Job) -> int:
    """Each lane holds the whole project, so a very large one gets fewer."""
    held = len(job.project_content) + _HELD_FOR_A_BYTE * data_bytes(job.project_content)
    return max(1, _BYTES_FOR_ALL_LANES // (held + 1))


def _batches(job: Job) -> Iterator[list[Point]]:
    for kind in kinds_among(job.points):
        points = [point for point in job.points if point.kind == kind.name]
        yield from [points] if kind.grades_together(job.problem) else ([point] for point in points)
