"""Guesses at settings under which a failed run would pass. Only a run under them can confirm a guess."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from scratch_judge_gui.problem.compare.comparison import NUMBER
from scratch_judge_gui.problem.compare.output import KEPT_CHARACTERS, Output
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.io.plan import Plan
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings

_MOST_VARIABLES = 10
_MOST_COMPARED = 40
_LONGEST_COMPARED = 1000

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


def is_worth_comparing(expected: Sequence[str]) -> bool:
    """Whether an expected output is short enough to be compared with all the others."""
    return 0 < sum(map(len, expected)) <= _LONGEST_COMPARED


def confused_answers(answers: Sequence[tuple[str, ...]], check: CheckSettings) -> tuple[tuple[str, ...], ...] | None:
    """An expected output and another that passes for it, as "not prime" does for "prime" under "contains"."""
    distinct = list(filter(is_worth_comparing, dict.fromkeys(answers)))[:_MOST_COMPARED]
    # Two that differ only in what the teacher has waived on purpose are one answer.
    waived = CheckSettings(
        "tokens",
        check.tolerance,
        absolute_tolerance=check.absolute_tolerance,
        relative_tolerance=check.relative_tolerance,
    )
    confused = (pair for pair in permutations(distinct, 2) if _passes(*pair, check) and not _passes(*pair, waived))
    return next(confused, None)


def _only_seems_right(run: FailedRun, check: CheckSettings) -> bool:
    """Whether a looser comparison finds the answer only in a repeated input, or in a sentence that denies it."""
    from scratch_judge_gui.problem.answers.language import Languages, words_of  # Slow to import.

    inputs = [word for line in run.input[:_MOST_COMPARED] for word in line.split()[:_MOST_COMPARED]]
    rest = "\n".join(run.output)
    for word in inputs:
        rest = re.sub(rf"(?<![0-9A-Za-z.-]){re.escape(word)}(?![0-9A-Za-z]|\.[0-9])", " ", rest, count=1)
    if NUMBER.search(rest) and not _passes(run.expected, rest.split("\n"), check):
        return True
    if len(run.expected) > 1 or NUMBER.fullmatch(run.expected[0]):
        return False
    said = [line for line in run.output[:_MOST_COMPARED] if _passes(run.expected, [line], check)]
    languages = Languages(" ".join([*said, *run.expected]))
    wanted = len(languages.negations_in(words_of(run.expected[0])))
    return any(len(languages.negations_in(words_of(line))) > wanted for line in said)


def _other_readings(run: FailedRun) -> Iterator[Suggestion]:
    """Changes that leave the run as it is, and under which what it gave is right."""
    check = run.check
    # Only a run can tell with a checker, or where the output that was kept is too short to be right.
    if check.checker or check.program or sum(map(len, run.expected)) + len(run.expected) > KEPT_CHARACTERS:
        if run.output and not run.finished:
            yield _NO_CHANGE
        return
    for change in _looser_checks(run):
        looser = change.apply(Settings(check=check)).check
        if (change.kinds or not run.finished) and _passes(run.expected, run.output, looser):
            skips_output = looser.compare == "contains" or looser.allow_extra
            if not (skips_output and _only_seems_right(run, looser)):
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


def _passes(expected: Sequence[str], texts: Sequence[str], check: CheckSettings) -> bool:
    output = Output(list(expected), check)
    for text in texts:
        output.add(text)
    return output.finish() is None
