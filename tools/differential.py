"""Runs random programs on this engine and on the official VM, and names those that end differently.

python -m tools.differential FIRST_SEED COUNT [--keep FOLDER] -- node reference.mjs

The command must take many projects and the flags of `scj run --json`, and print a snapshot for each. A program whose
result there changes with `--block-cost` depends on the machine's speed, and is left out.
"""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

from scratch_judge_gui.engine import Feed, Machine, compile_project, play, snapshot
from scratch_judge_gui.project import load_project
from tools.conform import difference
from tools.random_programs import random_program
from tools.sbuild import build

SECONDS = 3
# By turbo mode, so that half of the programs are compiled for input that is all numbers.
ANSWERS = {False: ["12", "word", "", " 2 ", "1.50"] * 20, True: ["12", "0", "-3", "1", "2"] * 20}
BATCH = 50


def run_here(project: Path, turbo: bool) -> Any:
    said, answers = [], iter(ANSWERS[turbo])
    program = compile_project(load_project(project), Feed().knowing(ANSWERS[turbo]))
    machine = Machine(program, turbo=turbo, on_speech=said.append, answer=lambda question: next(answers, None))
    return json.loads(json.dumps(snapshot(machine, play(machine, SECONDS), said)))


def run_there(command: list[str], projects: list[Path], turbo: bool, *flags: str) -> list[Any]:
    answers = projects[0].with_name("answers.txt")
    answers.write_text("\n".join(ANSWERS[turbo]) + "\n", encoding="utf-8")
    line = [*command, *map(str, projects), "--seconds", str(SECONDS), "--input", str(answers), *flags]
    printed = subprocess.run(line + ["--no-turbo"] * (not turbo), capture_output=True).stdout
    return [json.loads(text) for text in printed.splitlines()]


def compare(command: list[str], seeds: range, turbo: bool, folder: Path) -> Counter[str]:
    projects = [folder / f"{seed}.sb3" for seed in seeds]
    for seed, project in zip(seeds, projects, strict=True):
        project.with_suffix(".sbs").write_text(random_program(seed), encoding="utf-8")
        build(project.with_suffix(".sbs"), project)
    official = dict(zip(projects, run_there(command, projects, turbo), strict=True))
    found = {project: difference(official[project], run_here(project, turbo), "") for project in projects}
    suspects = [project for project in projects if found[project]]
    counts = Counter(agree=len(projects) - len(suspects))
    others = [run_there(command, suspects, turbo, "--block-cost", cost) for cost in ("10", "0.1") if suspects]
    for project, *results in zip(suspects, *others, strict=True):
        steady = all(result == official[project] for result in results)
        counts["differ" if steady else "left out"] += 1
        print(f"{project.stem} {'DIFFERS' if steady else 'left out'}, turbo {turbo}: {found[project]}", flush=True)
    return counts


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--keep", type=Path, help="leave the programs in this folder")
    parser.add_argument("command", nargs="+")
    options = parser.parse_args(argv)
    end, counts = options.first + options.count, Counter[str]()
    with tempfile.TemporaryDirectory() as temporary:
        for start in range(options.first, end, BATCH):
            seeds = range(start, min(start + BATCH, end))
            counts += compare(options.command, seeds, start // BATCH % 2 == 0, options.keep or Path(temporary))
            print(f"up to {seeds[-1]}: {dict(counts)}", flush=True)
    return 1 if counts["differ"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
