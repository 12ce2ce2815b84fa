"""The program of a worker process: compile one project, then judge points until the judge hangs up."""

import gc
import os
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import IO, NoReturn

import psutil

from scratch_judge_gui.engine import OutOfMemory
from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.judging import messages, verdicts
from scratch_judge_gui.judging.attempt import Attempt
from scratch_judge_gui.judging.behaviour_grader import BehaviourGrader
from scratch_judge_gui.judging.gauge import Gauge, Reading
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.judging.trial import Programs
from scratch_judge_gui.problem import Point
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.stage import Artwork


def serve(gauge_address: str) -> NoReturn:
    gauge = Gauge(gauge_address)
    gauge.values[Reading.PID] = os.getpid()
    requests, replies = _take_pipes()
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    messages.greet(replies)

    def reply(result: Result) -> None:
        try:
            messages.send(replies, messages.encode_result(result))
        except OSError:
            os._exit(0)

    # What a teacher's code prints shows with the debug messages, and never fails for its letters.
    sys.stdout = sys.stderr
    rules, content = messages.decode_rules(inbox.get()), inbox.get()
    grader, behaviour_grader = _Grader(rules, content, gauge), BehaviourGrader(rules, content, gauge, reply)
    while True:
        task = messages.decode_point(inbox.get())
        reply(grader.judge(task) if isinstance(task, Point) else behaviour_grader.judge(task))


class _Grader:
    def __init__(self, rules: messages.Rules, project_content: bytes, gauge: Gauge) -> None:
        self._rules = rules
        self._content = project_content
        self._gauge = gauge
        self._compiled: tuple[Programs, Artwork] | None = None

    def judge(self, point: Point) -> Result:
        try:
            programs, artwork = self._compiled or self._compile(point)
            artwork.forget_poses()
            gc.collect()  # No point pays for clearing up after the one before.
            return Attempt(programs, artwork, self._rules, point, self._gauge).judge()
        except OutOfMemory:
            return verdicts.OUT_OF_MEMORY.on(point, memory_bytes=self._rules.memory_bytes)
        except JudgeError as error:
            return verdicts.runtime_error("UnreadableFile", str(error)).on(point)
        except Exception as error:
            traceback.print_exc()
            return verdicts.own_fault(error).on(point)

    def _compile(self, point: Point) -> tuple[Programs, Artwork]:
        project = parse_project(self._content)
        self._compiled = Programs(self._rules.plan, project), Artwork(project)
        self._compiled[0].for_input(point.read_input())
        self._content = b""
        gc.collect()
        gc.freeze()  # Later collections skip the program, however large it is.
        self._gauge.values[Reading.WARM_SIZE] = psutil.Process().memory_info().rss
        return self._compiled


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Moves the judge's pipes off standard input and output, where a library's banner could corrupt them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    return requests, replies


def _listen(requests: IO[bytes], inbox: SimpleQueue[bytes]) -> NoReturn:
    """The pipe closes when the judge dies, however it dies. That ends this process, even in the middle of a point."""
    try:
        while True:
            inbox.put(messages.receive(requests))
    finally:
        os._exit(0)
