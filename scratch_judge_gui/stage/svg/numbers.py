"""Numbers and lengths in SVG attributes."""

import re

NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)

_PIXELS_PER_UNIT = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


def numbers(text: str) -> list[float]:
    return [float(number) for number in NUMBER.findall(text)]


def length(text: str | None, default: float = 0.0, em: float = 16.0) -> float:
    """In pixels. `default` also stands for a percentage."""
    text = (text or "").strip()
    if not (found := NUMBER.match(text)):
        return default
    unit = text[found.end() :].partition(" ")[0]
    factor = em if unit == "em" else _PIXELS_PER_UNIT.get(unit)
    return default if factor is None else float(found[0]) * factor
