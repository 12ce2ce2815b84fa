"""The program of a `Retracer`'s worker: answer one request after another, until the parent hangs up."""

import sys
from contextlib import suppress
from typing import NoReturn

from scratch_judge_gui.engine import Machine, MemoryLimit, OutOfMemory, compile_project
from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.scene import scene_of
from scratch_judge_gui.languages import speak_in_worker
from scratch_judge_gui.project import parse_project
from scratch_judge_gui.replay.kinds import OpenPoint
from scratch_judge_gui.replay.retracing import Retraced
from scratch_judge_gui.stage import Artwork, Painter, PenLayer, Stage
from scratch_judge_gui.workers.process import Parent, parents_language

_PICTURE_SCALE = 2 / 3
_FRAMES_TO_DRAW = 10 * FRAMES_PER_SECOND
_STEPS_TO_DRAW = 100_000
_BYTES_TO_DRAW = 64 * 1024 * 1024


def serve_retracing(readings_address: str) -> NoReturn:
    parent = Parent(readings_address)
    speak_in_worker(parents_language())
    while True:
        request = parent.receive()
        answer: Retraced | bytes | None = None
        with suppress(Exception):  # One strange project costs only its own picture or block.
            answer = _retrace(request) if isinstance(request, OpenPoint) else _picture(request)
        parent.send(answer)


def _retrace(opening: OpenPoint) -> Retraced:
    overview = opening.record(lambda share: None).overview()
    return Retraced(overview.fault, tuple(block for block, runs in overview.counts.items() if runs))


def _picture(project_content: bytes) -> bytes:
    """The stage as it was saved. What the pen drew is not saved, so a project that draws is started first."""
    project = parse_project(project_content)
    artwork = Artwork(project)
    pen_layer = PenLayer(artwork)
    machine = Machine(
        compile_project(project),
        turbo=False,
        skip_unknown=True,
        memory=MemoryLimit(_BYTES_TO_DRAW, False),
        pixels=lambda machine: Stage(artwork, machine, pen_layer=pen_layer),
    )
    blocks = (block for sprite in project.sprites for script in sprite.scripts for block in script.walk())
    if any(block.opcode in ("pen_penDown", "pen_stamp") for block in blocks):
        with suppress(OutOfMemory):
            machine.memory.begin()
            machine.green_flag()
            while machine.frames < _FRAMES_TO_DRAW and machine.steps < _STEPS_TO_DRAW:
                machine.step_frame()
    return Painter(artwork).paint(scene_of(machine), pen_layer, _PICTURE_SCALE).png()


if __name__ == "__main__":
    serve_retracing(sys.argv[1])
