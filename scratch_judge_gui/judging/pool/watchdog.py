"""Notices a worker that cannot stop by itself: one that is inside a slow block, swelling, or frozen."""

import sys
from dataclasses import dataclass
from functools import cache
from time import monotonic

import psutil

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.run_settings import RunSettings
from scratch_judge_gui.judging.verdicts import Verdict
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.settings.model import CheckSettings
from scratch_judge_gui.workers.shared_readings import Meter, SharedReadings

LOOK_EVERY_SECONDS = 0.01
CHECKER_SECONDS = 10

_MEGABYTE = 1024 * 1024
# A worker looks at its clock between frames. It gets a little longer to do so, which saves its output.
_GRACE_SECONDS = 0.05
_GRACE_SHARE = 0.25
# Python takes up to about 8 times the memory that a project is charged. The account, not this, should decide.
_REAL_BYTES_PER_CHARGED_BYTE = 16
_SPARE_BYTES = 256 * _MEGABYTE
# For parsing a project, and again for compiling it.
_LOADING_SECONDS = 6
_LOADING_GROWTH = 500 * _MEGABYTE
# For the other work that is not the project's: reading costumes, trying a game out, and comparing.
_UNTIMED_SECONDS = 120
_UNTIMED_BYTES = 4096 * _MEGABYTE
# The worker stops a checker program itself, and gets a moment to clear up after it.
_CHECKER_GRACE_SECONDS = 1
_CHECKER_BYTES = 1024 * _MEGABYTE
# A busy machine still gives a worker some CPU time. A virus scanner may hold up its start for much longer.
_FROZEN_SECONDS = 10
_FROZEN_AT_START_SECONDS = 60
# A longer gap between two looks means that the judge was suspended too, as when a laptop sleeps.
_LONGEST_GAP_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Alarm:
    verdict: Verdict
    real_bytes: float = 0.0


class Watchdog:
    """Watches a point or, with no settings, a load. `seconds` is the project's CPU time at the last look."""

    def __init__(self, settings: RunSettings | None, readings: SharedReadings) -> None:
        self.seconds = 0.0
        self._readings = readings.values
        limit = settings.milliseconds / 1000 if settings else 0.0
        self._most_seconds = limit + max(_GRACE_SECONDS, limit * _GRACE_SHARE)
        self._most_growth = (settings.memory_bytes if settings else 0) * _REAL_BYTES_PER_CHARGED_BYTE + _SPARE_BYTES
        self._last_look = monotonic()
        self._last_cpu: float | None = None
        self._frozen_seconds = 0.0
        self._untimed_seconds = self._loading_seconds = 0.0
        self._size_before_loading = 0
        self._check = settings.check if settings else CheckSettings()
        self._checker_seconds = 0.0

    def look(self, process: psutil.Process) -> Alarm | None:
        """Why the worker must be killed, if it must."""
        cpu, size = cpu_seconds_of(process), process.memory_info().rss
        cpu_spent = 0.0 if self._last_cpu is None else max(cpu - self._last_cpu, 0.0)
        now = monotonic()
        gap = min(now - self._last_look, _LONGEST_GAP_SECONDS)
        self._frozen_seconds = 0.0 if cpu_spent else self._frozen_seconds + gap
        self._last_look, self._last_cpu = now, cpu

        if self._readings[Meter.LOADING]:
            self._loading_seconds += cpu_spent
            self._size_before_loading = self._size_before_loading or size
            if self._loading_seconds > _LOADING_SECONDS or size - self._size_before_loading > _LOADING_GROWTH:
                return Alarm(verdicts.TOO_LARGE_TO_LOAD)

        if self._readings[Meter.CHECKING]:
            self._checker_seconds += gap
            return self._checker_alarm(size)

        # The readings are taken after the CPU time, so work that came after the clock stopped is never charged.
        if self._readings[Meter.CLOCK_RUNNING]:
            self.seconds = max(cpu - self._readings[Meter.CLOCK_START], 0.0)
        else:
            self._untimed_seconds += cpu_spent
        return self._alarm(size)

    def _checker_alarm(self, size: int) -> Alarm | None:
        if self._checker_seconds > CHECKER_SECONDS + _CHECKER_GRACE_SECONDS:
            late = Message(
                "checker.late",
                "Its checker {name} did not finish in {seconds} seconds.",
                name="",
                seconds=CHECKER_SECONDS,
            )
            return Alarm(verdicts.checker_failed(self._check, late))
        if size - self._readings[Meter.START_SIZE] > self._most_growth + _CHECKER_BYTES:
            return Alarm(
                verdicts.checker_failed(
                    self._check, Message("checker.swollen", "Its checker {name} took too much memory.", name="")
                )
            )
        return None

    def _alarm(self, size: int) -> Alarm | None:
        start_size = self._readings[Meter.START_SIZE]
        if start_size and size - start_size > self._most_growth:
            return Alarm(verdicts.OUT_OF_MEMORY, size - start_size)
        if self.seconds > self._most_seconds:
            return Alarm(verdicts.OUT_OF_TIME)
        if self._untimed_seconds > _UNTIMED_SECONDS or (not start_size and size > _UNTIMED_BYTES):
            return Alarm(verdicts.TOO_LARGE)
        if self._frozen_seconds > (_FROZEN_SECONDS if self._readings[Meter.PID] else _FROZEN_AT_START_SECONDS):
            return Alarm(verdicts.FROZEN)
        return None


def cpu_seconds_of(process: psutil.Process) -> float:
    if _is_wine():
        # Asked about another process, Wine gives the asker's own time. It does know each thread's.
        return sum(thread.user_time + thread.system_time for thread in process.threads())
    return sum(process.cpu_times()[:2])


@cache
def _is_wine() -> bool:
    if sys.platform != "win32":
        return False
    import ctypes

    return hasattr(ctypes.windll.ntdll, "wine_get_version")
