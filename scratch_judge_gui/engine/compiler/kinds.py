"""What a value may turn out to be, as a set of bits."""

import math
from typing import TypeAlias

from ...project import Value

Kinds: TypeAlias = int

FINITE = 1
INFINITE = 2
NAN = 4
TEXT = 8
BOOLEAN = 16

NUMBER = FINITE | INFINITE
FLOAT = NUMBER | NAN
ANY = FLOAT | TEXT | BOOLEAN


def kinds_of(value: Value) -> Kinds:
    if isinstance(value, float):
        return FINITE if math.isfinite(value) else NAN if value != value else INFINITE
    return TEXT if isinstance(value, str) else BOOLEAN


def only(kinds: Kinds, allowed: Kinds) -> bool:
    return not kinds & ~allowed
