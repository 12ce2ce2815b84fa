"""How often the stage agrees with the official renderer, on random placements of real costumes.

python -m benchmarks.stage_agreement PROJECTS_DIR -- node reference.mjs
"""

import argparse
import json
import random
import subprocess
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from scratch_judge_gui.project import Costume, load_project
from tools import sbuild

PLACEMENTS = 25
EFFECTS = ("COLOR", "FISHEYE", "WHIRL", "PIXELATE", "MOSAIC", "BRIGHTNESS", "GHOST")
QUESTIONS = ("sprite", "mouse", "colour", "own-colour", "edge", "fence", "bounce", "contact")


def real_costumes(folder: Path) -> list[Costume]:
    found = {}
    for path in sorted(folder.glob("*/*.sb3")):
        if zipfile.is_zipfile(path):
            for sprite in load_project(path).sprites[1:]:
                found.update({costume.read(): costume for costume in sprite.costumes if costume.centre})
    return [costume for content, costume in found.items() if content and b"<text" not in content]


def wear(costume: Costume, stem: Path) -> str:
    file = stem.with_suffix(f".{costume.format}")
    file.write_bytes(costume.read())
    x, y = costume.centre
    return f'(costume c :file "{file.name}" :cx {x:f} :cy {y:f} :resolution {costume.resolution:.0f})'


def pose(dice: random.Random) -> str:
    direction = dice.choice([90, 90, -90, 0, dice.randint(-179, 180), round(dice.uniform(-179, 180), 3)])
    style = dice.choice(["all around"] * 3 + ["left-right"])
    effect = f"(set-effect {dice.choice(EFFECTS)} {dice.randint(-80, 80)})" if dice.random() < 0.2 else ""
    size = dice.choice([100, 100, 50, dice.randint(20, 160)])
    return f'(clear-effects) {effect} (rotation-style "{style}") (point {direction}) (set-size {size})'


def program(dice: random.Random, costumes: list[Costume], stem: Path) -> str:
    def go(across: int, up: int) -> str:
        return f"(go-xy {dice.uniform(-across, across):.2f} {dice.uniform(-up, up):.2f})"

    asker, other = [], []
    for turn in range(PLACEMENTS):
        other.append(f'(script (when-receive "{turn}") {pose(dice)} {go(20, 20)})')
        asker.append(
            f'{pose(dice)} (broadcast-wait "{turn}") {go(110, 90)}'
            '(add sprite (touching "Other")) (add mouse (touching "_mouse_"))'
            '(add colour (touching-color "#00a000")) (add own-colour (color-touching "#ffffff" "#00a000"))'
            '(set-x -200) (until (or (touching "Other") (> (x) 20)) (change-x 1)) (add contact (x))'
            f'{go(330, 260)} (add fence (x)) (add fence (y)) (add edge (touching "_edge_"))'
            "(bounce) (add bounce (x)) (add bounce (y))"
        )
    return f"""{" ".join(f"(list {name})" for name in QUESTIONS)}
        (sprite Other {wear(dice.choice(costumes), stem.with_name(stem.name + "a"))} {" ".join(other)})
        (sprite Asker {wear(dice.choice(costumes), stem.with_name(stem.name + "b"))}
          (script (flag) (pen-color "#00a000") (pen-size 9) (go-xy -150 -90) (pen-down) (go-xy 30 120) (pen-up)
            {" ".join(asker)}))"""


def answers(command: list[str]) -> list[dict[str, list[str]]]:
    output = subprocess.run([*command, "--json"], capture_output=True, check=True).stdout
    return [json.loads(line)["lists"]["Stage"] for line in output.splitlines()]


def distance(one: str, other: str) -> float:
    return 2.0 * (one != other) if one in ("true", "false") else abs(float(one) - float(other))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("reference", nargs="+")
    parser.add_argument("--projects", type=int, default=24)
    options = parser.parse_args()
    dice, costumes = random.Random(1), real_costumes(options.folder)
    with tempfile.TemporaryDirectory() as folder:
        projects = [Path(folder) / f"{number}.sb3" for number in range(options.projects)]
        for project in projects:
            project.with_suffix(".sbs").write_text(program(dice, costumes, project.with_suffix("")))
            sbuild.build(project.with_suffix(".sbs"), project)
        official = answers([*options.reference, *map(str, projects)])
        ours = [answers(["scj", "run", str(project)])[0] for project in projects]
    for name in QUESTIONS:
        pairs = [pair for a, b in zip(official, ours, strict=True) for pair in zip(a[name], b[name], strict=True)]
        gaps = [distance(*pair) for pair in pairs]
        same, near = sum(gap < 1e-6 for gap in gaps), sum(gap < 1.5 for gap in gaps)
        true = Counter(answer for answer, _ in pairs)["true"]
        print(f"{name:11} {len(gaps)} answers ({true} true): {same} the same, {near} within a step")


if __name__ == "__main__":
    main()
