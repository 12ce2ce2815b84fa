import pytest

from scratch_judge_gui.engine import Machine, compile_project, play
from scratch_judge_gui.engine.scene import scene_of
from scratch_judge_gui.project import load_project
from scratch_judge_gui.stage import Artwork, Painter, PenLayer, Stage


class Run:
    """A project after some game time, with all that its pen did."""

    def __init__(self, path, seconds, events):
        self.project = load_project(path)
        self.artwork = Artwork(self.project)
        self.pen_layer, self.marks, self.said = PenLayer(self.artwork), [], []
        self.machine = Machine(
            compile_project(self.project),
            turbo=False,
            on_speech=lambda speech: self.said.append(speech.text),
            pixels=lambda machine: Stage(self.artwork, machine, pen_layer=self.pen_layer, on_mark=self.marks.append),
        )
        play(self.machine, seconds, events)

    def paint(self, scale=1.0, pen_layer=None):
        return Painter(self.artwork).paint(scene_of(self.machine), pen_layer or self.pen_layer, scale)

    def colour_at(self, x, y, scale=1.0):
        picture = self.paint(scale)
        at = 4 * (int((180 - y) * scale) * picture.width + int((240 + x) * scale))
        return tuple(picture.rgba()[at : at + 3])


@pytest.fixture
def run(build_project):
    return lambda source, seconds=5, events=(): Run(build_project(source), seconds, events)


@pytest.fixture
def run_wearing(run, tmp_path):
    """Runs a sprite whose costume is the given file, with its top left corner in the middle of the stage."""

    def run_wearing(content, blocks='(say (touching "_mouse_"))', suffix="svg"):
        (tmp_path / f"costume.{suffix}").write_bytes(content.encode() if isinstance(content, str) else content)
        return run(f'(sprite Cat (costume c :file "costume.{suffix}" :cx 0 :cy 0) (script (flag) {blocks}))')

    return run_wearing
