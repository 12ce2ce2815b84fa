"""Typed views of parsed JSON. What has the wrong type counts as absent, since real files have many such gaps."""

import json
import math
import re
from typing import Any

from .errors import Damaged
from .model import Value

JsonObject = dict[str, Any]

# Scratch drops backspace characters as it opens a file. Escaped backslashes are matched only to step over them.
_BACKSPACE = re.compile(r"(\\\\)|\\(?:b|u0008)")


def parse(text: str) -> object:
    """Every number becomes a float, as in JavaScript."""
    if "\\b" in text or "\\u0008" in text:
        text = _BACKSPACE.sub(r"\1", text)
    try:
        return json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        raise Damaged(f"its JSON cannot be read at line {error.lineno}, column {error.colno}") from None
    except RecursionError:
        raise Damaged("its JSON is nested far deeper than a project's") from None


def as_object(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object, default: str = "") -> str:
    return value if isinstance(value, str) else default


def as_number(value: object, default: float = 0.0) -> float:
    return value if isinstance(value, float) and math.isfinite(value) else default


def as_value(value: object) -> Value:
    if isinstance(value, float | str | bool):
        return value
    return "null" if value is None else ""


def as_values(values: object) -> tuple[Value, ...]:
    items = as_list(values)
    # Saved lists can have millions of items, and nearly always need no change.
    return tuple(items if set(map(type, items)) <= {float, str, bool} else map(as_value, items))


def item(values: object, index: int) -> Any:
    items = as_list(values)
    return items[index] if index < len(items) else None
