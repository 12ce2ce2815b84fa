"""Notices, from inside a worker, a behaviour test that will not end. Unlike the watchdog, it can name the line."""

import sys
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path

from scratch_judge_gui.testing.places import place_of_frame

_LOOK_EVERY_SECONDS = 0.1
# Code that sleeps, or waits for something, uses no CPU time. A busy computer still gives running code some.
_LONGEST_IDLE_SECONDS = 5.0
_IDLE_SHARE = 0.01


@contextmanager
def watch_for_hangs(
    folder: Path,
    call_seconds: float,
    progress: Callable[[], Hashable],
    is_late: Callable[[], bool],
    give_up: Callable[[str | None], None],
) -> Iterator[None]:
    """`progress` gives a new value as long as the teacher's code keeps returning.

    `give_up` is called on another thread: with the place at which that code hangs, or with None once `is_late`.
    """
    watched_thread, over = threading.get_ident(), threading.Event()

    def watch() -> None:
        mark, cpu_start, idle = progress(), _cpu_of_other_threads(), 0.0
        last_cpu = cpu_start
        while not over.wait(_LOOK_EVERY_SECONDS):
            cpu = _cpu_of_other_threads()
            idle = idle + _LOOK_EVERY_SECONDS if cpu - last_cpu < _IDLE_SHARE * _LOOK_EVERY_SECONDS else 0.0
            last_cpu = cpu
            if (latest := progress()) != mark:
                mark, cpu_start, idle = latest, cpu, 0.0
            if cpu - cpu_start > call_seconds or idle > _LONGEST_IDLE_SECONDS:
                place = place_of_frame(sys._current_frames().get(watched_thread), folder)
                if place and progress() == mark:  # The code may have been called only just now.
                    return give_up(place)
                # It is the project, or the judge, that has taken this long.
                cpu_start, idle = cpu, 0.0
            if is_late():
                return give_up(None)

    thread = threading.Thread(target=watch, name="sentinel", daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def _cpu_of_other_threads() -> float:
    return time.process_time() - time.thread_time()
