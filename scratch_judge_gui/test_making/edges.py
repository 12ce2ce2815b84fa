"""Names the edges on which an input lies, whatever the solution does with it, and says how much each matters."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from math import gcd, isqrt, log
from typing import TypeAlias

from scratch_judge_gui.test_making.drawing import Constants, least_factor
from scratch_judge_gui.test_making.inputs import Atom, InputSpace, Sample

# Something that a set of tests should cover, with its weight.
Goals: TypeAlias = dict[tuple[object, ...], float]
_Facts: TypeAlias = dict[object, float]

MUST = 1000.0
_TIERS = 6
_SHORT = 12
_MOST_COMPARED = 4


def edges_of(space: InputSpace, sample: Sample, constants: Constants) -> Goals:
    goals: Goals = {}
    for index, (part, atoms) in enumerate(zip(space.parts, sample, strict=True)):
        least, most = space.bounds(index, sample)
        facts: _Facts
        if index in space.counters:
            facts = _of_length(atoms[0], least, most)
        elif part.choices:
            facts = {("choice", atom): 8 for atom in atoms[:_SHORT]}
        elif part.times is not None:
            facts = _of_series(atoms) | ({} if part.words else _of_numbers(atoms, least, most))
        elif part.words:
            facts = _of_length(len(atoms[0]), least, most) | _of_word(atoms[0])
        else:
            facts = _of_number(atoms[0], least, most, space.unit(index), constants)
        if isinstance(part.times, tuple):
            facts |= _of_length(len(atoms), *space.times(index, sample))
        goals |= {("edge", index, fact): weight for fact, weight in facts.items() if weight}
    return goals | dict(_between_parts(space, sample))


def _tier(number: int, most: int) -> int:
    return round(_TIERS * log(max(number, 1)) / log(max(most, 2)))


def _of_length(length: int, least: int, most: int) -> _Facts:
    return {
        "shortest": MUST * (length == least),
        "longest": MUST * (length == most),
        ("length", length): 8 * (length <= 2),
        ("tier", _tier(length, most)): 12,
        ("odd", length % 2): 3 * (length > 2),
    }


def _of_number(number: int, least: int, most: int, unit: int, constants: Constants) -> _Facts:
    size, digits = abs(number), str(abs(number))
    facts: _Facts = {
        "least": 40 * (number == least),
        "most": 40 * (number == most),
        "zero": 20 * (number == 0),
        "one": 10 * (number == unit),
        "two": 4 * (number == 2 * unit),
        "minus one": 2 * (number == -unit),
        ("negative", size % 2): 6 * (number < -unit),
        ("tier", _tier(size, max(most, -least))): 3,
        ("odd", size % 2): 2 * (size > 2),
        ("fraction", number % unit * 2 == unit, number < 0): 4 * bool(number % unit),
        "whole": 3 * (unit > 1 and not number % unit),
    }
    for constant in constants.numbers:
        if abs(gap := number - round(constant * unit)) <= 1 and abs(constant) > 2:
            facts["beside", constant, gap] = 3
    if unit == 1 and size > 3:
        factor, is_square = least_factor(size), isqrt(size) ** 2 == size
        facts |= {
            ("square", factor**2 == size): 2 * is_square,
            ("prime", size > 100): 2 * (factor == size),
            "only large factors": 2 * (10 < factor < size),
            "ends in 0": 2 * digits.endswith("0"),
            "holds a 0": 2 * ("0" in digits.rstrip("0")),
            ("mirrored", len(digits) % 2): 1 * (size > 10 and digits == digits[::-1]),
            ("begins with 1", digits.strip("0") == "1"): 1 * (digits[0] == "1"),
        }
    return facts


def _of_series(atoms: Sequence[Atom]) -> _Facts:
    """Each fact asks for enough different values that it does not hide another."""
    different, ordered = len(set(atoms)), sorted(atoms)
    if different < 3:
        return {"all equal": 12 * (different == 1 < len(atoms)), "two values": 2 * (different == 2 < len(atoms))}
    facts: _Facts = {
        "rising": 4 * (list(atoms) == ordered),
        "falling": 4 * (list(atoms) == ordered[::-1]),
        "all different": 3 * (different == len(atoms)),
        "equal neighbours": 3 * any(a == b for a, b in pairwise(atoms)),
        "equals apart": 3 * any(a != b and a in atoms[n + 2 :] for n, (a, b) in enumerate(pairwise(atoms[:_SHORT]))),
        "mirrored": 1 * (atoms == atoms[::-1]),
    }
    for name, extreme in (("least", ordered[0]), ("most", ordered[-1])):
        at = atoms.index(extreme)
        if atoms.count(extreme) > 1:
            facts[name, "twice"] = 8
        else:
            place = "first" if at == 0 else "last" if at == len(atoms) - 1 else "inside"
            facts[name, place] = 6
            facts[name, "late in many"] = 3 * (len(atoms) > _SHORT and 4 * at > 3 * len(atoms))
    return facts


def _of_numbers(numbers: Sequence[int], least: int, most: int) -> _Facts:
    if not numbers:
        return {}
    low, high, is_varied = min(numbers), max(numbers), len(set(numbers)) > 2
    return {
        ("all negative", is_varied): (30 if is_varied else 4) * (high < 0),
        "all positive": 12 * (low > 0 and is_varied),
        "both signs": 6 * (low < 0 < high and is_varied),
        "lowest is farthest from 0": 3 * (0 < high < -low),
        "holds 0": 8 * (0 in numbers[:-1] and is_varied),
        "0 is the most": 2 * (low < 0 == high),
        "all least": 12 * (high == least),
        "all most": 12 * (low == most),
        "holds the least": 2 * (low == least and is_varied),
        "holds the most": 2 * (high == most and is_varied),
        ("all odd", low % 2): 2 * (is_varied and len({number % 2 for number in numbers}) == 1),
        "negative and odd": 2 * any(number < 0 and number % 2 for number in numbers),
        "digits differ": 2 * (len({len(str(number)) for number in numbers}) > 1),
        ("whole mean", not sum(numbers) % len(numbers)): 1 * is_varied,
    }


def _of_word(word: str) -> _Facts:
    half = len(word) // 2
    flaws = [at for at in range(half) if word[at] != word[-1 - at]]
    is_varied = len(set(word)) > 1
    return {fact: weight / 2 for fact, weight in _of_series(word).items()} | {
        ("mirrored", len(word) % 2): 5 * (not flaws and is_varied),
        ("one flaw", flaws == [0], flaws == [half - 1], len(word) % 2): 3 * (len(flaws) == 1 and half > 1),
        "both cases": 3 * (word != word.lower() and word != word.upper()),
        ("spaces", min(word.count(" "), 2)): 3,
    }


def _between_parts(space: InputSpace, sample: Sample) -> Iterator[tuple[tuple[object, ...], float]]:
    plain = [index for index, part in enumerate(space.parts) if not part.choices and index not in space.counters]
    singles = [index for index in plain if space.parts[index].times is None][:_MOST_COMPARED]
    numbers = [sample[index][0] for index in singles if not space.parts[index].words]
    if len(numbers) > 2:
        yield ("order", *map(sorted(numbers).index, numbers)), 6
    for first, second in combinations(singles, 2):
        a, b = sample[first][0], sample[second][0]
        if type(a) is type(b):
            yield ("pair", first, second, a < b, a == b), 6
            yield ("pair", first, second, a < b, a == b, "not small"), 4 * (len(str(a)) > 1)
        if isinstance(a, int) and isinstance(b, int) and a != b and min(abs(a), abs(b)) > 1:
            yield ("factors", first, second, not a % b, not b % a, gcd(a, b) > 1), 6 / len(singles)
            yield ("signs", first, second, a < 0, b < 0), 6 / len(singles)
    for single in singles:
        for series in (index for index in plain if space.parts[index].times is not None and len(sample[index]) > 2):
            wanted, atoms = sample[single][0], sample[series]
            yield ("among", single, series, min(atoms.count(wanted), 2), atoms[0] == wanted, atoms[-1] == wanted), 6
