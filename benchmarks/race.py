"""Races the product against the official Scratch VM and TurboWarp. `benchmarks.speed` runs it.

A folder holds workloads as NAME.sbs, NAME.in and NAME.out. The engines take turns, so that a busy machine slows them
alike.

Each cell is two medians in ms: the time the engine reports, then the wall time of its whole
process. The last line gives geometric means of the speed of the product (or, without one, of
TurboWarp) over each other engine, and its least: above 1 is faster. A wrong output ends the race with status 1.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import geometric_mean, median
from typing import NamedTuple

from tools import sbuild

PEERS = ["official", "turbowarp"]
OVERHEAD = "aplusb"  # too short for its engine time to mean anything
FLOOR_MS = 0.1  # keeps a reported time of 0 out of the ratios


class Timing(NamedTuple):
    engine: float
    wall: float


def run(engine: str, command: list[str], folder: Path) -> Timing:
    """Run the workload in `folder` once, and check what comes out."""
    project = str(folder / "project.sb3")
    if engine in PEERS:
        arguments = [engine, project, str(folder / "1.in")]
    else:
        arguments = ["-p", project, "-d", str(folder), "-o", "1", "-t", "60000", "-m", "2000000"]
    start = time.perf_counter()
    done = subprocess.run(command + arguments, capture_output=True, encoding="utf-8", timeout=300, check=False)
    wall = (time.perf_counter() - start) * 1000
    try:
        result = json.loads(done.stdout)
        if engine in PEERS:
            if result["output"] == (folder / "1.out").read_text(encoding="utf-8").splitlines():
                return Timing(max(result["ms"], FLOOR_MS), wall)
        elif result[0]["status"] == "AC":
            return Timing(max(result[0]["usedTime"], FLOOR_MS), wall)
    except (ValueError, LookupError, TypeError):
        pass
    printed = f"{done.stdout[:500]}\n{done.stderr[-1500:]}".strip()
    sys.exit(f"{engine} did not give the right answer on {folder.name} (exit status {done.returncode}):\n{printed}")


def race(source: Path, commands: dict[str, list[str]], runs: int) -> dict[str, Timing]:
    """Each engine's medians on one workload."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, source.stem)
        folder.mkdir()
        sbuild.build(source, folder / "project.sb3")
        for suffix in (".in", ".out"):
            shutil.copy(source.with_suffix(suffix), folder / f"1{suffix}")
        rounds = [{engine: run(engine, command, folder) for engine, command in commands.items()} for _ in range(runs)]
    return {e: Timing(median(r[e].engine for r in rounds), median(r[e].wall for r in rounds)) for e in commands}


def ratios(table: dict[str, dict[str, Timing]], subject: str, other: str) -> str:
    engine = [row[other].engine / row[subject].engine for name, row in table.items() if name != OVERHEAD]
    wall = [row[other].wall / row[subject].wall for row in table.values()]
    means = [f"{kind} {geometric_mean(values):.3g}x" for kind, values in (("engine", engine), ("wall", wall)) if values]
    least = [f"least {min(engine):.3g}x"] if engine else []
    return f"{subject} vs {other}: {', '.join(means + least)}"


def report(bench: Path, commands: dict[str, list[str]], runs: int) -> None:
    print(f"{'ms':<12}" + "".join(f"{engine:>12}{'wall':>8}" for engine in commands))
    table: dict[str, dict[str, Timing]] = {}
    for source in sorted(bench.glob("*.sbs")):
        row = table[source.stem] = race(source, commands, runs)
        print(f"{source.stem:<12}" + "".join(f"{t.engine:12.1f}{t.wall:8.0f}" for t in row.values()), flush=True)
    *others, subject = commands
    print("; ".join(ratios(table, subject, other) for other in others), end="\n\n")
