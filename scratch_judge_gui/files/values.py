"""Checks of single values from a TOML, YAML or XML file. Each returns the value, or raises `Mistake`."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeGuard

from scratch_judge_gui.files.mistakes import Mistake, not_known, suggestion
from scratch_judge_gui.messages import Message, joined

_LARGEST = 10**15
_QUANTITY = re.compile(r"\s*([0-9]+(?:\.[0-9]*)?(?:e[-+]?[0-9]+)?|\.[0-9]+)\s*([a-z]*)\s*")


def is_number(value: object) -> TypeGuard[int | float]:
    return isinstance(value, int | float) and not isinstance(value, bool)


def amount(value: object) -> float:
    # NaN fails every comparison, so it is refused here too.
    if not is_number(value) or not 0 <= value <= _LARGEST:
        raise Mistake(Message("value.amount", "Write a number here, 0 or more, with no quotes, as in 40 or 0.5."))
    return value


def limit(how_to_write: Message) -> Callable[[object], float]:
    """A check for a number above 0. `how_to_write` names its unit."""

    def read(value: object) -> float:
        if not is_number(value) or not 0 < value <= _LARGEST:
            raise Mistake(how_to_write)
        return value

    return read


def whole(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= _LARGEST:
        raise Mistake(Message("value.whole", "Write a whole number here, 1 or more, with no quotes."))
    return value


def wholes(value: object) -> tuple[int, ...]:
    numbers = tuple(map(whole, one_or_more(value)))
    if len(set(numbers)) < len(numbers):
        raise Mistake(Message("value.twice", "A number is in this list twice. Keep one."))
    return numbers


def amounts(value: object) -> tuple[float, ...]:
    return tuple(map(amount, one_or_more(value)))


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise Mistake(Message("value.switch", "Write true or false here, with no quotes."))
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise Mistake(Message("value.text", "Write a text in quotes here."))
    return value


def name(value: object) -> str:
    if not (written := text(value)).strip():
        raise Mistake(Message("value.empty", "A name cannot be empty."))
    return written


def names(value: object) -> tuple[str, ...]:
    return tuple(map(name, one_or_more(value)))


def path(value: object) -> str:
    # In "tools\new.py", TOML reads \n as a line end.
    if any(character < " " for character in name(value)):
        raise Mistake(Message("value.backslash", "Write / in place of \\ in a path."))
    return name(value)


def choice(value: object, known: Collection[str]) -> str:
    if (chosen := " ".join(str(value).lower().split())) not in known:
        raise Mistake(not_known(value, suggestion(chosen, known)))
    return chosen


def key_name(written: str, named_keys: Collection[str]) -> str:
    """A key of the keyboard: one character, or one of `named_keys`."""
    if len(written) == 1:
        return written
    if (key := " ".join(written.lower().split())) not in named_keys:
        advice = suggestion(f"{key} arrow" if f"{key} arrow" in named_keys else key, named_keys)
        unknown = Message("value.no-key", 'Scratch has no key "{key}".', key=written)
        raise Mistake(joined((unknown, advice, Message("value.letter-key", "A single letter or digit is a key too."))))
    return key


def one_or_more(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


# The rest are for files whose lines are not known, so `key` says which value is meant.


def table(value: object, key: str) -> dict[Any, Any]:
    if not isinstance(value, dict | None):
        raise Mistake(Message("value.table", '"{key}" must hold keys with their values.', key=key))
    return value or {}


def items(value: object, key: str) -> list[Any]:
    if not isinstance(value, list | None):
        raise Mistake(Message("value.list", '"{key}" must be a list.', key=key))
    return value or []


def word(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""


def title(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def quantity(value: object, key: str, units: Mapping[str, float] | None = None) -> float:
    """`units` has the factor of each unit that may follow the number, "" among them."""
    factors = units or {"": 1}
    if isinstance(value, str | float) or (isinstance(value, int) and abs(value) <= _LARGEST):
        match = _QUANTITY.fullmatch(str(value).lower())
        if match and match[2] in factors and (scaled := float(match[1]) * factors[match[2]]) <= _LARGEST:
            return scaled
        raise Mistake(
            Message(
                "value.not-number",
                '"{key}" must be a number, 0 or more, but it is "{value}".',
                key=key,
                value=str(value),
            )
        )
    raise Mistake(Message("value.number", '"{key}" must be a number, 0 or more.', key=key))


def optional_limit(value: object, key: str, units: Mapping[str, float]) -> float | None:
    """None where the file gives none."""
    return None if value is None else round(quantity(value, key, units), 3) or None
