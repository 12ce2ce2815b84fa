"""Colours as blocks take them."""

import math
import re
from typing import TypeAlias

from scratch_judge_gui.engine.values import ExactValue, to_number

Rgb: TypeAlias = tuple[int, int, int]
Rgba: TypeAlias = tuple[int, int, int, int]

_HEX = re.compile(r"#([0-9a-fA-F]{3}){1,2}")


def to_colour(value: ExactValue) -> Rgba:
    """From "#rrggbb", "#rgb" or a number whose top byte, unless it is 0, is the opacity."""
    if isinstance(value, str) and value.startswith("#"):
        if not _HEX.fullmatch(value):
            return 0, 0, 0, 255
        red, green, blue = bytes.fromhex(value[1:] if len(value) == 7 else "".join(2 * digit for digit in value[1:]))
        return red, green, blue, 255
    number = to_number(value)
    alpha, red, green, blue = (int(number) % 2**32 if math.isfinite(number) else 0).to_bytes(4, "big")
    return red, green, blue, alpha or 255
