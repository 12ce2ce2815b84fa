"""The places at which a running script can be taken up by other code, in Python or in the native tier."""

from enum import Enum, auto
from typing import NamedTuple

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.procedures import Mode, Variant, is_direct
from scratch_judge_gui.project import Value

# Of C-blocks around a bookmark. Deeper bodies may be in a Python function of their own.
MOST_NESTING = 11


class Phase(Enum):
    START = auto()  # of the script or custom block
    BEGUN = auto()  # it has had its chance to yield at the start
    BEFORE = auto()  # the statement
    AFTER = auto()  # the statement; for a call, this is where the caller waits
    NEXT_PASS = auto()  # of the loop, which has had its chance to yield


class Bookmark(NamedTuple):
    variant: Variant
    phase: Phase
    statement: ir.Statement | None = None

    @property
    def waits_on_callers(self) -> bool:
        """Whether a generator that stands here is on its thread's list of callers."""
        if self.phase is not Phase.AFTER:
            return False
        if isinstance(self.statement, ir.Call):
            return not is_direct(self.statement.procedure)
        return isinstance(self.statement, ir.MayLoseWarp)

    @property
    def in_warp(self) -> bool:
        return self.variant.mode in (Mode.WARP, Mode.ENTERING_WARP)


class Activation(NamedTuple):
    """A script or a custom block in mid-run.

    `counters` are those of the loops around the bookmark, outermost first: the passes that a `repeat` has left, the
    number that a `for each` has reached, and 0 for the others. `trail` is as `parameters_of` describes.
    """

    bookmark: Bookmark
    arguments: tuple[Value, ...] = ()
    trail: tuple[int, ...] = ()
    counters: tuple[float, ...] = ()
