"""Gets the solution's output for inputs that the teacher has typed, and a limit in steps that suits it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.test_making.protocol import InputTrial, Solved
from scratch_judge_gui.test_making.solution import Solution, doubt_about, warnings_about_reading

# Enough for a pupil who counts up to a million where the solution has a formula.
LEAST_STEPS = 10_000_000
_SLOWER_BY = 30


@dataclass(frozen=True, slots=True)
class Filled:
    """What the solution gives for each input. On those that are `disputed`, the teacher expects something else."""

    solved: dict[str, Solved]
    disputed: set[str]
    warnings: list[str]


def fill_in(solution: Solution) -> Filled:
    """For the solution's `pairs`, whose outputs may be blank. Raises `JudgeError` if it cannot be run or trusted."""
    solution.refuse_chance()
    inputs = list(dict.fromkeys(pair.input for pair in solution.pairs))
    typed = [InputTrial(*pair) for pair in solution.pairs if pair.expected.strip()]
    disputed: set[str] = set()
    if solution.problem.settings.check.reads_answer:
        judged = solution.judge(solution.briefing, typed, enough=len(typed))
        disputed = {trial.input for trial, each in zip(typed, judged, strict=False) if each.failure}
        solution.read_with([trial for trial in typed if trial.input not in disputed])
    solved = dict(zip(inputs, _solved(solution, inputs), strict=True))
    if not solution.problem.settings.check.reads_answer:
        disputed = {trial.input for trial in typed if _tidy(trial.expected) != _tidy(solved[trial.input].text)}
    solution.runner.reach(0.6)
    ended = [given for given in inputs if not solved[given].failure]
    doubts = filter(None, (doubt_about(given, solved[given].text) for given in ended))
    return Filled(solved, disputed, [*warnings_about_reading(ended, solution.trace(ended)), *list(doubts)[:1]])


def steps_to_allow(steps: Iterable[int]) -> int:
    """A round limit, given the solution's steps, under which a child's slower way to the answer still passes."""
    wanted = max(LEAST_STEPS, _SLOWER_BY * max(steps, default=0))
    unit: int = 10 ** (len(str(wanted)) - 1)
    return -(-wanted // unit) * unit


def _solved(solution: Solution, inputs: list[str]) -> list[Solved]:
    with suppress(JudgeError):  # The typed answers may be in a form of their own.
        return solution.solve(inputs, goes_on=True)
    solution.read_with([])
    return solution.solve(inputs, goes_on=True)


def _tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n")).strip("\n")
