"""What a value may turn out to be, as a set of bits."""

import math
from typing import TypeAlias

from scratch_judge_gui.project import Value

Kinds: TypeAlias = int

WHOLE = 1
FRACTION = 2
INFINITE = 4
NAN = 8
BLANK = 16  # the empty text, which is what a list gives past its end
LETTER = 32  # a text of length 1
LONG_TEXT = 64
BOOLEAN = 128
# A number is below 1e20 in size unless it has the first of these bits. Each bit squares that bound.
_SIZES = (256, 512, 1024, 2048)
LARGE = sum(_SIZES)

FINITE = WHOLE | FRACTION | LARGE
NUMBER = FINITE | INFINITE
FLOAT = NUMBER | NAN
FILLED_TEXT = LETTER | LONG_TEXT
TEXT = BLANK | FILLED_TEXT
ANY = FLOAT | TEXT | BOOLEAN


def kinds_of(value: Value) -> Kinds:
    if isinstance(value, float):
        if not math.isfinite(value):
            return NAN if value != value else INFINITE
        return (WHOLE if value.is_integer() else FRACTION) | (LARGE if abs(value) > 1e16 else 0)
    if isinstance(value, bool):
        return BOOLEAN
    return LONG_TEXT if len(value) > 1 else LETTER if value else BLANK


def grown(kinds: Kinds) -> Kinds:
    """The sizes that a sum or a product of such numbers may have."""
    sizes = kinds & LARGE
    return LARGE | INFINITE if sizes >= sum(_SIZES[:-1]) else sizes << 1 | _SIZES[0]


def only(kinds: Kinds, allowed: Kinds) -> bool:
    return not kinds & ~allowed
