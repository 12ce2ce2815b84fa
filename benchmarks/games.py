"""Times behaviour tests of games: python -m benchmarks.games [FOLDER_OF_REAL_PROJECTS]"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from scratch_judge_gui import judge
from scratch_judge_gui.resources import EXAMPLES
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.nocode import model, write

GAME_SECONDS = 60
RUNS = 3
SCJ = "from scratch_judge_gui.cli.main import main; raise SystemExit(main())"
REAL_PROJECTS = Path(__file__).resolve().parents[2] / "shared" / "projects"

TO_AND_FRO = [
    step
    for key in ("right arrow", "left arrow")
    for step in (actions.Hold(key), actions.Wait(GAME_SECONDS / 60), actions.Release(key))
]
IDLE = [actions.GreenFlag(), actions.Wait(GAME_SECONDS)]
MOVING = [actions.GreenFlag(), *TO_AND_FRO * 30]
SHOOTING = [actions.MoveMouse(85, 0), actions.MouseDown(), *MOVING]
# Its first apple takes two seconds to fall, and a missed one ends the game. A stopped game would cost nothing.
RESTARTING = [actions.GreenFlag(), *TO_AND_FRO] * 30


def watching(sprite: str) -> model.Check:
    return model.Check(model.When.ALWAYS, model.Subject.X, (sprite,), model.Relation.BETWEEN, (-1000, 1000))


def measure(title: str, project: Path, steps: list[model.Step]) -> None:
    """The time is from calling `judge` to its result, with starting the worker and loading the project."""
    times, used = [], []
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, "behaviour.toml"), model.NoCodeSuite((model.Scenario(title, tuple(steps)),)))
        for _ in range(RUNS):
            began = time.perf_counter()
            [result] = judge(project_file=project, test_folder=folder).wait()
            times.append(time.perf_counter() - began)
            used.append(result.usedTime / 1000)
            if result.status != "AC":
                sys.exit(f"{title}: {result.status}: {result.details}")
    seconds = median(times)
    print(f"{title:24}{seconds:6.2f} s in all{median(used):7.2f} s CPU judged{GAME_SECONDS / seconds:6.0f}x real time")


def mark_fruit_class(classes: Path) -> None:
    """The aim is under 30 seconds on two cores."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(Path(__file__).parent / "agreement" / "fruit" / "behaviour.toml", folder)
        shutil.copyfile(classes / "fruit-solution.sb3", Path(folder, "solution.sb3"))
        command = [sys.executable, "-c", SCJ, "mark", str(classes / "fruit"), "-d", folder]
        began, cpu = time.perf_counter(), sum(psutil.Process().cpu_times()[2:4])
        pupils = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    seconds, cpu = time.perf_counter() - began, sum(psutil.Process().cpu_times()[2:4]) - cpu
    print(f"{len(pupils)} fruit games, {len(pupils[0]['results'])} tests each: {seconds:.1f} s in all, {cpu:.1f} s CPU")


def main() -> None:
    simple = EXAMPLES / "cake-chase" / "right.sb3"
    never_caught = model.Check(model.When.NEVER, model.Subject.TOUCHING, ("Cat",), model.Relation.TOUCHES, ("Dog",))
    print(f"{GAME_SECONDS} game seconds, median of {RUNS} runs")
    measure("cake-chase, idle", simple, [never_caught, *IDLE])
    measure("cake-chase, moving", simple, [never_caught, *MOVING])
    real = Path(sys.argv[1]) if sys.argv[1:] else REAL_PROJECTS
    if not real.is_dir():
        print(f"The real games are left out, as there is no {real}.")
        return
    measure("fruit-catching", real / "whisker" / "fruit-catching.sb3", [watching("Bowl"), *RESTARTING])
    measure("colour-pong", real / "slicer69" / "colour-pong.sb3", [watching("Paddle"), *SHOOTING])
    if (classes := real.parent / "classes").is_dir():
        mark_fruit_class(classes)


if __name__ == "__main__":
    main()
