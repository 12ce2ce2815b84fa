"""Records what scj prints and writes for the examples. README.md in this folder says when to do so."""

import argparse
import json
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.release.page_text import page_text
from tests.release.running import EXAMPLES, HERE, ROOT, scj

RECORDINGS = HERE / "recordings"
MEASURED = ("usedTime", "usedMemory")
WIDTH = 120


@dataclass(frozen=True)
class Case:
    """A command of scj, whose paths start in `examples`."""

    command: str

    def outputs(self, checkout: Path) -> dict[str, str]:
        """What to record, by the ending of the recording's name."""
        printed = scj(*self.command.split(), checkout=checkout)
        if self.command.startswith("explain") and "--json" not in self.command:
            return {".txt": _steady_explanation(printed)}
        return {".json": _steady_json(printed)}


@dataclass(frozen=True)
class ClassCase:
    """Marks the files that match `hand_ins` as a class, and writes their feedback pages."""

    hand_ins: str
    flags: str

    def outputs(self, checkout: Path) -> dict[str, str]:
        with tempfile.TemporaryDirectory() as name:
            download, pages = Path(name, "hand-ins"), Path(name, "pages")
            download.mkdir()
            for file in EXAMPLES.glob(self.hand_ins):
                shutil.copy(file, download)
            printed = scj("mark", download, *self.flags.split(), "--feedback", pages, checkout=checkout)
            texts = [f"===== {page.name}\n{_steady_page(page)}" for page in sorted(pages.iterdir())]
        return {".json": _steady_json(printed), ".pages.txt": "\n".join(texts)}


# The slow projects need minutes and the others a few milliseconds, so these limits only shorten the wait.
LIMITS = "-t 250 -m 1024"
CASES: dict[str, Case | ClassCase] = {
    "judge-primes-right": Case("-p primes/right.sb3 -d primes/tests"),
    "judge-primes-wrong": Case("-p primes/wrong.sb3 -d primes/tests"),
    "judge-primes-slow": Case(f"-p primes/slow.sb3 -d primes/tests {LIMITS}"),
    "judge-cake-toml-right": Case("-p cake-chase/right.sb3 -d cake-chase/tests"),
    "judge-cake-python-right": Case("-p cake-chase/right.sb3 -d cake-chase/python-tests"),
    "judge-polygon-toml-right": Case("-p polygon/right.sb3 -d polygon/tests"),
    "judge-polygon-toml-faulty": Case("-p polygon/square-corners.sb3 -d polygon/tests"),
    "judge-polygon-python-right": Case("-p polygon/right.sb3 -d polygon/python-tests"),
    "judge-polygon-python-faulty": Case("-p polygon/square-corners.sb3 -d polygon/python-tests"),
    "mark-class": ClassCase("class/hand-ins/*", f"-d primes/tests {LIMITS}"),
    "mark-cake-toml": ClassCase("cake-chase/*-*.sb3", "-d cake-chase/tests"),
    "mark-cake-python": ClassCase("cake-chase/*-*.sb3", "-d cake-chase/python-tests"),
    "mark-polygon-toml": ClassCase("polygon/*-*.sb3", "-d polygon/tests"),
    "explain-right": Case("explain -p primes/right.sb3 -d primes/tests --point 1"),
    "explain-right-json": Case("explain -p primes/right.sb3 -d primes/tests --point 1 --json"),
    "explain-wrong": Case("explain -p primes/wrong.sb3 -d primes/tests --point 3"),
    "explain-wrong-json": Case("explain -p primes/wrong.sb3 -d primes/tests --point 3 --json"),
    "explain-slow": Case("explain -p primes/slow.sb3 -d primes/tests --point 6 -t 10"),
    "explain-memory": Case("explain -p class/hand-ins/pupil-09.sb3 -d primes/tests --point 5 -m 1024"),
    "explain-cake-toml": Case("explain -p cake-chase/endless-cake.sb3 -d cake-chase/tests --point 4"),
    "explain-cake-python-json": Case("explain -p cake-chase/wrong-way.sb3 -d cake-chase/python-tests --point 2 --json"),
}


def laid_out(value: Any, indent: str = "") -> str:
    """JSON that is short and gives a clear diff: a line for each log entry, and for whatever else fits on one."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or len(flat) <= WIDTH or (isinstance(value, dict) and "seconds" in value):
        return flat
    inner = indent + " "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + laid_out(item, inner) for item in value) + f"\n{indent}]"
    pairs = (f"{inner}{json.dumps(key)}: {laid_out(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(pairs) + f"\n{indent}}}"


def _steady_json(printed: str) -> str:
    """Time and memory keep their keys, and lose their values if those are numbers."""

    def steady(item: dict[str, Any]) -> dict[str, Any]:
        return item | {key: "#" for key in MEASURED if isinstance(item.get(key), int | float)}

    return laid_out(json.loads(printed, object_hook=steady)) + "\n"


def _steady_explanation(printed: str) -> str:
    """How far a run gets before its time is up depends on the computer."""
    return re.sub(r"(which ran|divisor =) [\d,]+", r"\1 #", printed) if " is TLE." in printed else printed


def _steady_page(page: Path) -> str:
    """A computer that is slow enough retraces all of a run that timed out, and not only its start."""
    return page_text(page.read_text(encoding="utf-8")).replace("Early in the run, most of", "Most of")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="the cases to record; all by default")
    parser.add_argument("--checkout", type=Path, default=ROOT, help="run another checkout's code, such as a release's")
    given = parser.parse_args()
    if unknown := set(given.names) - set(CASES):
        parser.error(f"there is no case {min(unknown)}. Choose from: {', '.join(CASES)}")
    for name in given.names or CASES:
        for ending, text in CASES[name].outputs(given.checkout.resolve()).items():
            (RECORDINGS / f"{name}{ending}").write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
