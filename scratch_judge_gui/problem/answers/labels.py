"""Checks the names that a pupil gives to results, such as "sum" or "largest", against the numbers at hand."""

import math
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from scratch_judge_gui.problem.answers.answer_key import is_number
from scratch_judge_gui.problem.answers.findings import Finding, Sort
from scratch_judge_gui.problem.answers.language import words_of

_MOST_NUMBERS = 100
_LARGEST_WHOLE = 2**53
_MIXED_UP = [("largest", "smallest"), ("quotient", "remainder"), ("gcd", "lcm"), ("area", "perimeter")]
_COMPARISONS = {"greater": "largest", "less": "smallest"}
_OPPOSITES = {name: other for pair in _MIXED_UP for name, other in (pair, pair[::-1])}


class Labels(NamedTuple):
    """The slots whose value is, in every run, what their words call it, and those where it is the opposite."""

    true: set[tuple[str, int]]
    mixed_up: set[tuple[str, int]]


def check_labels(spoken: Sequence[list[Finding]], inputs: Sequence[list[str]], answers: Sequence[list[str]]) -> Labels:
    """A name may be about the input, the input without a count in front, or the expected answers."""
    fitting: dict[tuple[str, int], list[bool]] = defaultdict(list)
    opposite: dict[tuple[str, int], list[bool]] = defaultdict(list)
    varies = len(set(map(len, inputs))) > 1 or len(set(map(len, answers))) > 1
    for found, lines, expected in zip(spoken, inputs, answers, strict=True):
        if not (named := _named(found)):
            continue
        given = _numbers([word for line in lines for word in line.split()])
        derived = [given[1:], _numbers(expected)]
        several = [given, *(group for group in derived if len(group) > 1)]
        for slot, (name, value) in named.items():
            opposite[slot].append(_fits(value, _OPPOSITES.get(name, ""), [given]))
            fits = _fits(value, name, several)
            # Where a row may be of any length, the sum of a single number shows nothing either way.
            if fits or not (varies and [value] in derived):
                fitting[slot].append(fits)
    mixed_up = {slot for slot, results in opposite.items() if all(results)}
    true = {slot for slot, results in fitting.items() if all(results)}
    return Labels(true, mixed_up - true)


def _numbers(words: list[str]) -> list[float]:
    return [float(word) for word in words if is_number(word)] if len(words) <= _MOST_NUMBERS else []


def _fits(value: float, name: str, groups: list[list[float]]) -> bool:
    return any(
        value == result or (result % 1 and math.isclose(value, result, rel_tol=0.001, abs_tol=0.005))
        for numbers in groups
        for each, result in _results(numbers)
        if each == name
    )


def _results(numbers: list[float]) -> Iterator[tuple[str, float]]:
    """What each name may stand for, with these numbers."""
    if len(numbers) > 1:
        yield from (("sum", sum(numbers)), ("product", math.prod(numbers)), ("mean", sum(numbers) / len(numbers)))
        yield from (("largest", max(numbers)), ("smallest", min(numbers)))
    match numbers:
        case [a]:
            yield from (("area", a * a), ("area", math.pi * a * a), ("perimeter", 4 * a), ("perimeter", math.tau * a))
        case [a, b]:
            yield from (("area", a * b), ("area", a * b / 2), ("perimeter", 2 * (a + b)))
            yield from (("difference", a - b), ("difference", abs(a - b)))
            if b:
                yield from (("quotient", a / b), ("quotient", a // b), ("remainder", a % b))
            if max(abs(a), abs(b)) < _LARGEST_WHOLE:
                yield from (("gcd", math.gcd(int(a), int(b))), ("lcm", math.lcm(int(a), int(b))))
        case [a, b, c]:
            yield "perimeter", a + b + c


def _named(found: list[Finding]) -> dict[tuple[str, int], tuple[str, float]]:
    """The name and the last value of each slot that has a name: by the words before it, or by its whole sentence."""
    named = {}
    for _, group in groupby(found, lambda each: each.sentence):
        values = [each for each in group if each.sort is Sort.NUMBER and each.leading]
        wording = values[0].wording.replace(">", " greater than ").replace("<", " less than ") if values else ""
        whole = _name_in(tuple(word.bare for word in words_of(wording)))
        for each in values:
            if whole in _COMPARISONS or wording.startswith("…"):
                name = _COMPARISONS.get(whole or "", whole) if each is values[0] else None
            else:
                name = _name_in(each.label) or (whole if len(values) == 1 else None)
            if name:
                named[each.slot] = name, float(each.text)
    return named


@lru_cache(maxsize=1024)
def _name_in(words: tuple[str, ...]) -> str | None:
    text, names = f" {' '.join(words)} ", set()
    for entry, name in _entries():
        if entry in text:
            text = text.replace(entry, " … ")
            names.add(name)
    return names.pop() if len(names) == 1 else None


@cache
def _entries() -> list[tuple[str, str]]:
    """Each entry between spaces, with its name. The longest come first."""
    table = tomllib.loads(files(__package__).joinpath("labels.toml").read_text(encoding="utf-8"))
    entries = [
        (f" {' '.join(word.bare for word in words_of(entry))} ", name) for name in table for entry in table[name]
    ]
    return sorted(entries, key=lambda each: -len(each[0]))
