"""Warm workers, which the runs of several projects can share."""

import threading
from collections.abc import Callable
from typing import Self

import psutil

from scratch_judge_gui.judging.pool.handle import WorkerHandle

# More workers would take memory and gain nothing.
_MOST_WORKERS_A_CPU = 8


class WorkerSlot:
    """The right to run one worker. `worker` is None until one is needed, and after it is dismissed."""

    def __init__(self) -> None:
        self.worker: WorkerHandle | None = None

    def dismiss_if_spent(self) -> None:
        if self.worker and self.worker.is_spent():
            self.dismiss_worker()

    def dismiss_worker(self) -> None:
        if self.worker is not None:
            self.worker.close()
            self.worker = None


class WorkerPool:
    """Keeps at most `size` workers for any number of runs. Close it after the last run."""

    def __init__(self, threads_limit: int = 0, first_worker: WorkerHandle | None = None) -> None:
        self.size = workers_wanted(threads_limit)
        self._free = [WorkerSlot() for _ in range(self.size)]
        self._free[-1].worker = first_worker
        self._changed = threading.Condition()
        self._firsts_waiting = 0
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def take_slot(self, is_wanted: Callable[[], bool], is_first: bool) -> WorkerSlot | None:
        """Waits for a free slot as long as it is wanted, which is asked again at each `wake` and `give_back`.

        A run's first slot comes before another's second, since each of a run's workers compiles its project.
        """
        with self._changed:
            self._firsts_waiting += is_first
            self._changed.wait_for(lambda: (self._free and (is_first or not self._firsts_waiting)) or not is_wanted())
            self._firsts_waiting -= is_first
            self._changed.notify_all()
            return self._free.pop() if self._free and is_wanted() else None

    def give_back(self, slot: WorkerSlot) -> None:
        with self._changed:
            if self._closed:
                slot.dismiss_worker()
            self._free.append(slot)
            self._changed.notify_all()

    def dismiss_spent(self) -> None:
        """Ends the idle workers that a large project has left large."""
        with self._changed:
            for slot in self._free:
                slot.dismiss_if_spent()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def close(self) -> None:
        """Ends the idle workers now, and each busy one when its run is over."""
        with self._changed:
            self._closed = True
            for slot in self._free:
                slot.dismiss_worker()


def workers_wanted(threads_limit: int = 0) -> int:
    process = psutil.Process()
    cpus = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count() or 1
    most = cpus * _MOST_WORKERS_A_CPU
    return most if threads_limit < 0 else min(threads_limit or cpus, most)
