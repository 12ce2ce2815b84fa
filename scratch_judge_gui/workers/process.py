"""A worker process, from both sides: starting it, and sending whole messages through its pipes."""

import os
import site
import struct
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NamedTuple, NoReturn

from scratch_judge_gui.workers.shared_readings import SharedReadings

_LENGTH = struct.Struct("<Q")
_GREETING = b"scratch-judge worker ready\n"


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(_LENGTH.pack(len(message)))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Raises `EOFError` when the other side is gone."""
    (length,) = _LENGTH.unpack(_read_exactly(pipe, _LENGTH.size))
    return _read_exactly(pipe, length)


def greet(pipe: IO[bytes]) -> None:
    pipe.write(_GREETING)
    pipe.flush()


def await_greeting(pipe: IO[bytes]) -> None:
    """Skips whatever was printed while Python started, by a `sitecustomize` for instance."""
    if not any(line.endswith(_GREETING) for line in pipe):
        raise EOFError


def _read_exactly(pipe: IO[bytes], length: int) -> bytes:
    data = pipe.read(length)
    if len(data) < length:
        raise EOFError
    return data


_PACKAGE = Path(__file__).resolve().parents[1]


class Launched(NamedTuple):
    child: subprocess.Popen[bytes]
    gauge: SharedReadings


def launch_worker(show_errors: bool) -> Launched:
    gauge = SharedReadings()
    try:
        return Launched(launch(["worker", gauge.address], show_errors, gauge.inherited_files), gauge)
    except OSError:
        gauge.close()
        raise


def launch(arguments: Sequence[str], show_errors: bool, inherited_files: Sequence[int] = ()) -> subprocess.Popen[bytes]:
    """`arguments` are those of `__main__`."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        flags = 0
    return subprocess.Popen(
        # -P keeps the current folder, where hand-ins may lie, off the import path.
        [sys.executable, "-P", "-m", _PACKAGE.name, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=None if show_errors else subprocess.DEVNULL,
        env=_environment(),
        # Windows looks for libraries in the current folder, and cannot delete a folder that a process is in.
        cwd=Path(sys.executable).parent,
        pass_fds=inherited_files,
        # Ctrl-C is for the judge. A worker that died of it would look like a runtime error.
        start_new_session=True,
        creationflags=flags,
    )


def report_to_launcher() -> tuple[SimpleQueue[bytes], IO[bytes]]:
    """In the new process: greets, and gives the incoming messages and the pipe for replies."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Off standard input and output, where a library's banner could corrupt them.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    greet(replies)
    return inbox, replies


def _listen(requests: IO[bytes], inbox: SimpleQueue[bytes]) -> NoReturn:
    """The pipe closes when the launcher dies, however it dies. That ends this process, even in the middle of a run."""
    try:
        while True:
            inbox.put(receive(requests))
    finally:
        os._exit(0)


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
