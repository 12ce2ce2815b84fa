"""Judging one project: `judge` starts it, and a `Run` reports on it."""

from __future__ import annotations

import atexit
import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import suppress
from typing import Any, Literal, Self

from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.options import Options, gather_options
from scratch_judge_gui.judging.pool.dispatcher import Dispatcher
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.prepare import prepare_job
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.problem import Plan, Point
from scratch_judge_gui.problem.scoring import score

EventName = Literal["point", "error", "end"]

# On Windows, Ctrl-C does not interrupt a wait on a lock, so no wait is longer than this.
_WAIT_SECONDS = 0.1
_LOOK_EVERY_SECONDS = 0.05


def judge(options: Options | Mapping[str, Any] | None = None, /, **named: Any) -> Run:
    """Starts judging, and returns once the project is loaded. Raises `JudgeError` if judging cannot start.

    Options come by name, as one dict, or as an `Options`. Names may be camelCase or snake_case.
    """
    chosen = gather_options(options, named)
    pool = WorkerPool(chosen.threads_limit)
    try:
        return Run(prepare_job(chosen, pool=pool), pool, owns_pool=True)
    except BaseException:
        pool.close()
        raise


class Run:
    """Judging in progress. Wait for it, await it, iterate over it or listen to it, from any thread."""

    def __init__(self, job: Job, pool: WorkerPool | None = None, *, owns_pool: bool = False) -> None:
        self.job = job  # for the debugger; not part of the public API
        self.options: Options = job.options
        self.points: list[Point] = list(job.points)
        self.plan: Plan = job.plan
        self.warnings: list[str] = list(job.warnings)
        self._ids = [point.id for point in job.points]
        self._results: dict[int, Result] = {}
        self._channels = {name: _Channel() for name in ("point", "error", "end")}
        self._changed = threading.Condition()
        self._cancelled = False
        self._judged = False
        self._ended = False
        self._dispatcher = Dispatcher(job, pool, owns_pool)
        self._thread = threading.Thread(target=self._report, name="judge", daemon=True)
        atexit.register(self.cancel)
        self._thread.start()

    @property
    def cancelled(self) -> bool:
        """Whether `cancel` came before the last result."""
        return self._cancelled and len(self._results) < len(self._ids)

    @property
    def score(self) -> float:
        """From 0 to 100, by the problem's subtasks. A point that has no result yet earns nothing."""
        with self._changed:
            credits = {result.id: result.credit for result in self._results.values()}
            return score(self.job.problem.settings.subtasks, {point.id: point.worth for point in self.points}, credits)

    def on(self, event: EventName, listener: Callable[[Any], object]) -> Self:
        """Calls `listener` for each such event: here and now for earlier ones, on the judge's thread for the rest."""
        self._channel(event, listener).subscribe(listener, once=False)
        return self

    def once(self, event: EventName, listener: Callable[[Any], object]) -> Self:
        """Like `on`, for the first such event only."""
        self._channel(event, listener).subscribe(listener, once=True)
        return self

    def cancel(self) -> None:
        """Stops the workers, which are gone when this returns. `end` still fires, with the results so far."""
        self._cancelled = True
        self._dispatcher.stop()

    def wait(self, timeout: float | None = None) -> list[Result]:
        """The results in point order. After `timeout` seconds it raises `TimeoutError`, and judging goes on."""
        self._block_until(lambda: False, timeout)
        return self._in_order()

    def __iter__(self) -> Iterator[Result]:
        """The results in point order, each as soon as it and those before it are in."""
        for point_id in self._ids:
            if (result := self._wait_for(point_id)) is not None:
                yield result
        self.wait()

    def __await__(self) -> Generator[Any, None, list[Result]]:
        import asyncio  # Slow to import, and already loaded by whoever awaits.

        loop = asyncio.get_running_loop()
        ended = asyncio.Event()

        def wake(_: object) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(ended.set)

        self.once("end", wake)
        try:
            yield from ended.wait().__await__()
        except asyncio.CancelledError:
            self.cancel()
            raise
        return self._in_order()

    def _channel(self, event: str, listener: object) -> _Channel:
        if event not in self._channels:
            raise ValueError(f"There is no event {event!r}. The events are {', '.join(self._channels)}.")
        if not callable(listener):
            raise TypeError(f"A listener must be a function, but this is {listener!r}.")
        return self._channels[event]

    def _in_order(self) -> list[Result]:
        return [self._results[point_id] for point_id in self._ids if point_id in self._results]

    def _wait_for(self, point_id: int) -> Result | None:
        self._block_until(lambda: point_id in self._results)
        return self._results.get(point_id)

    def _block_until(self, ready: Callable[[], bool], timeout: float | None = None) -> None:
        """Returns when `ready` holds or the run has ended. Ctrl-C cancels the run."""
        if threading.current_thread() is self._thread:
            if self._judged or ready():
                return
            raise RuntimeError("A listener cannot wait for results, as they come through its thread. Use 'end'.")
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        try:
            with self._changed:
                while not (self._ended or ready()):
                    if (left := deadline - time.monotonic()) <= 0:
                        raise TimeoutError(f"Judging has not ended after {timeout} seconds.")
                    self._changed.wait(min(left, _WAIT_SECONDS))
        except KeyboardInterrupt:
            self.cancel()
            raise

    def _report(self) -> None:
        try:
            for result in self._dispatcher.results():
                with self._changed:
                    if isinstance(result, Point):
                        self.points = [*self.points, result]
                        self._ids.append(result.id)
                        continue
                    self.warnings.extend(warning for warning in result.warnings if warning not in self.warnings)
                    self._results[result.id] = result
                    self._changed.notify_all()
                self._channels["point"].emit(result)
                if result.error is not None:
                    self._channels["error"].emit(result.error)
        finally:
            self._end()

    def _end(self) -> None:
        try:
            self._dispatcher.stop()
            atexit.unregister(self.cancel)
            self._judged = True
            self._channels["end"].emit(self._in_order())
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify_all()


class _Channel:
    """One kind of event. Each listener gets each value once, in order, and never from two threads at a time."""

    def __init__(self) -> None:
        self._history: list[object] = []
        self._subscriptions: list[_Subscription] = []

    def subscribe(self, listener: Callable[[Any], object], once: bool) -> None:
        subscription = _Subscription(listener, once)
        self._subscriptions.append(subscription)
        subscription.catch_up(self._history)

    def emit(self, value: object) -> None:
        self._history.append(value)
        for subscription in tuple(self._subscriptions):
            subscription.catch_up(self._history)


class _Subscription:
    def __init__(self, listener: Callable[[Any], object], once: bool) -> None:
        self._listener = listener
        self._once = once
        self._delivered = 0
        self._lock = threading.Lock()

    def catch_up(self, history: list[object]) -> None:
        with self._lock:
            while self._delivered < len(history) and not (self._once and self._delivered):
                self._delivered += 1
                try:
                    self._listener(history[self._delivered - 1])
                except (Exception, SystemExit):
                    import logging  # Slow to import.

                    logging.getLogger(__name__).exception("A listener failed. Judging goes on.")


def run_unless_cancelled(job: Job, cancelled: Callable[[], bool], pool: WorkerPool | None = None) -> list[Result]:
    """Judges a job to its end on a background thread, and gives all the results, or none."""
    run = Run(job, pool)
    try:
        while not cancelled():
            with suppress(TimeoutError):
                return run.wait(_LOOK_EVERY_SECONDS)
        return []
    finally:
        run.cancel()
