"""The judge's side of one worker process."""

import threading
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, sleep

import psutil

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.behaviour_limits import rules_for
from scratch_judge_gui.judging.pool import protocol
from scratch_judge_gui.judging.pool.protocol import BehaviourRequest, Briefing, PointRequest
from scratch_judge_gui.judging.pool.watchdog import LOOK_EVERY_SECONDS, Alarm, Watchdog
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.problem import Point
from scratch_judge_gui.testing.folder import has_python
from scratch_judge_gui.workers import process
from scratch_judge_gui.workers.process import Launched
from scratch_judge_gui.workers.shared_readings import Meter

_GROWTH_BEFORE_REPLACEMENT = 64 * 1024 * 1024
_SECONDS_TO_START = 2
_SECONDS_TO_DIE = 5


class WorkerHandle:
    """One thread uses and closes it. Any thread may `kill` it."""

    def __init__(self, launched: Launched) -> None:
        self._briefing: Briefing | None = None
        self._teachers_code: object = None
        self._child, self._gauge = launched
        self.pid = self._child.pid
        self._python: psutil.Process | None = None
        self._alarm: Alarm | None = None
        self._lock = threading.Lock()
        self._killed = False
        # Pipes have no timeout on Windows. So the caller blocks, and this thread frees it by killing the worker.
        self._watchdog: Watchdog | None = None
        self._looking, self._closed = threading.Lock(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="watchdog", daemon=True)
        self._watcher.start()

    def await_start(self, is_wanted: Callable[[], bool]) -> None:
        """Gives up after a moment. Whatever keeps it from starting shows when it gets a point."""
        deadline = monotonic() + _SECONDS_TO_START
        while not self._gauge.values[Meter.PID] and is_wanted() and monotonic() < deadline:
            if self._child.poll() is not None:
                return
            sleep(0.004)

    def judge(self, briefing: Briefing, request: PointRequest | BehaviourRequest) -> Result:
        """A result, whatever becomes of the process."""
        self._gauge.clear_point()
        point = request.point
        rules = request.rules if isinstance(request, PointRequest) else rules_for(point, briefing.rules)
        self._teachers_code = _teachers_code(briefing, request)
        watchdog = self._watchdog = Watchdog(rules, self._gauge)
        try:
            result = self._ask(briefing, request)
        finally:
            with self._looking:
                self._watchdog = None
        if result and result.killed:  # It has given up on a test that hangs.
            self.kill()
        return result or self._post_mortem(point, rules, watchdog.seconds)

    def is_fit_for(self, briefing: Briefing, request: PointRequest | BehaviourRequest) -> bool:
        """Whether it is alive, has not grown, and has run no Python but what this request runs too."""
        if self._killed or self._child.poll() is not None:
            return False
        if self._teachers_code not in (None, _teachers_code(briefing, request)):
            return False
        if self._briefing is None or self._teachers_code is briefing:  # It holds the modules' data, so it may grow.
            return True
        try:
            size = self._process().memory_info().rss
        except psutil.Error:
            return False
        return size < self._gauge.values[Meter.WARM_SIZE] + _GROWTH_BEFORE_REPLACEMENT

    def kill(self) -> None:
        """Returns when the process is gone."""
        with self._lock:
            if self._killed:
                return
            self._killed = True
            if self._child.poll() is None:
                self._kill_checker_program()
                self._kill_behind_launcher()
                self._child.kill()
            self._child.wait()

    def close(self) -> None:
        """May be called again."""
        self._closed.set()
        self.kill()
        self._watcher.join()
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(OSError):
                pipe.close()
        self._gauge.close()

    def _ask(self, briefing: Briefing, request: PointRequest | BehaviourRequest) -> Result | None:
        assert self._child.stdin and self._child.stdout
        try:
            if self._briefing is None:
                process.await_greeting(self._child.stdout)
            if self._briefing is not briefing:
                process.send(self._child.stdin, protocol.encode_order(briefing))
                self._briefing = briefing
            process.send(self._child.stdin, protocol.encode_order(request))
            return protocol.decode_result(process.receive(self._child.stdout))
        except (EOFError, OSError):
            return None

    def _watch(self) -> None:
        while self._alarm is None and not self._closed.wait(LOOK_EVERY_SECONDS):
            with self._looking:
                with suppress(psutil.Error):  # It has died, and its pipe says so.
                    self._alarm = self._watchdog.look(self._process()) if self._watchdog else None
                if self._alarm is not None:
                    self.kill()

    def _post_mortem(self, point: Point, rules: RunSettings, seconds: float) -> Result:
        self.kill()
        message = (
            f"The process that ran this point ended unexpectedly (exit status {self._child.returncode}). "
            "Judge the project again."
        )
        readings, death = self._gauge.values, verdicts.runtime_error("WorkerDied", message)
        if readings[Meter.CHECKING]:
            death = verdicts.checker_failed(rules.check, "ended the process that it ran in")
        alarm = self._alarm or Alarm(death)
        memory = alarm.real_bytes or readings[Meter.PEAK_BYTES]
        return alarm.verdict.on(point, seconds, memory, steps=int(readings[Meter.STEPS]), killed=True)

    def _process(self) -> psutil.Process:
        """The Python that runs the points, or the process that was started until that one has reported."""
        pid = int(self._gauge.values[Meter.PID]) or self.pid
        if self._python is None or self._python.pid != pid:
            self._python = psutil.Process(pid)
        return self._python

    def _kill_checker_program(self) -> None:
        if self._gauge.values[Meter.CHECKING]:
            with suppress(psutil.Error):
                for child in self._process().children(recursive=True):
                    child.kill()

    def _kill_behind_launcher(self) -> None:
        with suppress(psutil.Error):
            python = self._process()
            if python.pid == self.pid:
                return
            python.kill()
            deadline = monotonic() + _SECONDS_TO_DIE
            while python.is_running() and python.status() != psutil.STATUS_ZOMBIE and monotonic() < deadline:
                sleep(0.001)


def _teachers_code(briefing: Briefing, request: PointRequest | BehaviourRequest) -> object:
    """Python leaves its modules behind. A checker's suit any project, but behaviour tests keep data about theirs."""
    if isinstance(request, PointRequest):
        return request.rules.check.checker
    return briefing if request.run_python and has_python(request.folder) else None
