"""A custom block is compiled once for each way in which it is called."""

from enum import StrEnum, auto

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.calls import ends_parked

_TALLEST_DIRECT_CALL = 8


class Mode(StrEnum):
    NORMAL = auto()
    WARP = auto()
    ENTERING_WARP = auto()  # a warp block, called from outside warp, that asks or the like
    WARP_LOST = auto()  # the rest of such a block
    PLAIN = auto()  # in warp while its script is the only one: no generator; takes and returns the step count


class Variants:
    def __init__(self) -> None:
        self._known: set[tuple[ir.Procedure, Mode]] = set()
        self.unwritten: list[tuple[ir.Procedure, Mode]] = []

    def name(self, procedure: ir.Procedure, mode: Mode) -> str:
        if (procedure, mode) not in self._known:
            self._known.add((procedure, mode))
            self.unwritten.append((procedure, mode))
        return f"block{procedure.number}_{mode}"


def mode_of(procedure: ir.Procedure, called_in_warp: bool) -> Mode:
    if called_in_warp:
        return Mode.WARP
    if not procedure.warp:
        return Mode.NORMAL
    return Mode.ENTERING_WARP if any(ends_parked([statement]) for statement in procedure.body) else Mode.WARP


def parameters_of(procedure: ir.Procedure, mode: Mode) -> list[str]:
    """`trail` names the blocks around a call, innermost last: a custom block by its number, any other by 0."""
    names = [f"a{position}" for position in range(len(procedure.parameters))]
    if mode is Mode.PLAIN:
        return ["s", "depth", *names]
    if mode is Mode.WARP_LOST:
        return [*names, "section"]
    return [*names, "trail"] if mode is Mode.NORMAL and procedure.height is None else names


def is_direct(procedure: ir.Procedure) -> bool:
    """Resuming goes through each `yield from` in turn, on the C stack. Taller chains go through the scheduler."""
    return procedure.height is not None and procedure.height <= _TALLEST_DIRECT_CALL
