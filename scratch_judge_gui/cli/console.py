"""A project as a console program, with the conventions, messages and exit statuses of scratch-run."""

import io
import re
import sys
from pathlib import Path
from typing import TextIO

from scratch_judge_gui.cli.terminal import tell
from scratch_judge_gui.engine import Ending, Machine, OutOfMemory, Speech, compile_project
from scratch_judge_gui.project import ProjectError, load_project
from scratch_judge_gui.stage import Artwork, Stage

_WORD = re.compile(r"\S+", re.ASCII)
_FAILED = 1
_RUN_ERROR = "scratch-vm encountered an error"


def run_in_console(path: Path, *, turbo: bool, seed: int, check: bool, buffered: bool) -> int:
    try:
        project = load_project(path)
    except ProjectError as error:
        tell(f"{'Not a valid Scratch file' if check else _RUN_ERROR}: {error}")
        return _FAILED
    if check:
        return 0

    held = io.BytesIO()
    out = held if buffered else sys.stdout.buffer

    def write(speech: Speech) -> None:
        out.write((speech.text + ("\n" if speech.kind == "say" else "")).encode())

    def read(question: str) -> str | None:
        out.flush()
        return reader.word() if question == "read_token" else reader.line()

    reader = _Reader(open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False))  # noqa: SIM115
    machine = Machine(
        compile_project(project),
        turbo=turbo,
        seed=seed,
        skip_unknown=True,
        on_speech=write,
        answer=read,
        pixels=lambda machine: Stage(Artwork(project), machine),
    )
    try:
        machine.green_flag()
        while (ending := machine.step_frame()) is None:
            out.flush()
    except OutOfMemory:
        tell(f"{_RUN_ERROR}: Out of memory")
        return _FAILED
    finally:
        for warning in [*project.warnings, *machine.skipped.values()]:
            tell(f"scj: warning: {warning}")
    if ending is Ending.INPUT:
        tell(f"{_RUN_ERROR}: Could not read input: End of file reached")
        return _FAILED
    sys.stdout.buffer.write(held.getvalue())
    return 0


class _Reader:
    """Reads no further than it must, so that the other end can answer what it has just been told."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._line = ""
        self._position = 0

    def line(self) -> str | None:
        """The rest of the line, which is empty just after its last word."""
        if not self._fill():
            return None
        rest, self._position = self._line[self._position :], len(self._line)
        return rest.removesuffix("\n")

    def word(self) -> str | None:
        while self._fill():
            if found := _WORD.search(self._line, self._position):
                self._position = found.end()
                return found[0]
            self._position = len(self._line)
        return None

    def _fill(self) -> bool:
        if self._position == len(self._line):
            self._line, self._position = self._stream.readline(), 0
        return bool(self._line)
