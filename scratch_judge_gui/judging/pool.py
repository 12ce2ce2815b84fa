"""Shares a job's points among worker processes."""

import threading
from collections import deque
from collections.abc import Iterator
from queue import SimpleQueue

import psutil

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.worker_handle import WorkerHandle
from scratch_judge_gui.problem import Point

# More workers would take memory and gain nothing.
_MOST_WORKERS_A_CPU = 8


class Pool:
    """Each lane is a thread with one worker at a time, which takes the next point when it is free."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._waiting = deque(job.points)
        self._finished: SimpleQueue[Result | None] = SimpleQueue()
        self._workers: dict[int, WorkerHandle] = {}
        self._lock = threading.Lock()
        self._stopped = False

    def results(self) -> Iterator[Result]:
        """Judges the points, and gives each result as it arrives. No worker is left when this ends."""
        lanes = min(_workers_wanted(self._job.options.threads_limit), len(self._job.points))
        self._job.debug(f"{len(self._job.points)} points, {lanes} at once. {self._job.plan.describe()}")
        for lane in range(lanes):
            threading.Thread(target=self._drive, args=(lane,), name=f"judge lane {lane}", daemon=True).start()
        for _ in range(lanes):
            yield from iter(self._finished.get, None)

    def stop(self) -> None:
        """Kills the workers. The points that they had get no result."""
        with self._lock:
            self._stopped = True
            workers = list(self._workers.values())
        for worker in workers:
            worker.kill()

    def _drive(self, lane: int) -> None:
        try:
            while (point := self._next_point()) is not None:
                result = self._judge(point, lane)
                if result is not None and not self._stopped:
                    self._finished.put(result)
        finally:
            self._retire(lane)
            self._finished.put(None)

    def _next_point(self) -> Point | None:
        with self._lock:
            return self._waiting.popleft() if self._waiting and not self._stopped else None

    def _judge(self, point: Point, lane: int) -> Result | None:
        try:
            worker = self._fit_worker(lane)
            if worker is None:
                return None
            self._job.debug(f"point {point.id} starts in worker {worker.pid}")
            result = worker.judge(point)
        except Exception as error:
            self._retire(lane)
            result = verdicts.own_fault(error).on(point)
        self._job.debug(f"point {point.id}: {result.status} after {result.steps} steps")
        return result

    def _fit_worker(self, lane: int) -> WorkerHandle | None:
        if lane in self._workers and not self._workers[lane].is_fit():
            self._retire(lane)
        # Started under the lock, so that `stop` cannot miss it.
        with self._lock:
            if self._stopped:
                return None
            if lane not in self._workers:
                self._workers[lane] = WorkerHandle(self._job)
            return self._workers[lane]

    def _retire(self, lane: int) -> None:
        if (worker := self._workers.get(lane)) is not None:
            worker.close()
            with self._lock:
                del self._workers[lane]


def _workers_wanted(threads_limit: int) -> int:
    process = psutil.Process()
    cpus = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
    most = cpus * _MOST_WORKERS_A_CPU
    return most if threads_limit < 0 else min(threads_limit or cpus, most)
