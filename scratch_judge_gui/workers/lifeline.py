"""Has the system end a worker when its parent dies, even while the worker is inside a library and runs no Python.

Where the system has no way to, as on macOS, the worker ends once it next runs Python.
"""

import os
import sys
from functools import cache

_VARIABLE = "SCRATCH_JUDGE_LIFELINE"


class Lifeline:
    """The parent's end. Start the worker with `environment` and `inherited_files`, and then call `tie`."""

    def __init__(self) -> None:
        self._pipe = os.pipe() if sys.platform == "linux" else ()
        self.inherited_files = self._pipe[:1]
        self.environment = {_VARIABLE: str(self._pipe[0])} if self._pipe else {}

    def tie(self, pid: int) -> None:
        if sys.platform == "win32":
            _join_job(pid)

    def close(self) -> None:
        pipe, self._pipe = self._pipe, ()
        for end in pipe:
            os.close(end)


def hold_lifeline() -> None:
    """In the worker. Nothing is ever written to the pipe, so Linux's fatal SIGIO comes only when it is closed."""
    if sys.platform == "linux" and (end := os.environ.pop(_VARIABLE, None)):
        import fcntl
        import signal

        signal.signal(signal.SIGIO, signal.SIG_DFL)
        fcntl.fcntl(int(end), fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(int(end), fcntl.F_SETFL, os.O_ASYNC)


if sys.platform == "win32":
    import ctypes
    import struct
    from ctypes import wintypes

    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _SET_QUOTA_AND_TERMINATE = 9, 0x2000, 0x0101

    @cache
    def _job() -> tuple[ctypes.WinDLL, wintypes.HANDLE]:
        """A job object whose processes Windows ends with this one, which holds its only handle."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        size = 144 if struct.calcsize("P") == 8 else 112
        limits = ctypes.create_string_buffer(struct.pack("<16xI", _KILL_ON_CLOSE), size)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, size)
        return kernel, job

    def _join_job(pid: int) -> None:
        kernel, job = _job()
        if process := kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid):
            kernel.AssignProcessToJobObject(job, wintypes.HANDLE(process))
            kernel.CloseHandle(wintypes.HANDLE(process))
