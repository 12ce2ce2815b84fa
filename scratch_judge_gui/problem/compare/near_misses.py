"""Guesses at settings under which a failed run would pass. Only a run under them can confirm a guess."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from scratch_judge_gui.problem.compare.comparison import NUMBER
from scratch_judge_gui.problem.compare.output import KEPT_CHARACTERS, Output
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.io.plan import Plan
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings

_MOST_VARIABLES = 10

_NO_CHANGE = Suggestion((), {})
_ENDLESS = Suggestion(("endless",), {"must_finish": False})
_ONE_BY_ONE = Suggestion(("one-by-one",), {"input.split": "tokens"})
_SPEECH = Suggestion(("speech",), {"output.from": "say", "output.names": []})
_CASE = Suggestion(("case",), {"check.ignore_case": True})
_SPACING = Suggestion(("spacing",), {"check.compare": "tokens"})
_EXTRA = Suggestion(("extra",), {"check.allow_extra": True})
_NUMBERS = Suggestion(("sentence",), {"check.compare": "numbers"})
_CONTAINS = Suggestion(("sentence",), {"check.compare": "contains"})
_ROUNDINGS = [Suggestion(("rounding",), {"check.tolerance": tolerance}) for tolerance in (1e-9, 1e-6)]


@dataclass(frozen=True, slots=True)
class FailedRun:
    """`variables` and `lists` are those that the scripts write, by name, as the run left them."""

    plan: Plan
    check: CheckSettings
    finished: bool
    speaks: bool
    input: list[str]
    expected: list[str]
    output: list[str]
    variables: Mapping[str, str]
    lists: Mapping[str, list[str]]


def guess_at(run: FailedRun) -> list[Suggestion]:
    """The likeliest first."""
    plan, guesses = run.plan, []
    if (reading := next(_other_readings(run), None)) is not None:
        guesses.append(reading if run.finished else _ENDLESS + reading)
    takes_whole_lines = plan.input_into != "none" and plan.split == "lines" and not plan.scratch_run
    if run.finished and takes_whole_lines and any(len(line.split(maxsplit=1)) > 1 for line in run.input):
        # A project that echoes a whole line may only seem to have the answer in a sentence.
        guesses.insert(0, _ONE_BY_ONE)
    if run.finished and run.speaks and plan.output_from in ("list", "variables"):
        guesses.append(_SPEECH)
    return guesses


def _other_readings(run: FailedRun) -> Iterator[Suggestion]:
    """Changes that leave the run as it is, and under which what it gave is right."""
    check = run.check
    # Only a run can tell with a checker, or where the output that was kept is too short to be right.
    if check.checker or check.program or sum(map(len, run.expected)) + len(run.expected) > KEPT_CHARACTERS:
        if run.output and not run.finished:
            yield _NO_CHANGE
        return
    for change in _looser_checks(run):
        if (change.kinds or not run.finished) and _passes(
            run.expected, run.output, change.apply(Settings(check=check)).check
        ):
            yield change
    # A project that gives a wrong answer is not nearly right because some counter holds the right one.
    if any(NUMBER.search(line) for line in run.output) or not run.expected:
        return
    if names := _variables_with_the_answer(run):
        yield Suggestion(("variable",), {"output.from": "variables", "output.names": names})
    for name, items in run.lists.items():
        # Items that were saved in the list lie before the answer. They go once it is the output list.
        if _passes(run.expected, items[-len(run.expected) :], check):
            yield Suggestion(("list",), {"output.from": "list", "output.names": [name]})


def _looser_checks(run: FailedRun) -> Iterator[Suggestion]:
    """From the strictest to the loosest."""
    has_fractions = any("." in number for line in (*run.expected, *run.output) for number in NUMBER.findall(line))
    roundings = [change for change in _ROUNDINGS if has_fractions and not run.check.tolerance]
    only_numbers = run.expected and all(NUMBER.fullmatch(word) for line in run.expected for word in line.split())
    shapes = [_NO_CHANGE, _SPACING, _EXTRA, *([_NUMBERS] if only_numbers else []), _CONTAINS]
    for shape in shapes if run.expected else shapes[:1]:
        yield shape
        yield from (shape + detail for detail in (roundings if only_numbers else [_CASE, *roundings]))


def _variables_with_the_answer(run: FailedRun) -> list[str]:
    names: list[str] = []
    if len(run.expected) > _MOST_VARIABLES:
        return []
    for line in run.expected:
        fitting = (name for name, text in run.variables.items() if _passes([line], [text], run.check))
        if (name := next((name for name in fitting if name not in names), None)) is None:
            return []
        names.append(name)
    return names


def _passes(expected: list[str], texts: list[str], check: CheckSettings) -> bool:
    output = Output(expected, check)
    for text in texts:
        output.add(text)
    return output.finish() is None
