"""The program of a debugger's worker: open one replay, then answer requests until the debugger hangs up."""

import os
import traceback
from collections.abc import Callable
from time import monotonic
from typing import NoReturn

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.project import parse_project, read_project_file
from scratch_judge_gui.replay.free_play import FreePlay
from scratch_judge_gui.replay.remote.host import Host
from scratch_judge_gui.replay.remote.protocol import Cause, Failure, Opened, Opening, OpenPlay, Progress
from scratch_judge_gui.replay.replay import Replay
from scratch_judge_gui.workers.process import Parent

_SECONDS_BETWEEN_REPORTS = 0.1


def serve_replay(readings_address: str) -> NoReturn:
    parent = Parent(readings_address)
    outbox = _Outbox(parent)
    try:
        replay, opened = _open(parent.receive(), outbox.report)
        outbox.send(opened)
        host = Host(replay)
        while True:
            outbox.send(host.answer(parent.receive()))
    except JudgeError as error:
        outbox.send(Failure(Cause.BAD_FILE, error.message))
    except Exception as error:
        outbox.send(Failure(Cause.OWN_FAULT, "".join(traceback.format_exception(error, limit=-3))))
    os._exit(1)


def _open(opening: Opening, on_progress: Callable[[float], None]) -> tuple[Replay, Opened]:
    if isinstance(opening, OpenPlay):
        content = read_project_file(opening.project_file)
        parse_project(content, str(opening.project_file))  # So that a complaint names the file.
        return FreePlay(content, on_progress=on_progress), Opened(content)
    replay = opening.record(on_progress)
    return replay, Opened(opening.project_content, replay.input, replay.expected)


class _Outbox:
    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._sent_at = 0.0

    def send(self, message: object) -> None:
        self._parent.send(message)
        self._sent_at = monotonic()

    def report(self, share: float) -> None:
        if monotonic() > self._sent_at + _SECONDS_BETWEEN_REPORTS:
            self.send(Progress(share))
