"""How many times faster than real time projects run, without and with a picture of every frame.

python -m benchmarks.stage_speed [PROJECT...]

Times are CPU time, with the decoding of costumes. Three crowded projects of its own always run too.
"""

import sys
import tempfile
from pathlib import Path
from time import process_time

from scratch_judge_gui.engine import Machine, compile_project
from scratch_judge_gui.engine.scene import scene_of
from scratch_judge_gui.project import load_project
from scratch_judge_gui.stage import Artwork, Painter, PenLayer, Stage
from tools import sbuild

SECONDS = 10
CROWD = """
(var hits 0)
(sprite Wall (costume wall :width 30 :height 200))
(sprite Bug (costume bug :width 24 :height 16)
  (script (flag) (spawn))
  (define (spawn) :warp (repeat {clones} (clone "_myself_")))
  (script (when-cloned) (go-to "_random_") (point (random 1 360)) (forever (move 3) (bounce) {also})))
"""
CROWDS = {
    "300 clones": CROWD.format(clones=300, also=""),
    "200 clones touching a wall": CROWD.format(clones=200, also='(if (touching "Wall") (change hits 1))'),
    "200 clones touching each other": CROWD.format(clones=200, also='(if (touching "Bug") (change hits 1))'),
}


def speed(path: Path, *, drawn: bool) -> float:
    project = load_project(path)
    artwork = Artwork(project)
    pen_layer, painter = PenLayer(artwork) if drawn else None, Painter(artwork)
    machine = Machine(
        compile_project(project),
        turbo=False,
        skip_unknown=True,
        answer=lambda question: "1",
        pixels=lambda machine: Stage(artwork, machine, pen_layer=pen_layer),
    )
    start, ending = process_time(), None
    machine.green_flag()
    while ending is None and machine.seconds < SECONDS:
        ending = machine.step_frame()
        if drawn:
            painter.paint(scene_of(machine), pen_layer).rgba()
    return machine.seconds / (process_time() - start)


def report(name: str, path: Path) -> None:
    print(f"{name:32} {speed(path, drawn=False):8.1f} unseen {speed(path, drawn=True):6.1f} drawn")


def main() -> None:
    for path in map(Path, sys.argv[1:]):
        report(path.stem, path)
    with tempfile.TemporaryDirectory() as folder:
        source, project = Path(folder) / "crowd.sbs", Path(folder) / "crowd.sb3"
        for name, text in CROWDS.items():
            source.write_text(text)
            sbuild.build(source, project)
            report(name, project)


if __name__ == "__main__":
    main()
