"""How many disguised copies `scj similar` finds in real classes, how many other pairs it reports, and how fast it is.

python -m benchmarks.copies [--classes FOLDER] [--dolos FOLDER] [--no-speed]
"""

import argparse
import json
import random
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from scratch_judge_gui.classroom.copies import CopyFinder
from scratch_judge_gui.similarity import Traits, find_alike, traits_of
from tools.disguise import disguised

CLASSES = ("fruit", "pong")
ROUNDS = 5
COPIES_AT_ONCE = 4
OTHERS_ALLOWED = 2
# The length of a run of tokens, and the window: Dolos's defaults, and two settings that suit short scripts.
DOLOS_SETTINGS = ((23, 17), (5, 2), (3, 1))

Pair = tuple[int, int]


class Trial(NamedTuple):
    hand_ins: list[Traits]
    planted: set[Pair]


def trials(files: list[bytes], *, thorough: bool) -> Iterator[Trial]:
    """In each round every pupil is copied once, and a few at a time."""
    originals = [traits_of(content, "original") for content in files]
    for seed in range(ROUNDS):
        dice = random.Random(seed)
        order = dice.sample(range(len(files)), len(files))
        for start in range(0, len(order), COPIES_AT_ONCE):
            sources = order[start : start + COPIES_AT_ONCE]
            copies = [traits_of(disguised(files[source], dice, thorough=thorough), "copy") for source in sources]
            yield Trial(originals + copies, {(source, len(files) + at) for at, source in enumerate(sources)})


def report(tool: str, tried: list[Trial], reported: list[set[Pair]]) -> None:
    found = sum(len(trial.planted & pairs) for trial, pairs in zip(tried, reported, strict=True))
    others = max(len(pairs - trial.planted) for trial, pairs in zip(tried, reported, strict=True))
    missed = {
        trial.hand_ins[one].blocks
        for trial, pairs in zip(tried, reported, strict=True)
        for one, _ in trial.planted - pairs
    }
    planted = sum(len(trial.planted) for trial in tried)
    print(f"  {tool:<14} {found} of {planted} found, at most {others} others; blocks of the missed: {sorted(missed)}")


def dolos(tried: list[Trial], folder: Path, run: int, window: int) -> list[set[Pair]]:
    """Dolos only ranks, so it is given the lowest threshold at which no class has too many other pairs."""
    classes = [
        [[token for outline in each.outlines for token in outline.tokens] for each in trial.hand_ins] for trial in tried
    ]
    script = Path(__file__).resolve().parent / "peers" / "dolos.mjs"
    request = json.dumps({"k": run, "w": window, "classes": classes})
    answer = subprocess.run(["node", script], input=request, cwd=folder, stdout=subprocess.PIPE, text=True, check=True)
    scores = [{(min(a, b), max(a, b)): score for a, b, score in pairs} for pairs in json.loads(answer.stdout)]
    threshold = max(
        sorted((score for pair, score in each.items() if pair not in trial.planted), reverse=True)[OTHERS_ALLOWED]
        for trial, each in zip(tried, scores, strict=True)
    )
    return [{pair for pair, score in each.items() if score > threshold} for each in scores]


def measure_speed(files: list[bytes]) -> None:
    """From the files on disk to the findings. Every project has relatives here, which is more work than in a school."""
    dice = random.Random(0)
    with TemporaryDirectory() as folder:
        for number in range(1, 801):
            content = disguised(files[number % len(files)], dice, extra=0.5)
            Path(folder, f"pupil{number}.sb3").write_bytes(content)
            if number in (100, 200, 400, 800):
                start = time.process_time()
                findings = CopyFinder().in_download(Path(folder))
                print(f"{findings.compared} projects: {time.process_time() - start:.1f} s of CPU")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=Path, default=Path(__file__).resolve().parents[2] / "shared" / "classes")
    parser.add_argument("--dolos", type=Path, help="a folder where @dodona/dolos-core is installed")
    parser.add_argument("--no-speed", action="store_true")
    flags = parser.parse_args()
    classes = {name: [path.read_bytes() for path in sorted((flags.classes / name).glob("*.sb3"))] for name in CLASSES}
    for name, files in classes.items():
        for thorough in (False, True):
            print(f"{name}, {'thorough' if thorough else 'plain'} disguise")
            tried = list(trials(files, thorough=thorough))
            report("scj similar", tried, [{pair.indexes for pair in find_alike(each.hand_ins).pairs} for each in tried])
            for run, window in DOLOS_SETTINGS if flags.dolos else ():
                report(f"Dolos {run}, {window}", tried, dolos(tried, flags.dolos, run, window))
    if not flags.no_speed:
        measure_speed([content for files in classes.values() for content in files])


if __name__ == "__main__":
    main()
