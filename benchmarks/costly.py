"""What one costly hand-in adds to a class: python -m benchmarks.costly [NAME...]

Each is put among three ordinary pupils, and the class is marked with a rubric and feedback, and searched for copies.
Each process is capped at 1 GB, which needs Linux. Seconds are CPU time, less that of the class without the hand-in.
"""

import json
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import sleep
from typing import NamedTuple

import psutil

from benchmarks.scaling import MEGABYTE, SCJ, cap_memory, written
from tools import costly_projects as costly

MOST_SECONDS = 10
MOST_MEGABYTES = 1024
PUPILS = ("Ann", "Bo", "Zoe")
RUBRIC = """starter = "starter.sb3"
solution = "starter.sb3"
item = [
    {name = "Loops", has = "block:control_repeat", sprite = "Cat", at_most = 999_999},
    {name = "Kept", keeps = "starter"},
    {name = "Thinking", thinking = "all"},
]"""
HAND_INS: dict[str, Callable[[], bytes]] = {
    "nested patterns": costly.nested_patterns,
    "20,000-pixel pattern": costly.wide_pattern,
    "90 lists": partial(costly.saved_lists, 90),
    "4,000-pixel pattern": partial(costly.wide_pattern, 4000),
    "slow costumes": partial(costly.slow_costumes, 30, 300),
    "saved words": partial(costly.saved_lists, 12),
    "saved numbers": partial(costly.saved_lists, 14, str),
    "saved digits": partial(costly.saved_lists, 16, lambda number: "1"),
    "saved letters": partial(costly.saved_lists, 70, lambda number: '"3"'),
    "saved numerals": partial(costly.saved_lists, 11, '"{}"'.format),
    "a long text": partial(costly.long_text, 99),
    "a long script": partial(costly.long_script, 30_000),
    "many scripts": partial(costly.many_scripts, 30_000),
    "deep scripts": partial(costly.deep_scripts, 8000),
    "too deep scripts": partial(costly.deep_scripts, 30_000),
    "too many blocks": partial(costly.long_script, 200_000),
    "many sprites": partial(costly.project, sprites=1990),
    "a shared block": partial(costly.shared_block, 20_000, 5000),
    "a file listed often": partial(costly.listed_often, 49, 8),
    "a large file": partial(costly.large_file, 199),
    "many files": partial(costly.many_files, 49_000),
    "too many files": partial(costly.many_files, 500_000),
}


class Cost(NamedTuple):
    """Megabytes are the most that were resident: in the main process, and in all together."""

    seconds: float
    main: int
    together: int
    printed: str


def cost_of(*arguments: object) -> Cost:
    before, main, together = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), 0, 0
    with tempfile.TemporaryFile("w+") as printed:
        command = [*SCJ, *map(str, arguments)]
        scj = psutil.Popen(command, stdout=printed, stderr=subprocess.DEVNULL, preexec_fn=cap_memory)
        while scj.poll() is None:
            with suppress(psutil.Error):
                sizes = [each.memory_info().rss // MEGABYTE for each in (scj, *scj.children(recursive=True))]
                main, together = max(main, sizes[0]), max(together, sum(sizes))
            sleep(0.1)
        printed.seek(0)
        return Cost(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, main, together, printed.read())


def costs_of_class(folder: Path) -> list[Cost]:
    marking = ("mark", folder / "class", "-d", folder / "tests", "-l", 2)
    with tempfile.TemporaryDirectory() as name:
        marked = cost_of(*marking, "--db", Path(name, "class.scjclass"))
        feedback = cost_of(*marking, "--db", Path(name, "class.scjclass"), "--feedback", Path(name, "pages"))
        assert len(list(Path(name, "pages").rglob("*.html"))) >= len(PUPILS)
    similar = cost_of("similar", folder / "class")
    assert all(pupil in similar.printed for pupil in PUPILS), similar.printed
    return [marked, feedback, similar]


def outcome(marking: Cost) -> str:
    marks = {mark["student"]: mark for mark in json.loads(marking.printed)}
    assert all([result["status"] for result in marks[pupil]["results"][:5]] == ["AC"] * 5 for pupil in PUPILS), marks
    return " ".join(result["status"] for result in marks["Max"]["results"][:5]) or marks["Max"]["note"][:90]


def main(names: list[str]) -> int:
    is_met = True
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        pairs = {f"{n}.{end}": str(n * times) for n in range(1, 6) for end, times in (("in", 1), ("out", 2))}
        (written(folder / "tests", pairs | {"rubric.toml": RUBRIC}) / "starter.sb3").write_bytes(costly.project())
        for pupil in PUPILS:
            (written(folder / "class", {}) / f"{pupil}.sb3").write_bytes(costly.project())
        usual = costs_of_class(folder)
        print(f"{'':22}  mark  feedback  similar   MB in main, in all")
        for name in names or HAND_INS:
            (folder / "class" / "Max.sb3").write_bytes(HAND_INS[name]())
            costs = costs_of_class(folder)
            seconds = [cost.seconds - without.seconds for cost, without in zip(costs, usual, strict=True)]
            main, together = max(cost.main for cost in costs), max(cost.together for cost in costs)
            is_met &= seconds[0] <= MOST_SECONDS and together <= MOST_MEGABYTES
            times = "".join(f"{each:8.1f}" for each in seconds)
            print(f"{name:20}{times}{main:10}{together:8}   {outcome(costs[0])}", flush=True)
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
