"""A few numbers in memory that a worker and the judge share. They outlive a worker that is killed."""

from __future__ import annotations

import mmap
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import IntEnum


class Meter(IntEnum):
    PID = 0  # Of the Python that runs the points. On Windows, the process that the judge starts may be a launcher.
    WARM_SIZE = 1  # The worker's real bytes once the project is compiled.
    START_SIZE = 2  # Its real bytes at the green flag; 0 before that.
    CLOCK_START = 3  # Its CPU seconds at the green flag.
    CLOCK_RUNNING = 4
    STEPS = 5  # At the end of the last whole frame.
    PEAK_BYTES = 6  # The project's memory account, at the same moment.
    CHECKING = 7  # Whether the problem's checker is running.
    LOADING = 8  # Whether the project is being parsed or compiled.


_SIZE = 8 * len(Meter)


class SharedReadings:
    """What a worker tells of its progress: `values`, indexed by `Meter`. It opens them by their `address`."""

    def __init__(self, address: str | None = None) -> None:
        self.inherited_files: tuple[int, ...] = ()
        if sys.platform == "win32":
            self.address = address or f"scratch-judge-{os.urandom(16).hex()}"
            self._memory = mmap.mmap(-1, _SIZE, tagname=self.address)
        else:
            descriptor = _nameless_file() if address is None else int(address)
            self.address = str(descriptor)
            self.inherited_files = (descriptor,)
            self._memory = mmap.mmap(descriptor, _SIZE)
        self.values = memoryview(self._memory).cast("d")

    def clear_point(self) -> None:
        for reading in (Meter.START_SIZE, Meter.CLOCK_RUNNING, Meter.STEPS, Meter.PEAK_BYTES, Meter.CHECKING):
            self.values[reading] = 0.0

    @contextmanager
    def loading(self) -> Iterator[None]:
        self.values[Meter.LOADING] = True
        try:
            yield
        finally:
            self.values[Meter.LOADING] = False

    def close(self) -> None:
        self.values.release()
        self._memory.close()
        for descriptor in self.inherited_files:
            os.close(descriptor)
        self.inherited_files = ()


def _nameless_file() -> int:
    with tempfile.TemporaryFile(buffering=0) as file:
        file.write(bytes(_SIZE))
        return os.dup(file.fileno())
