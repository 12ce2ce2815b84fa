"""A worker process from both sides: starting it on any system, talking to it through pipes, and ending it."""

import os
import site
import struct
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from time import monotonic, sleep
from typing import IO, Any, NoReturn

from scratch_judge_gui.messages import ENGLISH_CODE, current_code
from scratch_judge_gui.workers.codec import decode, encode
from scratch_judge_gui.workers.lifeline import Lifeline, hold_lifeline
from scratch_judge_gui.workers.shared_readings import SharedReadings

_PACKAGE = Path(__file__).resolve().parents[1]
_LENGTH = struct.Struct("<Q")
_GREETING = b"scratch-judge worker ready\n"
_SECONDS_TO_DIE = 5
_LANGUAGE_VARIABLE = "SCRATCH_JUDGE_WORKER_LANGUAGE"


class WorkerProcess:
    """A running worker, as its parent sees it. One thread talks to it and closes it, and any thread may `kill` it.

    Pipes have no timeout on Windows, so killing the worker is the way to free a thread that waits for it.
    """

    def __init__(self, command: str, *, show_errors: bool = False, speaks: bool = False) -> None:
        """Starts the worker that `__main__` knows as `command`, or else the module of that full name.

        One that `speaks` finds the code of this thread's language in `parents_language`. Raises `OSError` if it cannot.
        """
        self.readings, self._lifeline = SharedReadings(), Lifeline()
        language = current_code() if speaks else ENGLISH_CODE
        try:
            self._child = _start(command, self.readings, self._lifeline, show_errors, language)
        except OSError:
            self.readings.close()
            self._lifeline.close()
            raise
        self._lifeline.tie(self._child.pid)
        assert self._child.stdin and self._child.stdout
        self._requests, self._replies = self._child.stdin, self._child.stdout
        self._greeted = False
        self._killing = threading.Lock()
        self.pid = self._child.pid

    @property
    def exit_status(self) -> int | None:
        """None while it is alive."""
        return self._child.poll()

    def send(self, request: object) -> None:
        """Raises `EOFError` or `OSError` if the worker is gone, and so does `receive`."""
        # What is printed while Python starts, by a `sitecustomize` for instance, comes before the greeting.
        if not (self._greeted or any(line.endswith(_GREETING) for line in self._replies)):
            raise EOFError
        self._greeted = True
        _send(self._requests, request)

    def receive(self) -> Any:
        return decode(_receive(self._replies))

    def kill(self) -> None:
        """Returns when the worker is gone, with any checker that it started."""
        import psutil  # Slow to import, and the first worker should start before that.

        with self._killing:
            if self.exit_status is not None:
                return
            # On Windows, a virtual environment's python.exe only launches the real one.
            behind: list[psutil.Process] = []
            with suppress(psutil.Error):
                behind = psutil.Process(self.pid).children(recursive=True)
            for process in behind:
                with suppress(psutil.Error):
                    process.kill()
            self._child.kill()
            self._child.wait()
            deadline = monotonic() + _SECONDS_TO_DIE
            for process in behind:
                with suppress(psutil.Error):
                    while process.is_running() and process.status() != psutil.STATUS_ZOMBIE and monotonic() < deadline:
                        sleep(0.001)

    def close(self) -> None:
        """Kills the worker and frees what it held. May be called again."""
        self.kill()
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        self.readings.close()
        self._lifeline.close()


class Parent:
    """The process that started this worker, as the worker sees it. The worker ends when the parent does."""

    def __init__(self, readings_address: str) -> None:
        hold_lifeline()
        self.readings = SharedReadings(readings_address)
        requests, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        # Off standard input and output, where a library's banner could corrupt them.
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        os.close(nowhere)
        self._inbox: SimpleQueue[list[bytes]] = SimpleQueue()
        threading.Thread(target=self._listen, args=(requests,), daemon=True).start()
        self._replies.write(_GREETING)
        self._replies.flush()

    def receive(self) -> Any:
        return decode(self._inbox.get())

    def send(self, reply: object) -> None:
        try:
            _send(self._replies, reply)
        except OSError:
            os._exit(0)

    def _listen(self, requests: IO[bytes]) -> NoReturn:
        """Fills the inbox. The pipe closes however the parent dies, and that ends this process even in mid-run."""
        try:
            while True:
                self._inbox.put(_receive(requests))
        finally:
            os._exit(0)


def _send(pipe: IO[bytes], sent: object) -> None:
    pieces = encode(sent)
    pipe.write(_LENGTH.pack(len(pieces)))
    for piece in pieces:
        pipe.write(_LENGTH.pack(len(piece)))
        pipe.write(piece)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> list[bytes]:
    return [_read_exactly(pipe, _read_length(pipe)) for _ in range(_read_length(pipe))]


def _read_length(pipe: IO[bytes]) -> int:
    length: int = _LENGTH.unpack(_read_exactly(pipe, _LENGTH.size))[0]
    return length


def _read_exactly(pipe: IO[bytes], length: int) -> bytes:
    data = pipe.read(length)
    if len(data) < length:
        raise EOFError
    return data


def _start(
    command: str, readings: SharedReadings, lifeline: Lifeline, show_errors: bool, language: str
) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        flags = 0
    program = [command] if command.startswith(f"{_PACKAGE.name}.") else [_PACKAGE.name, command]
    return subprocess.Popen(
        # -P keeps the current folder, where hand-ins may lie, off the import path.
        [sys.executable, "-P", "-m", *program, readings.address],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if show_errors else subprocess.DEVNULL,
        env=_environment() | lifeline.environment | {_LANGUAGE_VARIABLE: language},
        # Windows looks for libraries in the current folder, and cannot delete a folder that a process is in.
        cwd=Path(sys.executable).parent,
        pass_fds=(*readings.inherited_files, *lifeline.inherited_files),
        # Ctrl-C is for the judge. A worker that died of it would look like a runtime error.
        start_new_session=True,
        creationflags=flags,
    )


def parents_language() -> str:
    return os.environ.get(_LANGUAGE_VARIABLE, ENGLISH_CODE)


def _environment() -> dict[str, str]:
    inherited = dict(os.environ)
    if sys.flags.isolated:
        # The packages ignore another Python's settings. Workers must too, but -I would cost them their hash seed.
        inherited = {name: value for name, value in inherited.items() if not name.startswith("PYTHON")}
        inherited["PYTHONNOUSERSITE"] = "1"
    # An empty or relative entry would bring the current folder back.
    path = [entry for entry in inherited.get("PYTHONPATH", "").split(os.pathsep) if Path(entry).is_absolute()]
    installed = {Path(folder).resolve() for folder in (*site.getsitepackages(), site.getusersitepackages())}
    if _PACKAGE.parent not in installed:
        path.insert(0, str(_PACKAGE.parent))
    # Without UTF-8 mode, a checker's open() and print() would use the local code page on Windows.
    return inherited | {"PYTHONPATH": os.pathsep.join(path), "PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}
