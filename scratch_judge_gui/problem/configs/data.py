"""Values of a config file, checked for their kind. `key` names the value in a message."""

import re
from collections.abc import Mapping
from typing import Any

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.problem.settings_values import LARGEST_NUMBER

_QUANTITY = re.compile(r"\s*([0-9]+(?:\.[0-9]*)?(?:e[-+]?[0-9]+)?|\.[0-9]+)\s*([a-z]*)\s*")


def table(value: object, key: str) -> dict[Any, Any]:
    if not isinstance(value, dict | None):
        raise Mistake(f'"{key}" must hold keys with their values.')
    return value or {}


def items(value: object, key: str) -> list[Any]:
    if not isinstance(value, list | None):
        raise Mistake(f'"{key}" must be a list.')
    return value or []


def word(value: object) -> str:
    return value.strip().lower() if isinstance(value, str) else ""


def title(value: object) -> str | None:
    return value if isinstance(value, str) and value else None


def number(value: object, key: str, units: Mapping[str, float] | None = None) -> float:
    """`units` has the factor of each unit that may follow the number, "" among them."""
    factors = units or {"": 1}
    if isinstance(value, str | float) or (isinstance(value, int) and abs(value) <= LARGEST_NUMBER):
        match = _QUANTITY.fullmatch(str(value).lower())
        if match and match[2] in factors and (amount := float(match[1]) * factors[match[2]]) <= LARGEST_NUMBER:
            return amount
        raise Mistake(f'"{key}" must be a number, 0 or more, but it is "{value}".')
    raise Mistake(f'"{key}" must be a number, 0 or more.')


def limit(value: object, key: str, units: Mapping[str, float]) -> float | None:
    """None where the file gives none."""
    return None if value is None else round(number(value, key, units), 3) or None
