"""The judge's side of one worker process."""

import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, sleep
from typing import Any

import psutil

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.pool.protocol import AsLoaded, Briefing, Loaded, LoadRequest, Reply, Request
from scratch_judge_gui.judging.pool.watchdog import LOOK_EVERY_SECONDS, Alarm, Watchdog
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.verdicts import Verdict
from scratch_judge_gui.messages import Message
from scratch_judge_gui.workers.process import WorkerProcess
from scratch_judge_gui.workers.shared_readings import Meter

_GROWTH_BEFORE_REPLACEMENT = 64 * 1024 * 1024
_MOST_IDLE_BYTES = 200 * 1024 * 1024
_SECONDS_TO_START = 2


class WorkerHandle:
    """Has a worker judge points, under a watchdog. One thread uses and closes it, and any thread may `kill` it."""

    def __init__(self, child: WorkerProcess) -> None:
        self._briefing: Briefing | None = None
        self._loaded: bytes | None = None
        self._teachers_code: object = None
        self._child, self._readings = child, child.readings
        self.pid = self._child.pid
        self._python: psutil.Process | None = None
        self._alarm: Alarm | None = None
        self._watchdog: Watchdog | None = None
        self._looking, self._closed = threading.Lock(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="watchdog", daemon=True)
        self._watcher.start()

    def await_start(self, is_wanted: Callable[[], bool]) -> None:
        """Gives up after a moment. Whatever keeps it from starting shows when it gets a point."""
        deadline = monotonic() + _SECONDS_TO_START
        while not self._readings.values[Meter.PID] and is_wanted() and monotonic() < deadline:
            if self._child.exit_status is not None:
                return
            sleep(0.004)

    def judge(self, briefing: Briefing, request: Request) -> Reply:
        """Gives a reply, whatever becomes of the process."""
        self._teachers_code = request.teachers_code(briefing)
        first: list[object] = []
        if self._briefing is not briefing:
            first.append(AsLoaded() if self._loaded is briefing.project_content else briefing)
        self._briefing, self._loaded = briefing, None
        watchdog = Watchdog(request.settings, self._readings)
        reply: Reply | None = self._ask(watchdog, *first, request)
        if reply and reply.result.killed:  # It has given up on a test that hangs.
            self.kill()
        return reply or Reply(self._post_mortem(request, watchdog.seconds))

    def load(self, content: bytes, file_name: str) -> Loaded | Verdict:
        """Has it parse a project, which it keeps for the next briefing. A verdict tells why it gave no answer."""
        self._briefing, self._loaded = None, content
        loaded: Loaded | None = self._ask(Watchdog(None, self._readings), LoadRequest(content, file_name))
        if loaded is None:
            self.kill()
        return loaded or (self._alarm.verdict if self._alarm else verdicts.worker_died(self._child.exit_status))

    def is_spent(self) -> bool:
        """Whether it is dead, or holds so much that it should not wait for another project."""
        try:
            return self._child.exit_status is not None or self._process().memory_info().rss > _MOST_IDLE_BYTES
        except psutil.Error:
            return True

    def is_fit_for(self, briefing: Briefing, request: Request) -> bool:
        """Whether it is alive, has not grown, and has run no Python but what this request runs too."""
        if self._child.exit_status is not None:
            return False
        if self._teachers_code not in (None, request.teachers_code(briefing)):
            return False
        if self._briefing is None or self._teachers_code is briefing:  # It holds the modules' data, so it may grow.
            return True
        try:
            size = self._process().memory_info().rss
        except psutil.Error:
            return False
        # Each run of a large project copies its data, and loading that again would cost far more.
        warm_size = self._readings.values[Meter.WARM_SIZE]
        return size < warm_size + max(_GROWTH_BEFORE_REPLACEMENT, warm_size)

    def kill(self) -> None:
        self._child.kill()

    def close(self) -> None:
        """Ends the worker and its watchdog. May be called again."""
        self._closed.set()
        self._watcher.join()
        self._child.close()

    def _ask(self, watchdog: Watchdog, *sent: object) -> Any:
        """None if the worker has died, or was killed."""
        self._readings.clear_point()
        self._watchdog = watchdog
        try:
            for each in sent:
                self._child.send(each)
            return self._child.receive()
        except (EOFError, OSError):
            return None
        finally:
            with self._looking:
                self._watchdog = None

    def _watch(self) -> None:
        while self._alarm is None and not self._closed.wait(LOOK_EVERY_SECONDS):
            with self._looking:
                with suppress(psutil.Error):  # It has died, and its pipe says so.
                    self._alarm = self._watchdog.look(self._process()) if self._watchdog else None
                if self._alarm is not None:
                    self.kill()

    def _post_mortem(self, request: Request, seconds: float) -> Result:
        self.kill()
        readings, death = self._readings.values, verdicts.worker_died(self._child.exit_status)
        if readings[Meter.CHECKING]:
            ended = Message("checker.ended-worker", "Its checker {name} ended the process that it ran in.", name="")
            death = verdicts.checker_failed(request.settings.check, ended)
        alarm = self._alarm or Alarm(death)
        memory = alarm.real_bytes or readings[Meter.PEAK_BYTES]
        return alarm.verdict.on(request.point, seconds, memory, steps=int(readings[Meter.STEPS]), killed=True)

    def _process(self) -> psutil.Process:
        """The Python that runs the points, or the process that was started until that one has reported."""
        pid = int(self._readings.values[Meter.PID]) or self.pid
        if self._python is None or self._python.pid != pid:
            self._python = psutil.Process(pid)
        return self._python
