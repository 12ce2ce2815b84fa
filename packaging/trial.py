"""Does a teacher's work with an installed copy. It is run by that copy's own Python.

trial.py SCJ FOLDER [--package]

FOLDER gets the class file and the screenshots. --package adds what only a self-contained package promises.
"""

import importlib
import importlib.util
import json
import os
import runpy
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil

from scratch_judge_gui import judge
from scratch_judge_gui.engine import Machine, compile_project, play
from scratch_judge_gui.project import load_project
from scratch_judge_gui.resources import EXAMPLES, MANUAL

PRIMES, GAME = EXAMPLES / "primes", EXAMPLES / "cake-chase"
MODULES = """asyncio bz2 csv ctypes dataclasses decimal difflib doctest fractions hashlib lzma multiprocessing pydoc
random sqlite3 ssl statistics tomllib unicodedata unittest.mock uuid xml.etree.ElementTree zipfile zlib zoneinfo"""
CHECKERS = {
    "checker": "import fractions\ndef check(given, expected, got):\n    return False, 'Ответ: ' + got.split()[0]\n",
    "program": "import sys, neighbour\nprint('Ответ:', open(sys.argv[2]).read().split()[0])\nexit(1)\n",
}


def scj(*arguments: object, typed: str = "", **variables: str) -> str:
    command = list(map(str, [sys.argv[1], *arguments]))
    return subprocess.check_output(command, input=typed, encoding="utf-8", env=os.environ | variables, timeout=600)


def verdicts(project: Path, tests: Path, **variables: str) -> set[str]:
    return {result["status"] for result in json.loads(scj("-p", project, "-d", tests, **variables))}


def marks_the_example_class(folder: Path) -> None:
    outputs = ["--db", folder / "class.scjclass", "--export", folder / "marks.xlsx", "--feedback", folder / "pages"]
    printed = scj("mark", EXAMPLES / "class" / "hand-ins", "-d", PRIMES / "tests", *outputs)
    marks = json.loads(printed)
    found = {result["status"] for mark in marks for result in mark["results"]}
    assert found == {"AC", "WA", "TLE", "MLE"}, found
    assert marks[0]["score"] == 100, marks[0]
    assert (folder / "marks.xlsx").exists() and len(list((folder / "pages").glob("*.html"))) >= len(marks)
    (folder / "marks.json").write_text(printed, encoding="utf-8")


def runs_python_checkers(folder: Path) -> None:
    for kind, source in CHECKERS.items():
        tests = shutil.copytree(PRIMES / "tests", folder / f"{kind} проверка")
        (tests / "check.py").write_text(source, encoding="utf-8")
        (tests / "neighbour.py").touch()
        (tests / "problem.toml").write_text(f'[check]\n{kind} = "check.py"\n')
        (result,) = json.loads(scj("-p", PRIMES / "right.sb3", "-d", tests, "-o", 1))
        assert result["status"] == "WA" and "Ответ: 7" in result["details"], result


def tests_a_game(folder: Path) -> None:
    for tests in (GAME / "tests", GAME / "python-tests"):
        assert verdicts(GAME / "right.sb3", tests) == {"AC"}
        assert verdicts(GAME / "wrong-way.sb3", tests) != {"AC"}


def computes_in_the_native_tier(folder: Path) -> None:
    answers = iter(["1", "999999937"])
    machine = Machine(compile_project(load_project(PRIMES / "slow.sb3")), answer=lambda question: next(answers, None))
    play(machine, 5)
    assert machine.tier.moves and not machine.tier.warnings, machine.tier.warnings


def runs_and_explains(folder: Path) -> None:
    assert scj("run", PRIMES / "right.sb3", typed="1\n7\n").strip() == "7 is prime"
    assert json.loads(scj("explain", "-p", PRIMES / "wrong.sb3", "-d", PRIMES / "tests", "--point", 3, "--json"))[
        "block"
    ]


def cancels(folder: Path) -> None:
    run = judge(project_file=PRIMES / "slow.sb3", test_folder=PRIMES / "tests", time=3_600_000)
    next(iter(run))
    workers = [child for child in psutil.Process().children() if "python" in child.name()]
    assert workers
    run.cancel()
    run.wait()
    assert not psutil.wait_procs(workers, timeout=20)[1]


def opens_the_window(folder: Path) -> None:
    runpy.run_path(str(Path(__file__).with_name("trial_window.py")))["use_the_window"](folder)


def stands_alone(folder: Path) -> None:
    for module in MODULES.split():
        importlib.import_module(module)
    assert importlib.util.find_spec("PySide6.QtNetwork") is None
    assert not list(Path(sys.prefix).rglob("*Qt*Network*"))
    notices = (MANUAL / "licences.md").read_text(encoding="utf-8")
    wanted = "PYTHON SOFTWARE FOUNDATION", "GNU LESSER", "SIL OPEN FONT LICENSE", "### wasmtime"
    assert all(words in notices for words in wanted)
    # Another Python's settings reach neither the command nor its workers.
    (folder / "psutil.py").write_text("raise SystemExit(9)")
    other = {"PYTHONPATH": str(folder), "PYTHONHOME": str(folder)}
    assert verdicts(PRIMES / "right.sb3", PRIMES / "tests", **other) == {"AC"}


def main() -> None:
    assert EXAMPLES.resolve().is_relative_to(Path(sys.prefix).resolve()), f"{EXAMPLES} is outside the installation"
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True)
    steps = [marks_the_example_class, runs_python_checkers, tests_a_game, computes_in_the_native_tier]
    steps += [runs_and_explains, cancels, opens_the_window]
    for step in [*steps, stands_alone] if "--package" in sys.argv else steps:
        start = time.monotonic()
        step(folder)
        print(f"  It {step.__name__.replace('_', ' ')} ({time.monotonic() - start:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
