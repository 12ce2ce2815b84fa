"""What ends a unit on the spot, and the line of the teacher's code at which it happened."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import NoReturn

from scratch_judge_gui.messages import Message, joined

LINE_IN_FILE = "tests.line"


class Abort(Exception):
    """The project fails the test."""


class Unplayed(Abort):
    """Nothing in the project plays a role that the test needs."""


class Finish(Exception):
    """The test is to be decided now."""


def ABORT(message: object = "") -> NoReturn:
    """Fails the test."""
    raise Abort(str(message) or Message("test.aborted", "The test was aborted."))


def FINISH(message: object = "") -> NoReturn:
    """Decides the test now, on its results so far."""
    raise Finish(str(message))


def line_in(file: Path | str, line: int) -> Message:
    return Message(LINE_IN_FILE, "{file}, line {line}", file=file, line=line)


def place_of_frame(frame: FrameType | None, folder: Path) -> str:
    """As in "behaviour.py, line 12", or empty if the teacher's code is not on the stack."""
    return _first_in(folder, ((f.f_code.co_filename, line) for f, line in traceback.walk_stack(frame))) if frame else ""


def words_of(error: BaseException) -> str:
    """Unlike `str(error)`, this keeps a `Message` that the error was raised with."""
    return error.args[0] if len(error.args) == 1 and isinstance(error.args[0], Message) else str(error)


def describe_error(error: BaseException, folder: Path) -> Message:
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno or 1))
    place = _first_in(folder, reversed(places))
    words = error.msg if isinstance(error, SyntaxError) else words_of(error)
    return joined((place, type(error).__name__, words), ": ")


def _first_in(folder: Path, places: Iterable[tuple[str, int]]) -> str:
    package = Path(__file__).parents[1]
    for name, line in places:
        # Scratch Judge itself may be installed below the test folder.
        if (file := Path(name)).is_relative_to(folder) and not file.is_relative_to(package):
            path = file.relative_to(folder).as_posix()
            # A frame has no line while it is at the jump that closes some loops.
            return line_in(path, line) if line else path
    return ""
