"""Times one point inside its worker, and keeps the shared readings in step."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from time import perf_counter, process_time

import psutil

from scratch_judge_gui.workers.shared_readings import Meter, SharedReadings

_this_process = cache(psutil.Process)


class Stopwatch:
    def __init__(self, readings: SharedReadings) -> None:
        self._readings = readings.values
        self._process = _this_process()
        self._cpu_start = self._wall_start = 0.0

    def start(self) -> None:
        self._run_from(0.0, 0.0, 0.0)

    def cpu_seconds(self) -> float:
        return process_time() - self._cpu_start

    def stop(self) -> float:
        # Windows counts CPU time in steps of 16 ms, so for a short run the wall clock is the tighter bound.
        seconds = min(self.cpu_seconds(), perf_counter() - self._wall_start)
        self._readings[Meter.CLOCK_RUNNING] = False
        return seconds

    @contextmanager
    def paused(self) -> Iterator[None]:
        """For work that is not the project's. Neither its time nor its memory is charged."""
        readings = self._readings
        if not readings[Meter.CLOCK_RUNNING]:
            yield
            return
        cpu_seconds, wall_seconds = self.cpu_seconds(), perf_counter() - self._wall_start
        readings[Meter.CLOCK_RUNNING] = False
        growth = self._process.memory_info().rss - readings[Meter.START_SIZE]
        readings[Meter.START_SIZE] = 0
        try:
            yield
        finally:
            self._run_from(cpu_seconds, wall_seconds, growth)

    def _run_from(self, cpu_seconds: float, wall_seconds: float, growth: float) -> None:
        readings = self._readings
        readings[Meter.START_SIZE] = max(1.0, self._process.memory_info().rss - growth)
        readings[Meter.CLOCK_START] = self._cpu_start = process_time() - cpu_seconds
        readings[Meter.CLOCK_RUNNING] = True
        self._wall_start = perf_counter() - wall_seconds


def settle(readings: SharedReadings) -> None:
    """Call it once a project is compiled. Later collections skip the program, and the worker's size is noted."""
    gc.collect()
    gc.freeze()
    if not readings.values[Meter.WARM_SIZE]:
        readings.values[Meter.WARM_SIZE] = _this_process().memory_info().rss
