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
from scratch_judge_gui.judging.pool.protocol import Briefing, Reply
from scratch_judge_gui.workers.process import Parent
from scratch_judge_gui.workers.shared_readings import Meter

# Clearing up old programs means looking at every module too, which takes longer than a small project's points.
_PROJECTS_BETWEEN_SWEEPS = 10


def serve(readings_address: str) -> NoReturn:
    parent = Parent(readings_address)
    parent.readings.values[Meter.PID] = os.getpid()
    # What a teacher's code prints shows with the debug messages, and never fails for its letters.
    sys.stdout = sys.stderr
    briefing, projects = parent.receive(), 0
    while True:
        briefing = _serve_project(briefing, parent)
        projects += 1
        if projects % _PROJECTS_BETWEEN_SWEEPS == 0:
            gc.unfreeze()


def _serve_project(briefing: Briefing, parent: Parent) -> Briefing:
    """Answers the requests about one project, and gives the briefing for the next."""
    graders: dict[str, Grader] = {}
    while not isinstance(request := parent.receive(), Briefing):
        point = request.point
        try:
            if point.kind not in graders:
                graders[point.kind] = KINDS[point.kind].grader(briefing.project_content, parent)
            reply = graders[point.kind](request)
        except OutOfMemory:
            reply = Reply(verdicts.OUT_OF_MEMORY.on(point, memory_bytes=request.settings.memory_bytes))
        except Exception as error:
            traceback.print_exc()
            reply = Reply(verdicts.own_fault(error).on(point))
        parent.send(reply)
    return request
