"""Warm workers that retrace many failed runs and picture many projects, where a runaway one can do no harm."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from scratch_judge_gui.judging.pool.protocol import JUDGING_TYPES
from scratch_judge_gui.replay import view
from scratch_judge_gui.replay.kinds import OpenPoint
from scratch_judge_gui.replay.view import BlockName, Fault
from scratch_judge_gui.workers.codec import register
from scratch_judge_gui.workers.process import WorkerProcess

_MOST_SECONDS = 30.0


@dataclass(frozen=True, slots=True)
class Retraced:
    fault: Fault | None
    ran: tuple[BlockName, ...]


register(Retraced, OpenPoint, view, *JUDGING_TYPES)


class Retracer:
    """Keeps one worker for each thread that asks at the same time. Close it when they have all returned.

    An answer is None if the worker failed, took too long or was cancelled.
    """

    def __init__(self) -> None:
        self._idle: list[WorkerProcess] = []
        self._busy: set[WorkerProcess] = set()
        self._lock = threading.Lock()
        self._cancelled = False

    def retrace(self, opening: OpenPoint) -> Retraced | None:
        retraced: Retraced | None = self._ask(opening)
        return retraced

    def picture(self, project_content: bytes) -> bytes | None:
        """The project's stage as a PNG."""
        png: bytes | None = self._ask(project_content)
        return png

    def cancel(self) -> None:
        """May be called from any thread."""
        with self._lock:
            self._cancelled, busy = True, list(self._busy)
        for worker in busy:
            worker.kill()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _ask(self, request: object) -> Any:
        if (worker := self._take_worker()) is None:
            return None
        watchdog = threading.Timer(_MOST_SECONDS, worker.kill)
        watchdog.start()
        try:
            worker.send(request)
            return worker.receive()
        except (EOFError, OSError):
            worker.kill()
            return None
        finally:
            watchdog.cancel()
            watchdog.join()
            with self._lock:
                self._busy.remove(worker)
                if worker.exit_status is None:
                    self._idle.append(worker)
                else:
                    worker.close()

    def _take_worker(self) -> WorkerProcess | None:
        with self._lock, suppress(OSError):
            if not self._cancelled:
                worker = self._idle.pop() if self._idle else WorkerProcess(f"{__name__}_worker", speaks=True)
                self._busy.add(worker)
                return worker
        return None
