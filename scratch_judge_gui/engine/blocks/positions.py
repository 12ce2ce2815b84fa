"""The inline form of a position in a list or a text."""

import math

from ..compiler.code import Code, Writer
from ..compiler.kinds import INFINITE


def position_in(w: Writer, sequence: str, position: Code) -> tuple[str, str, Code]:
    """Templates of the test that the position is inside the sequence and of its index, and what their {0} stands for.

    Where the position is no float, {0} is the position itself, and the test fails.
    """
    if isinstance(position.constant, float) and 1 <= position.constant < 1e15:
        return f"len({sequence}) >= {int(position.constant)}", str(int(position.constant) - 1), position
    position, offset = position.offset_from or (position, 0)
    index, shift = w.temporary(), f" {offset - 1:+}" * (offset != 1)
    tests = [
        w.is_float(position, "{0}"),
        f"{{0}} >= {1.0 - offset}",
        "{0} < 1e15" if position.kinds & INFINITE else None,
        f"({index} := {w.name(math.floor)}({{0}}){shift}) < len({sequence})",
    ]
    return " and ".join(filter(None, tests)), index, position
