"""A custom block is compiled once for each way in which it is called."""

from enum import StrEnum, auto
from typing import NamedTuple

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.calls import ends_parked
from scratch_judge_gui.engine.threads import FIRST_LOOP

_TALLEST_DIRECT_CALL = 8


class Mode(StrEnum):
    NORMAL = auto()
    WARP = auto()
    ENTERING_WARP = auto()  # a warp block, called from outside warp, that asks or the like
    WARP_LOST = auto()  # the rest of such a block
    PLAIN = auto()  # in warp while its script is the only one: no generator; takes and returns the step count


class Variant(NamedTuple):
    """A script, whose mode is NORMAL, or a custom block as it is called in one way."""

    owner: ir.HatScript | ir.Procedure
    mode: Mode

    @property
    def argument_count(self) -> int:
        return len(self.owner.parameters) if isinstance(self.owner, ir.Procedure) else 0

    @property
    def has_trail(self) -> bool:
        return isinstance(self.owner, ir.Procedure) and "trail" in parameters_of(self.owner, self.mode)

    @property
    def is_contained(self) -> bool:
        return isinstance(self.owner, ir.Procedure) and self.mode is Mode.WARP and self.owner.contained


class Variants:
    """What the code of one project must agree on, whenever and for whichever tier it is written."""

    def __init__(self) -> None:
        self._known: set[tuple[ir.Procedure, Mode]] = set()
        self.unwritten: list[tuple[ir.Procedure, Mode]] = []
        self._entering_bodies: dict[ir.Procedure, list[ir.Statement]] = {}
        self._signals: dict[ir.Statement, int] = {}

    def signal(self, loop: ir.Statement) -> int:
        """What the loop yields."""
        return self._signals.setdefault(loop, FIRST_LOOP + len(self._signals))

    def body(self, variant: Variant) -> list[ir.Statement]:
        """In Scratch, waking from `ask` or the like outside any loop ends the warp of that call."""
        owner = variant.owner
        if variant.mode is not Mode.ENTERING_WARP or not isinstance(owner, ir.Procedure):
            return owner.body
        if owner not in self._entering_bodies:
            body, *others = sections(owner.body)
            for number, section in enumerate(others, 1):
                body += [ir.MayLoseWarp(procedure=owner, section=number), *section]
            self._entering_bodies[owner] = body
        return self._entering_bodies[owner]

    def name(self, procedure: ir.Procedure, mode: Mode) -> str:
        if (procedure, mode) not in self._known:
            self._known.add((procedure, mode))
            self.unwritten.append((procedure, mode))
        return f"block{procedure.number}_{mode}"


def sections(body: list[ir.Statement]) -> list[list[ir.Statement]]:
    """Each but the last may end by waking."""
    found: list[list[ir.Statement]] = [[]]
    for statement in body:
        found[-1].append(statement)
        if ends_parked([statement]):
            found.append([])
    return found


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
