"""Reads and checks the `[[inputs]]` of a problem.toml, which describe the input that tests are made of."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake, inside, refuse_unknown_keys
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.settings.model import InputPart

LARGEST_NUMBER = 10**15
MOST_VALUES = 200_000
MOST_PLACES = 9
MOST_PARTS = 100
_KINDS = ("whole", "decimals", "words", "choices")


def _bounds(value: Any) -> tuple[float | str, ...]:
    if not isinstance(value, list) or len(value) != 2 or not all(map(_is_bound, value)):
        raise Mistake(
            Message("inputs.bounds", 'Write the least and the most, as in [1, 100] or [1, "n"], in at most 15 digits.')
        )
    return tuple(value)


def _is_bound(value: object) -> bool:
    return isinstance(value, str) or (values.is_number(value) and abs(value) <= LARGEST_NUMBER)


def _line(value: object) -> str:
    written = str(value) if values.is_number(value) else values.name(value)
    if any(character < " " for character in written):
        raise Mistake(Message("inputs.line", "This text must fit on one line."))
    return written


def _choices(value: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_line, values.one_or_more(value))))


def _times(value: Any) -> int | str | tuple[int, ...]:
    if isinstance(value, str) or (type(value) is int and value >= 1):
        return value
    if isinstance(value, list) and list(map(type, value)) == [int, int]:
        return tuple(value)
    raise Mistake(Message("inputs.times", 'Write how many there are, as in 3, "n" or [1, 20].'))


PART_KEYS: dict[str, Callable[[Any], object]] = {
    "name": values.name,
    "whole": _bounds,
    "decimals": _bounds,
    "places": values.whole,
    "words": _bounds,
    "letters": _line,
    "choices": _choices,
    "times": _times,
    "until": _line,
    "sorted": values.switch,
    "distinct": values.switch,
    "one_line": values.switch,
    "same_line": values.switch,
}


def read_parts(written: object) -> tuple[InputPart, ...]:
    """Raises `Mistake`, with the place of the key at fault."""
    if not isinstance(written, list) or not all(isinstance(table, dict) for table in written):
        raise Mistake(Message("inputs.heading", "Begin each part of the input with [[inputs]], in double brackets."))
    parts = []
    for index, table in enumerate(written):
        with inside(index):
            refuse_unknown_keys(table, PART_KEYS)
            given: dict[str, Any] = {}
            for key, value in table.items():
                with inside(key):
                    given[key] = PART_KEYS[key](value)
            parts.append(InputPart(**given))
    check_parts(parts)
    return tuple(parts)


def alphabet(letters: str) -> str:
    """The characters that "a-z0-9 " stands for, in that order."""
    spelt = re.sub(r"(.)-(.)", lambda run: "".join(map(chr, range(ord(run[1]), ord(run[2]) + 1))), letters)
    return "".join(filter(str.isprintable, dict.fromkeys(spelt)))


def check_parts(parts: Sequence[InputPart]) -> None:
    """Raises `Mistake` for a description that no input fits. Its place begins with the part's index."""
    if len(parts) > MOST_PARTS:
        raise Mistake(Message("inputs.parts", "An input may have {most} parts.", most=MOST_PARTS), MOST_PARTS)
    ranges: dict[str, tuple[float, float]] = {}
    for index, part in enumerate(parts):
        with inside(index):
            kinds = [kind for kind in _KINDS if getattr(part, kind)]
            if len(kinds) != 1:
                raise Mistake(Message("inputs.kind", "Give one of whole, decimals, words and choices here."))
            if part.name and part.name in (earlier.name for earlier in parts[:index]):
                raise Mistake(Message("inputs.twice", 'Two parts are named "{name}".', name=part.name), "name")
            with inside(kinds[0]):
                least, most = _range_of_values(part, ranges)
            with inside("times"):
                fewest, longest = _range_of_times(part, ranges)
            _check_size(part, most, longest)
            if part.distinct and fewest > _variety(part, least, most):
                raise Mistake(Message("inputs.distinct", "There are not so many different values."), "distinct")
            if part.name and part.whole and part.times is None:
                ranges[part.name] = least, most


def _range_of(bound: float | str, ranges: dict[str, tuple[float, float]]) -> tuple[float, float]:
    if not isinstance(bound, str):
        return bound, bound
    if bound not in ranges:
        raise Mistake(Message("inputs.name", 'No single whole number above this is named "{name}".', name=bound))
    return ranges[bound]


def _range_of_values(part: InputPart, ranges: dict[str, tuple[float, float]]) -> tuple[float, float]:
    if part.choices:
        return 1, len(part.choices)
    least, most = _range_of(part.bounds[0], ranges)[0], _range_of(part.bounds[1], ranges)[1]
    if not part.decimals and (least % 1 or most % 1):
        raise Mistake(Message("inputs.whole", "The least and the most must be whole numbers here."))
    if least > most:
        raise Mistake(Message("inputs.order", "The least is more than the most."))
    if part.words and least < 1:
        raise Mistake(Message("inputs.length", "A word has at least 1 letter."))
    return least, most


def _range_of_times(part: InputPart, ranges: dict[str, tuple[float, float]]) -> tuple[float, float]:
    if isinstance(part.times, tuple):
        fewest, most = part.times
        if fewest > most:
            raise Mistake(Message("inputs.order", "The least is more than the most."))
    else:
        fewest, most = map(int, _range_of(part.times or 1, ranges))
    if fewest < 0:
        raise Mistake(Message("inputs.negative", "The number of values cannot be less than 0."))
    return fewest, most


def _check_size(part: InputPart, most: float, times: float) -> None:
    if times > MOST_VALUES or (part.words and most * times > 10 * MOST_VALUES):
        too_many = Message(
            "inputs.size",
            "A part may have {values:,} values, and {letters:,} letters in all.",
            values=MOST_VALUES,
            letters=10 * MOST_VALUES,
        )
        raise Mistake(too_many, "times")
    if part.places > MOST_PLACES:
        raise Mistake(Message("inputs.places", "A decimal may have {most} places.", most=MOST_PLACES), "places")
    if part.words and not alphabet(part.letters).strip():
        raise Mistake(Message("inputs.letters", 'Name the letters, as in "a-z" or "abc".'), "letters")


def _variety(part: InputPart, least: float, most: float) -> float:
    if part.words:
        letters = len(alphabet(part.letters))
        return MOST_VALUES if letters > 1 and most > 20 else sum(letters**n for n in range(int(least), int(most) + 1))
    return float((most - least) * (10**part.places if part.decimals else 1) + 1)
