"""Does a teacher's work with an installed copy. It is run by that copy's own Python.

trial.py SCJ FOLDER [--package]

FOLDER gets the class file and the screenshots. --package adds what only a self-contained package promises.
"""

import html
import importlib
import importlib.util
import json
import math
import os
import runpy
import shutil
import subprocess
import sys
import time
from pathlib import Path

import polib
import psutil

from scratch_judge_gui import judge
from scratch_judge_gui.engine import Machine, compile_project, play
from scratch_judge_gui.project import load_project
from scratch_judge_gui.resources import ASSETS, EXAMPLES, MANUAL
from scratch_judge_gui.stage.overlays import lettering

PRIMES, GAME = EXAMPLES / "primes", EXAMPLES / "cake-chase"
MODULES = """asyncio bz2 csv ctypes dataclasses decimal difflib doctest fractions hashlib lzma multiprocessing pydoc
random sqlite3 ssl statistics tomllib unicodedata unittest.mock uuid xml.etree.ElementTree zipfile zlib zoneinfo"""
CHECKERS = {
    "checker": "import fractions\ndef check(given, expected, got):\n    return False, 'Ответ: ' + got.split()[0]\n",
    "program": "import sys, neighbour\nprint('Ответ:', open(sys.argv[2]).read().split()[0])\nexit(1)\n",
}
# It never lets another thread run, so only the system can end its process.
STUCK_CHECKER = """import itertools, os, pathlib
def check(given, expected, got):
    pathlib.Path({note!r}).write_text(str(os.getpid()))
    return sum(itertools.repeat(0))
"""


def scj(*arguments: object, typed: str = "", **variables: str) -> str:
    command = list(map(str, [sys.argv[1], *arguments]))
    return subprocess.check_output(command, input=typed, encoding="utf-8", env=os.environ | variables, timeout=600)


def verdicts(project: Path, tests: Path, **variables: str) -> set[str]:
    return {result["status"] for result in json.loads(scj("-p", project, "-d", tests, **variables))}


def marks_the_example_class(folder: Path) -> None:
    outputs = ["--db", folder / "class.scjclass", "--export", folder / "marks.xlsx", "--feedback", folder / "pages"]
    outputs += ["--feedback-pdf", folder / "feedback.pdf"]
    printed = scj("mark", EXAMPLES / "class" / "hand-ins", "-d", PRIMES / "tests", *outputs)
    marks = json.loads(printed)
    found = {result["status"] for mark in marks for result in mark["results"]}
    assert found == {"AC", "WA", "TLE", "MLE"}, found
    assert marks[0]["score"] == 100, marks[0]
    assert (folder / "marks.xlsx").exists() and len(list((folder / "pages").glob("*.html"))) >= len(marks)
    assert (folder / "feedback.pdf").read_bytes().startswith(b"%PDF")
    (folder / "marks.json").write_text(printed, encoding="utf-8")


def writes_feedback_in_each_language(folder: Path) -> None:
    heading = "What to work on"
    for code in ("es", "vi", "zh_CN"):
        catalogue = polib.pofile((ASSETS / "languages" / f"{code}.po").read_text(encoding="utf-8"))
        printed = scj("mark", "--db", folder / "class.scjclass", "--language", code, "--feedback", folder / code)
        pages = html.unescape("".join(page.read_text(encoding="utf-8") for page in (folder / code).glob("*.html")))
        assert f">{catalogue.find(heading).msgstr}</h" in pages and heading not in pages, code
        assert printed == (folder / "marks.json").read_text(encoding="utf-8"), "The JSON must stay English."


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
    """A worker tries 50 million divisors. The same loop is run here in each tier, to have something to compare with."""
    native, _ = try_divisors()
    assert native.tier.moves and not native.tier.warnings, native.tier.warnings
    plain, seconds = try_divisors(native_after=math.inf)
    assert not plain.tier.moves and plain.clock.steps == native.clock.steps

    tests = folder / "long"
    tests.mkdir()
    (tests / "1.in").write_text("1\n50000017\n")
    (tests / "1.out").write_text("50000017 is prime\n")
    (result,) = judge(project_file=PRIMES / "slow.sb3", test_folder=tests, time=300_000).wait()
    assert result.status == "AC" and not result.warnings, (result, result.warnings)
    gain = (result.steps / (result.used_time / 1000)) / (plain.clock.steps / seconds)
    print(f"  {result.steps:,} steps took {result.used_time:.0f} ms, {gain:.0f} times as fast as Python")
    assert gain > 3


def try_divisors(**options: float) -> tuple[Machine, float]:
    """The machine after a run of a million passes, and the CPU time that it took."""
    answers = iter(["1", "1000003"])
    program = compile_project(load_project(PRIMES / "slow.sb3"))
    machine = Machine(program, answer=lambda question: next(answers, None), **options)
    start = time.process_time()
    play(machine, 3600)
    return machine, time.process_time() - start


def runs_and_explains(folder: Path) -> None:
    assert scj("run", PRIMES / "right.sb3", typed="1\n7\n").strip() == "7 is prime"
    assert json.loads(scj("explain", "-p", PRIMES / "wrong.sb3", "-d", PRIMES / "tests", "--point", 3, "--json"))[
        "block"
    ]


def draws_words(folder: Path) -> None:
    """A package lacks pygame's default font."""
    assert lettering.width_of("Xin chào 你好", 14) > lettering.width_of("Xin chào", 14) > 0


def cancels(folder: Path) -> None:
    run = judge(project_file=PRIMES / "slow.sb3", test_folder=PRIMES / "tests", time=3_600_000)
    next(iter(run))
    workers = [child for child in psutil.Process().children() if "python" in child.name()]
    assert workers
    run.cancel()
    run.wait()
    assert not psutil.wait_procs(workers, timeout=20)[1]


def takes_its_workers_along_when_killed(folder: Path) -> None:
    tests, note = shutil.copytree(PRIMES / "tests", folder / "stuck"), folder / "worker.txt"
    (tests / "check.py").write_text(STUCK_CHECKER.format(note=str(note)), encoding="utf-8")
    (tests / "problem.toml").write_text('[check]\nchecker = "check.py"\n')
    command = [sys.argv[1], "-p", PRIMES / "right.sb3", "-d", tests, "-o", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as parent:
        while not (note.exists() and note.read_text()):
            assert parent.poll() is None, "The checker never ran."
            time.sleep(0.05)
        worker = psutil.Process(int(note.read_text()))
        time.sleep(0.5)
        assert is_alive(worker) and worker.pid != parent.pid
        parent.kill()
    deadline = time.monotonic() + 20
    while is_alive(worker):
        if time.monotonic() > deadline:
            worker.kill()
            raise AssertionError("The worker outlived its parent.")
        time.sleep(0.05)


def is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def opens_the_window(folder: Path) -> None:
    runpy.run_path(str(Path(__file__).with_name("trial_window.py")))["use_the_window"](folder)


def stands_alone(folder: Path) -> None:
    for module in MODULES.split():
        importlib.import_module(module)
    assert importlib.util.find_spec("PySide6.QtNetwork") is None
    assert not list(Path(sys.prefix).rglob("*Qt*Network*"))
    assert not list(Path(sys.prefix).rglob("freesansbold*"))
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
    steps = [marks_the_example_class, writes_feedback_in_each_language, runs_python_checkers, tests_a_game]
    steps += [computes_in_the_native_tier, runs_and_explains, draws_words, cancels, opens_the_window]
    if sys.platform != "darwin":  # macOS has no way to.
        steps.append(takes_its_workers_along_when_killed)
    for step in [*steps, stands_alone] if "--package" in sys.argv else steps:
        start = time.monotonic()
        step(folder)
        print(f"  It {step.__name__.replace('_', ' ')} ({time.monotonic() - start:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
