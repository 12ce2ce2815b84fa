"""The inline forms of a position and a length in a list or a text."""

import math

from scratch_judge_gui.engine.compiler.casts import inline_number
from scratch_judge_gui.engine.compiler.code import Code, Writer
from scratch_judge_gui.engine.compiler.kinds import BLANK, FLOAT, INFINITE, NUMBER, WHOLE

_PAST_ANY_END = str(2**59)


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


def guessed_item(w: Writer, sequence: Code, position: Code) -> str:
    """The item, to read, set or delete. It raises unless the position is inside the sequence."""
    if position.constant == "last":
        return f"{sequence}[-1]"
    if isinstance(position.constant, float) and 1 <= position.constant < 1e15:
        return f"{sequence}[{int(position.constant) - 1}]"
    position, offset = position.offset_from or (position, 0)
    if position.length_of == sequence.text and offset <= 0:
        return f"{sequence}[{offset - 1}]"
    if not position.only(FLOAT | BLANK):
        position = Code(str(inline_number(w, position)), NUMBER)
    shift = f" {offset - 1.0:+}" * (offset != 1)
    index = w.choose(f"{{0}} >= {1.0 - offset}", f"{w.name(math.floor)}({{0}}{shift})", _PAST_ANY_END, position)
    return f"{sequence}[{index}]"


def inline_length(w: Writer, sequence: Code) -> Code:
    return Code(f"(len({sequence}) + 0.0)", WHOLE, length_of=sequence.text)
