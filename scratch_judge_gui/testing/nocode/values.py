"""Single values of a behaviour.toml, checked for their kind."""

import math

from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.files.mistakes import Mistake, suggestion
from scratch_judge_gui.testing.nocode.model import Expected, Names, ValueKind

LONGEST_WAIT_SECONDS = 3600


def number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e300:
        raise Mistake("Write a number here, with no quotes, as in 2 or 0.5.")
    return float(value)


def seconds(value: object) -> float:
    if not 0 < (amount := number(value)) <= LONGEST_WAIT_SECONDS:
        raise Mistake(f"A time must be above 0 and at most {LONGEST_WAIT_SECONDS} seconds.")
    return amount


def count(value: object) -> int:
    if (amount := number(value)) < 1 or amount != math.floor(amount):
        raise Mistake("Write a whole number here, 1 or more.")
    return int(amount)


def text(value: object) -> str:
    """A number will do: `answer = 5` is what anyone would write."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise Mistake("Write a text in quotes here.")
    return str(value)


def name(value: object) -> str:
    if not (written := text(value)).strip():
        raise Mistake("A name cannot be empty.")
    return written


def names(value: object) -> Names:
    given = value if isinstance(value, list) else [value]
    if not given or not all(isinstance(item, str) for item in given):
        raise Mistake(f"Write {ValueKind.NAMES.value}.")
    return tuple(map(name, given))


def point(value: object) -> tuple[float, float]:
    if not isinstance(value, list) or len(value) != 2:
        raise Mistake("Write x and y in brackets, as in [100, -50].")
    return number(value[0]), number(value[1])


def choice(value: object, known: tuple[str, ...]) -> str:
    if (word := " ".join(str(value).lower().split())) not in known:
        raise Mistake(f'"{value}" is not known here. {suggestion(value, known)}')
    return word


def key(value: object) -> str:
    written = text(value)
    if len(written) == 1:
        return written
    if (word := " ".join(written.lower().split())) not in NAMED_KEYS:
        advice = suggestion(f"{word} arrow" if f"{word} arrow" in NAMED_KEYS else word, NAMED_KEYS)
        raise Mistake(f'Scratch has no key "{written}". {advice} A single letter or digit is a key too.')
    return word


def expected(value: object, kind: ValueKind) -> Expected:
    match kind, value:
        case ValueKind.NUMBER, _:
            return number(value)
        case ValueKind.NAMES, _:
            return names(value)
        case ValueKind.TEXT, _:
            return number(value) if isinstance(value, int | float) and not isinstance(value, bool) else text(value)
        case ValueKind.RANGE, [low, high] if number(low) <= number(high):
            return number(low), number(high)
        case ValueKind.ITEMS, list(items):
            return tuple(map(text, items))
    raise Mistake(f"Write {kind.value}.")
