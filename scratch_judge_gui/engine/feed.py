"""What a run will be given from outside. Knowing that its input is all numbers lets the compiler drop the casts."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, Self

from scratch_judge_gui.engine.slots import Slot
from scratch_judge_gui.engine.values import is_plain_whole

# Problems tend to begin with a few sizes. Each further count would be one more program to compile.
_MOST_LEADING = 4


class Feed(NamedTuple):
    """Only `list` and `variables` may be written from outside. Their lines, and the answers to questions, begin
    with `leading_whole` plain whole numbers, and may be `all_whole`."""

    list: Slot | None = None
    variables: tuple[Slot, ...] = ()
    all_whole: bool = False
    leading_whole: int = 0

    def knowing(self, lines: Sequence[str]) -> Self:
        leading = sum(1 for _ in takewhile(is_plain_whole, lines))
        return self._replace(all_whole=leading == len(lines), leading_whole=min(leading, _MOST_LEADING))
