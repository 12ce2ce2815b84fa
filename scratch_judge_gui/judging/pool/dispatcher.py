"""Shares a job's points among worker processes."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.pool.handle import WorkerHandle
from scratch_judge_gui.judging.pool.pool import WorkerPool, WorkerSlot
from scratch_judge_gui.judging.pool.protocol import BehaviourRequest, Briefing, PointRequest
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Point
from scratch_judge_gui.workers.process import launch_worker


class Dispatcher:
    """Each lane is a thread with a seat in the crew, and takes the next point when it is free.

    The behaviour tests all go to one lane, in order. `points` grows if one of them defines another.
    """

    def __init__(self, job: Job, crew: WorkerPool | None) -> None:
        self._job = job
        self._briefing = Briefing(job.rules, job.project_content)
        self._crew, self._owns_crew = crew or WorkerPool(job.options.threads_limit), crew is None
        self.points = list(job.points)
        self._waiting = deque(point for point in job.points if not point.is_behaviour)
        self._behaviour_points = deque(point for point in job.points if point.is_behaviour)
        self._behaviour = job.behaviour if self._behaviour_points else None
        self._finished: SimpleQueue[Result | None] = SimpleQueue()
        self._seats: set[WorkerSlot] = set()
        self._lock = threading.Lock()
        self._stopped = False

    def results(self) -> Iterator[Result]:
        """Judges the points, and gives each result as it arrives. Every seat is free again when this ends."""
        lanes = min(self._crew.size, len(self._waiting) + bool(self._behaviour))
        self._job.debug(f"{len(self._job.points)} points, {lanes} at once. {self._job.plan.describe()}")
        for lane in range(lanes):
            threading.Thread(target=self._drive, args=(lane == 0,), name=f"judge lane {lane}", daemon=True).start()
        for _ in range(lanes):
            yield from iter(self._finished.get, None)

    def stop(self) -> None:
        """Kills the workers that are busy with this job. The points that they had get no result."""
        with self._lock:
            self._stopped = True
            for seat in self._seats:
                if (worker := seat.worker) is not None:
                    worker.kill()
        self._crew.wake()
        if self._owns_crew:
            self._crew.close()

    def _drive(self, is_first: bool) -> None:
        try:
            if (seat := self._crew.take_seat(self._has_work, is_first)) is not None:
                self._work_from(seat)
        finally:
            self._finished.put(None)

    def _work_from(self, seat: WorkerSlot) -> None:
        with self._lock:
            self._seats.add(seat)
        try:
            # While this worker starts, another may well finish all the points.
            with suppress(OSError):
                if self._has_work() and (worker := self._worker_in(seat)):
                    worker.await_start(self._has_work)
            while (point := self._next_point()) is not None:
                result = self._judge_pair(point, seat)
                if result is not None and not self._stopped:
                    self._finished.put(result)
            with self._lock:
                behaviour, self._behaviour = self._behaviour, None
            if behaviour:
                self._judge_behaviour(behaviour, seat)
        finally:
            if self._owns_crew:
                seat.dismiss_worker()
            with self._lock:
                self._seats.remove(seat)
            self._crew.give_back(seat)

    def _has_work(self) -> bool:
        return bool(self._waiting or self._behaviour) and not self._stopped

    def _next_point(self) -> Point | None:
        with self._lock:
            return self._waiting.popleft() if self._waiting and not self._stopped else None

    def _judge_pair(self, point: Point, seat: WorkerSlot) -> Result | None:
        job = self._job

        def judge_under(rules: RunSettings) -> Result | None:
            return self._judge(PointRequest(point, rules.at(point), job.seeks_near_misses), seat)

        result = judge_under(self._briefing.rules)
        if result and job.plan.start.guessed:
            result = result.with_sentence(job.plan.start.describe())
        return with_near_miss(job, result, judge_under) if result and result.guesses else result

    def _judge_behaviour(self, request: BehaviourRequest, seat: WorkerSlot) -> None:
        passed: dict[str, bool] = {}
        while self._behaviour_points:
            point = self._behaviour_points.popleft()
            result = self._judge(replace(request, point=point, passed=passed), seat)
            if result is None or self._stopped:
                return
            passed[point.name] = result.status is Status.AC
            for name, seconds in result.defined if self._job.takes_new_tests else ():
                self.points.append(Point(self.points[-1].id + 1, name, game_seconds=seconds))
                self._behaviour_points.append(self.points[-1])
            self._finished.put(result)

    def _judge(self, request: PointRequest | BehaviourRequest, seat: WorkerSlot) -> Result | None:
        point = request.point
        try:
            worker = self._fit_worker(seat, request)
            if worker is None:
                return None
            self._job.debug(f"point {point.id} starts in worker {worker.pid}")
            result = worker.judge(self._briefing, request)
        except Exception as error:
            seat.dismiss_worker()
            result = verdicts.own_fault(error).on(point)
        self._job.debug(f"point {point.id}: {result.status} after {result.steps} steps")
        return result

    def _fit_worker(self, seat: WorkerSlot, request: PointRequest | BehaviourRequest) -> WorkerHandle | None:
        if seat.worker and not seat.worker.is_fit_for(self._briefing, request):
            seat.dismiss_worker()
        return self._worker_in(seat)

    def _worker_in(self, seat: WorkerSlot) -> WorkerHandle | None:
        # Started under the lock, so that `stop` cannot miss it.
        with self._lock:
            if self._stopped:
                return None
            seat.worker = seat.worker or WorkerHandle(launch_worker(self._job.options.debug))
            return seat.worker


_MOST_EXTRA_RUNS = 3


def with_near_miss(job: Job, result: Result, judge_under: Callable[[RunSettings], Result | None]) -> Result:
    """The verdict stays as it is, whatever becomes of the extra runs."""
    guesses, result = list(result.guesses), replace(result, guesses=())
    for _ in range(_MOST_EXTRA_RUNS):
        if not guesses:
            break
        guess = guesses.pop(0)
        try:
            second = judge_under(job.rules_under(guess.apply(job.settings)))
        except JudgeError:
            continue
        if second is None:
            break
        if second.status is Status.AC:
            return replace(result, suggestion=guess).with_sentence(guess.describe())
        # Two things may be in the way, and the second shows only once the first is gone.
        guesses += [guess + further for further in second.guesses if guess.changes.keys().isdisjoint(further.changes)]
    return result
