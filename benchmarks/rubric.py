"""Times `scj mark` with a rubric on 400 projects, and the hints on them: python -m benchmarks.rubric FOLDER

The projects below FOLDER are used in turn, each copy made a file of its own so that no result is shared.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.classroom import SCJ
from scratch_judge_gui.analysis.features import FEATURES
from scratch_judge_gui.analysis.hints import find_hints
from scratch_judge_gui.analysis.thinking import SKILLS
from scratch_judge_gui.project import load_project
from scratch_judge_gui.rubric.model import Has, Item, Keeps, Rubric, Thinking
from scratch_judge_gui.rubric.writing import write

PUPILS = 400


def make_class(folder: Path, projects: list[Path]) -> int:
    """Gives the number of rules."""
    (folder / "class").mkdir()
    (folder / "rubric").mkdir()
    for number, project in enumerate(islice(cycle(projects), PUPILS)):
        with zipfile.ZipFile(shutil.copyfile(project, folder / "class" / f"pupil-{number:03}.sb3"), "a") as copy:
            copy.comment = str(number).encode()
    shutil.copyfile(projects[0], folder / "rubric" / "starter.sb3")
    items = [Item(feature, Has(feature)) for feature in FEATURES]
    items += [Item("starter", Keeps()), Item("thinking", Thinking(tuple(SKILLS)))]
    write(folder / "rubric" / "rubric.toml", Rubric(tuple(items), "starter.sb3"))
    return len(items)


def main() -> None:
    projects = sorted(filter(zipfile.is_zipfile, Path(sys.argv[1]).rglob("*.sb3")))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rules = make_class(folder, projects)
        start = time.perf_counter()
        mark = ["mark", str(folder / "class"), "-d", str(folder / "rubric"), "--db", str(folder / "class.scjclass")]
        subprocess.run([*SCJ, *mark], check=True, stdout=subprocess.DEVNULL)
        seconds, used = time.perf_counter() - start, os.times()
        cpu = used.children_user + used.children_system
        print(f"{rules} rules on {PUPILS} copies of {len(projects)} projects: {seconds:.1f} s, {cpu:.1f} s of CPU")
    start = time.process_time()
    hints = sum(len(find_hints(load_project(project))) for project in projects)
    print(f"{hints} hints on {len(projects)} projects: {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    main()
