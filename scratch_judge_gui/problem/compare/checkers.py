"""Runs a problem's own checker. It is the teacher's code, so only a worker process may call this."""

import os
import re
import runpy
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import psutil

from scratch_judge_gui.files.temporary import temporary_folder
from scratch_judge_gui.messages import Message, printable, system_reason
from scratch_judge_gui.problem.settings.model import CheckSettings

_LONGEST_MESSAGE = 300
_READ_OF_A_REPORT = 65536
_PYTHON_CRASH = re.compile(r'^  File ".*", line [0-9]+', re.MULTILINE)
_SOURCE_SUFFIXES = (".cpp", ".cc", ".c", ".pas", ".java")
# testlib's exit statuses: wrong answer, wrong format, extra output, partial score, early end.
_REJECTIONS = (1, 2, 4, 7, 8)
_POINTS_STATUS = 7
_POINTS = re.compile(r"^points (-?[0-9]+(?:\.[0-9]*)?(?:e[-+]?[0-9]+)?)", re.MULTILINE)
_PARTLY_CORRECT = re.compile(r"^partially correct \((-?[0-9]{1,9})\)", re.MULTILINE)


class CheckerFailed(Exception):
    """The checker gave no opinion. Its `Message` says what it did, and goes on from the checker's name."""


class Opinion(NamedTuple):
    """`credit` is from 0 to 1, and only all of it is a pass."""

    credit: float
    message: str

    @property
    def accepted(self) -> bool:
        return self.credit == 1


def run_checker(check: CheckSettings, given: str, expected: str, got: str, seconds: float) -> Opinion:
    """Asks the checker, whose path is absolute. Python that hangs is not stopped here: the caller watches the time."""
    given, expected, got = (normalize("NFC", text) for text in (given, expected, got))
    if check.checker:
        return _call_python(Path(check.checker), given, expected, got)
    return _call_program(Path(check.program or ""), given, expected, got, seconds)


def _call_python(path: Path, given: str, expected: str, got: str) -> Opinion:
    # The folder must not gain a __pycache__ from the modules that the checker imports.
    search_path, sys.dont_write_bytecode = sys.path[:], True
    sys.path.append(str(path.parent))
    try:
        # Read anew for each point, so that no verdict depends on the points before it.
        check = runpy.run_path(str(path), run_name="checker").get("check")
        answer = check(given, expected, got) if callable(check) else None
    except BaseException as error:
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(path)]
        values = {"error": type(error).__name__, "words": _brief(str(error))}
        if lines:
            stop = Message(
                "checker.raised-at",
                "Its checker {name} stopped in line {line} with {error}: {words}.",
                name="",
                line=lines[-1],
                **values,
            )
        else:
            stop = Message("checker.raised", "Its checker {name} stopped with {error}: {words}.", name="", **values)
        raise CheckerFailed(stop) from None
    finally:
        sys.path[:] = search_path
    match answer:
        case bool(accepted):
            return Opinion(float(accepted), "")
        case (bool(accepted), str(message)):
            return Opinion(float(accepted), _brief(message))
    if not callable(check):
        raise CheckerFailed(
            Message("checker.no-function", "Its checker {name} has no function check(input, expected, got).", name="")
        )
    shown = _brief(repr(answer))
    raise CheckerFailed(
        Message(
            "checker.bad-answer",
            "Its checker {name} returned {answer}, where True, False or (False, message) is needed.",
            name="",
            answer=shown,
        )
    )


def _call_program(path: Path, given: str, expected: str, got: str, seconds: float) -> Opinion:
    with temporary_folder() as folder:
        files = {Path(folder, name): text for name, text in (("input", given), ("output", got), ("answer", expected))}
        for file, text in files.items():
            file.write_bytes(f"{text}\n".encode() if text else b"")
        with Path(folder, "report").open("w+b") as report:
            status = _run([*_command(path), *map(str, files)], path.parent, report.fileno(), seconds)
            report.seek(max(0, report.seek(0, os.SEEK_END) - _READ_OF_A_REPORT))
            words = report.read().decode(errors="replace")
    # A script that crashes exits with 1 too.
    crashed = status != 0 and _PYTHON_CRASH.search(words)
    message = _brief(words.strip().rpartition("\n")[2] if crashed else words)
    if not crashed and (credit := _partial_credit(status, words)) is not None:
        return Opinion(credit, message)
    if status == 0 or (status in _REJECTIONS and not crashed):
        return Opinion(float(status == 0), message)
    if message:
        raise CheckerFailed(
            Message(
                "checker.exited",
                "Its checker {name} ended with exit status {status}: {words}.",
                name="",
                status=status,
                words=message,
            )
        )
    raise CheckerFailed(
        Message("checker.exited", "Its checker {name} ended with exit status {status}.", name="", status=status)
    )


def _partial_credit(status: int, words: str) -> float | None:
    """What testlib's `quitp` or `_pc` gave. `_pc` exits with its own number, so only its words tell it from a pass."""
    if percent := _PARTLY_CORRECT.search(words):
        given = int(percent[1]) / 100
    elif status == _POINTS_STATUS and (points := _POINTS.search(words)):
        given = float(points[1])
        given /= 100 if given > 1 else 1
    else:
        return None
    if not 0 <= given <= 1:
        raise CheckerFailed(
            Message(
                "checker.points",
                "Its checker {name} gave points that are not from 0 to 100 ({words}).",
                name="",
                words=_brief(words),
            )
        )
    return given


def _command(path: Path) -> list[str]:
    if path.suffix.lower() in _SOURCE_SUFFIXES:
        source = Message(
            "checker.source",
            "Its checker {name} is source code. Compile it, and name the compiled program in problem.toml.",
            name="",
        )
        raise CheckerFailed(source.to_pupil("Its checker {name} is source code."))
    if path.suffix.lower() == ".py":
        return [sys.executable, "-B", "-X", "utf8", str(path)]
    return [str(path)]


def _run(command: list[str], folder: Path, report: int, seconds: float) -> int:
    flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    try:
        child = subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=report, stderr=report, creationflags=flags
        )
    except OSError as error:
        failure = Message(
            "checker.unstartable",
            "Its checker {name} cannot be started on this computer ({why}).",
            name="",
            why=system_reason(error),
        )
        raise CheckerFailed(failure) from None
    try:
        return child.wait(seconds)
    except subprocess.TimeoutExpired:
        with suppress(psutil.Error):
            for process in psutil.Process(child.pid).children(recursive=True):
                process.kill()
        child.kill()
        child.wait()
        raise CheckerFailed(
            Message("checker.late", "Its checker {name} did not finish in {seconds} seconds.", name="", seconds=seconds)
        ) from None


def _brief(text: str) -> str:
    words = " ".join(text[: 4 * _LONGEST_MESSAGE].split())
    return printable(words[:_LONGEST_MESSAGE]) + ("..." if len(words) > _LONGEST_MESSAGE else "")
