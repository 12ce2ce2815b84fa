"""The values that only a behaviour.toml has, checked for their kind."""

import math

from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing.nocode.model import Expected, Names, ValueKind

LONGEST_WAIT_SECONDS = 3600
HIGHEST_WORTH = 1000
choice = values.choice


def number(value: object) -> float:
    if not values.is_number(value) or not abs(value) < 1e300:
        raise Mistake(Message("tests.number", "Write a number here, with no quotes, as in 2 or 0.5."))
    return float(value)


def seconds(value: object) -> float:
    if not 0 < (amount := number(value)) <= LONGEST_WAIT_SECONDS:
        most = LONGEST_WAIT_SECONDS
        raise Mistake(Message("tests.time", "A time must be above 0 and at most {most} seconds.", most=most))
    return amount


def worth(value: object) -> float:
    if not 0 < (amount := number(value)) <= HIGHEST_WORTH:
        raise Mistake(Message("tests.worth", "A test’s worth must be above 0 and at most {most}.", most=HIGHEST_WORTH))
    return amount


def count(value: object) -> int:
    if (amount := number(value)) < 1 or amount != math.floor(amount):
        raise Mistake(Message("tests.count", "Write a whole number here, 1 or more."))
    return int(amount)


def text(value: object) -> str:
    """A number will do: `answer = 5` is what anyone would write."""
    return str(value) if values.is_number(value) else values.text(value)


def name(value: object) -> str:
    return values.name(text(value))


def names(value: object) -> Names:
    given = values.one_or_more(value)
    if not given or not all(isinstance(item, str) for item in given):
        raise Mistake(Message("tests.names", 'Write a name in quotes, or several, as in ["Cat", "Sprite1"].'))
    return values.names(given)


def point(value: object) -> tuple[float, float]:
    if not isinstance(value, list) or len(value) != 2:
        raise Mistake(Message("tests.place", "Write x and y in brackets, as in [100, -50]."))
    return number(value[0]), number(value[1])


def key(value: object) -> str:
    return values.key_name(text(value), NAMED_KEYS)


def expected(value: object, kind: ValueKind) -> Expected:
    match kind, value:
        case ValueKind.NUMBER, _:
            return number(value)
        case ValueKind.NAMES, _:
            return names(value)
        case ValueKind.TEXT, _:
            return number(value) if values.is_number(value) else text(value)
        case ValueKind.RANGE, [low, high] if number(low) <= number(high):
            return number(low), number(high)
        case ValueKind.ITEMS, list(items):
            return tuple(map(text, items))
        case ValueKind.RANGE, _:
            raise Mistake(Message("tests.range", "Write two numbers, the lower first, as in [-10, 10]."))
    raise Mistake(Message("tests.items", 'Write the items in brackets, as in ["a", "b"].'))
