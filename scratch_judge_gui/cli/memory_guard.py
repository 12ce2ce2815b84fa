"""Ends `scj run` before a project takes the machine's memory.

The project's own account is taken only between frames, and leaves out the speech that is held for printing.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import psutil

from scratch_judge_gui.cli.terminal import tell

_MOST_GROWTH = 1024**3
_LOOK_EVERY_SECONDS = 0.05


@contextmanager
def memory_guard(message: str, exit_status: int) -> Iterator[None]:
    process, over = psutil.Process(), threading.Event()
    most = process.memory_info().rss + _MOST_GROWTH

    def watch() -> None:
        while not over.wait(_LOOK_EVERY_SECONDS):
            if process.memory_info().rss > most:
                tell(message)
                os._exit(exit_status)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()
