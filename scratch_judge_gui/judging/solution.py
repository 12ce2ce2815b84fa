"""Gets a solution's output for given inputs, to be the expected output of a new problem."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from scratch_judge_gui.judging.job import PreparedProblem
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.prepare import make_job
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.judging.run import Run
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem import KEPT_CHARACTERS, Point
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings
from scratch_judge_gui.project import read_project_file

_LOOK_EVERY_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Solved:
    """If `failure` has words, `text` is not fit to be expected of anyone."""

    text: str
    failure: str = ""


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
        run = Run(replace(job, seeks_near_misses=False))
        try:
            while not cancelled():
                try:
                    return [_solved(result, settings) for result in run.wait(_LOOK_EVERY_SECONDS)]
                except TimeoutError:
                    continue
            return []
        finally:
            run.cancel()


def _solved(result: Result, settings: Settings) -> Solved:
    text = "".join(f"{line.rstrip()}\n" for line in result.output)
    may_be_cut_off = not settings.must_finish and result.status is Status.TLE and not result.killed
    if result.status not in (Status.AC, Status.WA) and not may_be_cut_off:
        return Solved(text, result.details)
    if result.output_cut:
        too_long = Message("solution.too-long", "The output is longer than {most:,} characters.", most=KEPT_CHARACTERS)
        return Solved(text, too_long)
    return Solved(text)
