"""Pointing out how a wrong line differs, also where the eye cannot see it. The judge has already said that it does."""

import unicodedata
from typing import NamedTuple

from scratch_judge_gui.gui.widgets.plain_text import visible
from scratch_judge_gui.messages import tr

CONTEXT = 200  # characters kept of each part of a line; no column is wider


class MarkedLine(NamedTuple):
    before: str
    differing: str
    after: str


def mark(line: str, other: str) -> MarkedLine:
    """Splits `line` around the stretch that differs from `other`, and shows spaces if they are all that differs."""
    start = _common_start(line, other)
    end = len(line) - _common_start(line[start:][::-1], other[start:][::-1])
    after = line[end : end + CONTEXT] if end - start <= CONTEXT else ""
    before = line[:start] if start <= CONTEXT else "…" + line[start - CONTEXT : start]
    differing = visible(line[start : min(end, start + CONTEXT)])
    if _same_but_for_spaces(line, other):
        differing = differing.replace(" ", "␣")
    return MarkedLine(visible(before), differing, visible(after))


def explain(number: int, expected: str | None, actual: str | None) -> str:
    """One sentence about wrong line `number`. None stands for a line that is not there."""
    if actual is None and number == 1:
        sentence = tr("Line {line} is missing: the project gave no output.")
    elif actual is None:
        sentence = tr("Line {line} is missing: the output ends too soon.")
    elif expected is None:
        sentence = tr("Line {line} is extra: the output should end before it.")
    elif not actual.strip():
        sentence = tr("Line {line} is empty, but should not be.")
    elif not expected.strip():
        sentence = tr("Line {line} should be empty.")
    elif _same_but_for_spaces(expected, actual):
        sentence = tr("Line {line} differs only in its spaces, shown as ␣.")
    elif expected.casefold() == actual.casefold():
        sentence = tr("Line {line} differs only in capital and small letters.")
    else:
        return _explain_character(number, expected, actual)
    return sentence.format(line=number)


def _explain_character(number: int, expected: str, actual: str) -> str:
    index = _common_start(expected, actual)
    wanted, got = expected[index : index + 1], actual[index : index + 1]
    if not got:
        sentence = tr("Line {line} starts as expected, but is too short.")
    elif not wanted:
        sentence = tr("Line {line} starts as expected, but is too long.")
    elif not _may_look_alike(wanted, got):
        sentence = tr("Line {line} is wrong from character {place} on.")
    else:
        sentence = tr("Line {line} is wrong from character {place} on: it has {got} in place of {wanted}.")
    return sentence.format(line=number, place=index + 1, wanted=_named(wanted), got=_named(got))


def _same_but_for_spaces(one: str, other: str) -> bool:
    return "".join(one.split()) == "".join(other.split())


def _named(character: str) -> str:
    """By its number too, since Unicode's names are English only."""
    return f"“{character}” (U+{ord(character):04X})" if character.isprintable() and character else visible(character)


def _may_look_alike(one: str, other: str) -> bool:
    """Signs can, and so can letters of different alphabets."""
    alphabets = {unicodedata.name(each, "").partition(" ")[0] for each in (one, other)}
    return not (one + other).isascii() and (len(alphabets) > 1 or not (one + other).isalpha())


def _common_start(one: str, other: str) -> int:
    """The length of the shared start. Halving compares slices, which stays quick for a line of a megabyte."""
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        if one[low:middle] == other[low:middle]:
            low = middle
        else:
            high = middle - 1
    return low
