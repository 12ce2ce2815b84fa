"""How judging grows with a point's size, and how soon too much is refused: python -m benchmarks.scaling

Times are the CPU seconds of `scj` and its workers. It runs on Linux, where memory can be capped.
"""

import json
import resource
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from tools.sbuild import build

SCJ = [sys.executable, "-c", "import sys; from scratch_judge_gui.cli.main import main; sys.exit(main())"]
MEGABYTE = 2**20
SIZES = (1, 20_000, 200_000)
ECHO = '(script (flag) (forever (ask "") (say (answer))))'
COPY = """(list input) (list output) (var i 0)
    (script (flag) (repeat (size-of input) (change i 1) (add output (item input i))))"""
IN_PIECES = '(script (flag) (forever (ask "read_token") (think (answer)) (think " ")))'
# A project, its settings, what parts the numbers, and the verdict.
WAYS = {
    "questions and speech": (ECHO, "", "\n", "AC"),
    "lists": (COPY, "", "\n", "AC"),
    "words of one line": (ECHO, 'input.split = "tokens"\ncheck.compare = "tokens"', " ", "AC"),
    "numbers with a tolerance": (ECHO, 'check.compare = "numbers"\ncheck.tolerance = 0.1', "\n", "AC"),
    "contains, one line": (ECHO, 'check.compare = "contains"', " ", "AC"),
    "scratch-run": (IN_PIECES, "", " ", "AC"),
    "wrong last line": (ECHO, "", "\n", "WA"),
}


def cap_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (1024 * MEGABYTE, 1024 * MEGABYTE))


def judged(project: Path, tests: Path, *flags: str) -> tuple[float, subprocess.CompletedProcess[str]]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [*SCJ, "-p", str(project), "-d", str(tests), *flags]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap_memory)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, done


def written(folder: Path, files: dict[str, str]) -> Path:
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


def built(folder: Path, program: str) -> Path:
    build(written(folder, {"project.sbs": program}) / "project.sbs", folder / "project.sb3")
    return folder / "project.sb3"


def growth(folder: Path) -> None:
    for name, (program, toml, between, verdict) in WAYS.items():
        project, seconds = built(folder, program), []
        for size in SIZES:
            text = between.join(map(str, range(size)))
            expected = text if verdict == "AC" else f"{text}1"
            tests = written(folder / "tests", {"1.in": text, "1.out": expected, "problem.toml": toml})
            runs = [judged(project, tests, "-t", "60000", "-m", "200000") for _ in range(3)]
            assert json.loads(runs[0][1].stdout)[0]["status"] == verdict, name
            seconds.append(min(time for time, _ in runs))
        least, small, large = seconds
        beyond = (large - least) / max(small - least, 0.001)
        print(f"{name:26}{least:6.2f}{small:6.2f}{large:6.2f} s   x{large / small:.1f}, x{beyond:.0f} without start-up")


def zipped(path: Path, name: str, megabytes: int, filler: bytes = b" ") -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open(name, "w") as file:
        for _ in range(megabytes):
            file.write(filler * (MEGABYTE // len(filler)))
    return path


def huge(path: Path) -> Path:
    with path.open("wb") as file:
        file.truncate(2048 * MEGABYTE)
    return path


def too_much(folder: Path) -> Iterator[tuple[str, Path, Path]]:
    pair = {"1.in": "a", "1.out": "a"}
    project, tests = built(folder, ECHO), written(folder / "pair", pair)
    yield "project of 2 GB", huge(folder / "huge.sb3"), tests
    yield "project.json of 300 MB", zipped(folder / "long.sb3", "project.json", 300), tests
    yield "30 million objects", zipped(folder / "dense.sb3", "project.json", 90, b"{},"), tests
    for name in ("1.in", "problem.toml", "config.yaml"):
        yield f"{name} of 2 GB", project, huge(written(folder / name, pair) / name).parent
    yield "zip of 600 MB", project, zipped(folder / "tests.zip", "film", 600)
    long_keys = "".join(f"key{number}{'.a' * 2000} = 1\n" for number in range(250))
    yield "keys of 2,000 parts", project, written(folder / "keys", pair | {"problem.toml": long_keys})


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        print(f"Points of {', '.join(map(str, SIZES))} numbers")
        growth(Path(name))
        print("Refusals under a memory cap of 1 GB")
        for what, project, tests in too_much(Path(name)):
            seconds, done = judged(project, tests)
            assert done.returncode == 2, done.stderr
            print(f"{what:26}{seconds:6.2f} s")


if __name__ == "__main__":
    main()
