"""Gets a solution's output for given inputs, to be the expected output of a new problem."""

import re
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from scratch_judge_gui.judging.job import Job, PreparedProblem
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.prepare import make_job
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.run import Run
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem import KEPT_CHARACTERS, Point
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings
from scratch_judge_gui.project import read_project_file

_LOOK_EVERY_SECONDS = 0.05
# Enough for a pupil who counts up to a million where the solution has a formula.
LEAST_STEPS = 10_000_000
_SLOWER_BY = 30
_NUMBER = re.compile(r"(?:(?<![\w)])-)?[0-9]+(?:\.[0-9]+)?(?:e[+-][0-9]+)?")


@dataclass(frozen=True, slots=True)
class Solved:
    """If `failure` has words, `text` is not fit to be expected of anyone. `steps` count against a limit."""

    text: str
    failure: str = ""
    steps: int = 0


def solve(
    project_file: Path, inputs: Sequence[str], settings: Settings, cancelled: Callable[[], bool] = lambda: False
) -> list[Solved]:
    """Blocks, and gives one for each input, or none if it was cancelled. No checker runs. Raises `JudgeError`."""
    with tempfile.TemporaryDirectory(prefix="scj-solve-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        for number, text in enumerate(inputs, 1):
            (folder / f"{number}.in").write_bytes(text.encode(errors="replace"))
        points = [Point(number, str(number), folder / f"{number}.in") for number in range(1, len(inputs) + 1)]
        unchecked = replace(settings, check=CheckSettings())
        problem = PreparedProblem(Options(project_file, folder), folder, unchecked, tuple(points))
        job = make_job(problem, read_project_file(project_file), str(project_file))
        results = run_unless_cancelled(replace(job, seeks_near_misses=False), cancelled)
        return [replace(_solved(result, settings), steps=result.busy_steps) for result in results]


def run_unless_cancelled(job: Job, cancelled: Callable[[], bool], pool: WorkerPool | None = None) -> list[Result]:
    """Blocks, and gives all the results, or none."""
    run = Run(job, pool)
    try:
        while not cancelled():
            with suppress(TimeoutError):
                return run.wait(_LOOK_EVERY_SECONDS)
        return []
    finally:
        run.cancel()


def steps_to_allow(solved: Sequence[Solved]) -> int:
    """A limit in steps, as a round number, under which a child's slower way to the answer still passes."""
    wanted = max(LEAST_STEPS, _SLOWER_BY * max((each.steps for each in solved if not each.failure), default=0))
    unit: int = 10 ** (len(str(wanted)) - 1)
    return -(-wanted // unit) * unit


def bare_answers(inputs: Sequence[str], outputs: Sequence[str]) -> list[str]:
    """The numbers alone, if the outputs are one sentence with other numbers in it. Otherwise the outputs.

    A number that never changes, or that repeats the input, is part of the sentence.
    """
    frames = {_NUMBER.sub("0", text) for text in outputs}
    if len(frames) != 1 or not any(map(str.isalpha, frames.pop())):
        return list(outputs)
    given = [_NUMBER.findall(text) for text in inputs]
    echoes = set(zip(*given, strict=False))
    numbers = zip(*map(_NUMBER.findall, outputs), strict=True)
    answers = [column for column in numbers if len(set(column)) > 1 and column not in echoes]
    return ["\n".join(row) for row in zip(*answers, strict=True)] or list(outputs)


def _solved(result: Result, settings: Settings) -> Solved:
    text = "".join(f"{line.rstrip()}\n" for line in result.output)
    may_be_cut_off = not settings.must_finish and result.status is Status.TLE and not result.killed
    if result.status not in (Status.AC, Status.WA) and not may_be_cut_off:
        return Solved(text, result.details)
    if result.output_cut:
        too_long = Message("solution.too-long", "The output is longer than {most:,} characters.", most=KEPT_CHARACTERS)
        return Solved(text, too_long)
    return Solved(text)
