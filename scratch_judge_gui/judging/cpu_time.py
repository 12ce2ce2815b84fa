"""The CPU time of another process."""

import sys
from functools import cache

import psutil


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
