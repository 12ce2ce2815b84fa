"""The program of a worker process: grade the points of one project after another, until the judge hangs up."""

import gc
import os
import sys
import traceback
from typing import NoReturn

from scratch_judge_gui.engine import OutOfMemory
from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.kinds import KINDS, io_grader  # noqa: F401 - loaded while the judge is still starting
from scratch_judge_gui.judging.kinds.kind import Grader
from scratch_judge_gui.judging.pool.parsed import parse_and_keep
from scratch_judge_gui.judging.pool.protocol import AsLoaded, Loaded, LoadRequest, Reply, Request
from scratch_judge_gui.project import ProjectError
from scratch_judge_gui.project.light import pack_light
from scratch_judge_gui.workers.process import Parent
from scratch_judge_gui.workers.shared_readings import Meter

# Clearing up old programs means looking at every module too, which takes longer than a small project's points.
_PROJECTS_BETWEEN_SWEEPS = 10


def serve(readings_address: str) -> NoReturn:
    parent = Parent(readings_address)
    parent.readings.values[Meter.PID] = os.getpid()
    # What a teacher's code prints shows with the debug messages, and never fails for its letters.
    sys.stdout = sys.stderr
    news, projects, content = parent.receive(), 0, b""
    while True:
        content = content if isinstance(news, AsLoaded) else news.project_content
        if isinstance(news, LoadRequest):
            parent.send(_loaded(news, parent))
            news = parent.receive()
            continue
        news = _serve_project(content, parent)
        projects += 1
        if projects % _PROJECTS_BETWEEN_SWEEPS == 0:
            gc.unfreeze()


def _loaded(load: LoadRequest, parent: Parent) -> Loaded:
    try:
        with parent.readings.loading():
            project = parse_and_keep(load.project_content, load.file_name)
            return Loaded(pack_light(project, load.file_name), tuple(project.warnings))
    except ProjectError as error:
        return Loaded(refusal=error.message)


def _serve_project(content: bytes, parent: Parent) -> object:
    """Answers the requests about one project, and gives what came after them."""
    graders: dict[str, Grader] = {}
    while isinstance(request := parent.receive(), Request):
        point = request.point
        try:
            if point.kind not in graders:
                graders[point.kind] = KINDS[point.kind].grader(content, parent)
            reply = graders[point.kind](request)
        except OutOfMemory:
            reply = Reply(verdicts.OUT_OF_MEMORY.on(point, memory_bytes=request.settings.memory_bytes))
        except Exception as error:
            traceback.print_exc()
            reply = Reply(verdicts.own_fault(error).on(point))
        parent.send(reply)
    return request
