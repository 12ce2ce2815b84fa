"""A project as a console program, with scratch-run's conventions, messages and exit statuses."""

import io
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from scratch_judge_gui.cli.terminal import tell, warn
from scratch_judge_gui.engine import Ending, Machine, OutOfMemory, Speech, compile_project
from scratch_judge_gui.problem.io.scratch_run import TokenReader, drop_speech_waits, printed
from scratch_judge_gui.project import ProjectError, load_project
from scratch_judge_gui.stage import Artwork, Stage

_FAILED = 1
_RUN_ERROR = "scratch-vm encountered an error"
_OUT_OF_MEMORY = f"{_RUN_ERROR}: Out of memory"
_MOST_GROWTH = 1024**3
_LOOK_EVERY_SECONDS = 0.05


def run_in_console(path: Path, *, turbo: bool, seed: int, check: bool, buffered: bool) -> int:
    try:
        # A contest site blames the pupil for the two usual messages, and a file that it lost is not their fault.
        path.open("rb").close()
    except OSError as error:
        tell(f"{path} cannot be read: {error.strerror}.")
        return _FAILED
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
        out.write(printed(speech).encode())

    def read(question: str) -> str | None:
        out.flush()
        return reader.answer(question)

    def go_on() -> bool:
        out.flush()
        return True

    stdin = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: SIM115
    reader = TokenReader(stdin.readline)
    drop_speech_waits(project)
    machine = Machine(
        compile_project(project),
        turbo=turbo,
        seed=seed,
        skip_unknown=True,
        unlimited_lists=True,
        on_speech=write,
        hear_empty=True,
        answer=read,
        pixels=lambda machine: Stage(Artwork(project), machine),
    )
    try:
        with memory_guard(_OUT_OF_MEMORY, _FAILED):
            machine.green_flag()
            ending = machine.run(go_on)
    except (OutOfMemory, MemoryError):
        tell(_OUT_OF_MEMORY)
        return _FAILED
    finally:
        for warning in [*project.warnings, *machine.skipped.values(), *machine.tier.warnings]:
            warn(str(warning))
    if ending is Ending.INPUT:
        tell(f"{_RUN_ERROR}: Could not read input: End of file reached")
        return _FAILED
    sys.stdout.buffer.write(held.getbuffer())
    return 0


@contextmanager
def memory_guard(message: str, exit_status: int) -> Iterator[None]:
    """Ends `scj run` before a project takes the machine's memory.

    The project's own account is taken only between frames, and leaves out the speech that is held for printing.
    """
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
