"""Typed views of parsed JSON. What has the wrong type counts as absent, since real files have many such gaps."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project.errors import Damaged
from scratch_judge_gui.project.model import Value

JsonObject = dict[str, Any]

# Scratch drops backspace characters as it opens a file. Escaped backslashes are matched only to step over them.
_BACKSPACE = re.compile(r"(\\\\)|\\(?:b|u0008)")


def parse(text: str) -> object:
    """Every number becomes a float, as in JavaScript. Scratch 2 also wrote Infinity, NaN and raw tabs."""
    if "\\b" in text or "\\u0008" in text:
        text = _BACKSPACE.sub(r"\1", text)
    try:
        return json.loads(text, parse_int=float, strict=False)
    except json.JSONDecodeError as error:
        at = {"line": error.lineno, "column": error.colno}
        raise Damaged(
            Message("project.bad_json", "its JSON cannot be read at line {line}, column {column}", **at)
        ) from None
    except RecursionError:
        raise Damaged(Message("project.deep_json", "its JSON is nested far deeper than a project's")) from None


def as_object(value: object) -> JsonObject:
    return value if isinstance(value, dict) else {}


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object, default: str = "") -> str:
    return value if isinstance(value, str) else default


def as_number(value: object, default: float = 0.0) -> float:
    return value if isinstance(value, float) and math.isfinite(value) else default


def as_point(x: object, y: object) -> tuple[float, float] | None:
    return (as_number(x), as_number(y)) if isinstance(x, float) and isinstance(y, float) else None


def as_name(value: object) -> str:
    """Scratch 2 saved a name such as 12 as a number, and edited files have whole blocks in a name's place."""
    if isinstance(value, list):
        return ",".join(_leaves(value))
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value)
    return "null" if value is None else as_text(value)


def _leaves(nested: list[object]) -> Iterator[str]:
    pending: list[object] = [nested]
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending.extend(reversed(value or [None]))
        else:
            yield "" if value is None else as_name(value)


def in_javascript_order(table: JsonObject) -> list[str]:
    """An object's keys that are array indexes come first, ascending."""
    indexes = {key for key in table if len(key) < 10 and key.isdecimal() and str(int(key)) == key}
    return sorted(indexes, key=int) + [key for key in table if key not in indexes]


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
