"""Shares a job's points among worker processes."""

import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from queue import SimpleQueue

import psutil

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.messages import BehaviourRequest, PointRequest
from scratch_judge_gui.judging.near_misses import with_near_miss
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.rules import Rules
from scratch_judge_gui.judging.worker_handle import WorkerHandle
from scratch_judge_gui.problem import Point

# More workers would take memory and gain nothing.
_MOST_WORKERS_A_CPU = 8


class Pool:
    """Each lane is a thread with one worker at a time, which takes the next point when it is free.

    The behaviour tests all go to one lane, in order. `points` grows if one of them defines another.
    """

    def __init__(self, job: Job) -> None:
        self._job = job
        self.points = list(job.points)
        self._waiting = deque(point for point in job.points if not point.is_behaviour)
        self._behaviour_points = deque(point for point in job.points if point.is_behaviour)
        self._behaviour_turn = threading.Lock()
        self._finished: SimpleQueue[Result | None] = SimpleQueue()
        self._workers: dict[int, WorkerHandle] = {}
        self._lock = threading.Lock()
        self._stopped = False

    def results(self) -> Iterator[Result]:
        """Judges the points, and gives each result as it arrives. No worker is left when this ends."""
        lanes = min(_workers_wanted(self._job.options.threads_limit), len(self._waiting) + bool(self._behaviour_points))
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
                result = self._judge_pair(point, lane)
                if result is not None and not self._stopped:
                    self._finished.put(result)
            if self._job.behaviour and self._behaviour_turn.acquire(blocking=False):
                self._retire(lane)
                self._judge_behaviour(self._job.behaviour, lane)
        finally:
            self._retire(lane)
            self._finished.put(None)

    def _judge_pair(self, point: Point, lane: int) -> Result | None:
        job = self._job

        def judge_under(rules: Rules) -> Result | None:
            return self._judge(PointRequest(point, rules.at(point), job.seeks_near_misses), lane)

        result = judge_under(job.rules)
        if result and job.plan.start.guessed:
            result = result.with_sentence(job.plan.start.describe())
        return with_near_miss(job, result, judge_under) if result and result.guesses else result

    def _judge_behaviour(self, request: BehaviourRequest, lane: int) -> None:
        passed: dict[str, bool] = {}
        while self._behaviour_points:
            point = self._behaviour_points.popleft()
            result = self._judge(replace(request, point=point, passed=passed), lane)
            if result is None or self._stopped:
                return
            passed[point.name] = result.status is Status.AC
            for name, seconds in result.defined if self._job.takes_new_tests else ():
                self.points.append(Point(self.points[-1].id + 1, name, game_seconds=seconds))
                self._behaviour_points.append(self.points[-1])
            self._finished.put(result)

    def _next_point(self) -> Point | None:
        with self._lock:
            return self._waiting.popleft() if self._waiting and not self._stopped else None

    def _judge(self, request: PointRequest | BehaviourRequest, lane: int) -> Result | None:
        point = request.point
        try:
            worker = self._fit_worker(lane, may_grow=point.is_behaviour)  # It holds the modules' data.
            if worker is None:
                return None
            self._job.debug(f"point {point.id} starts in worker {worker.pid}")
            result = worker.judge(request)
        except Exception as error:
            self._retire(lane)
            result = verdicts.own_fault(error).on(point)
        self._job.debug(f"point {point.id}: {result.status} after {result.steps} steps")
        return result

    def _fit_worker(self, lane: int, may_grow: bool) -> WorkerHandle | None:
        if lane in self._workers and not self._workers[lane].is_fit(may_grow):
            self._retire(lane)
        # Started under the lock, so that `stop` cannot miss it.
        with self._lock:
            if self._stopped:
                return None
            if lane not in self._workers:
                self._workers[lane] = WorkerHandle(self._job.rules, self._job.project_content, self._job.options.debug)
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
