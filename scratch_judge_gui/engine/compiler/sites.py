"""Pass, for debug builds only: numbers the blocks that get probes."""

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.probes import Site


def number_sites(unit: ir.Unit) -> list[Site]:
    sites: list[Site] = []
    for stack in (*unit.scripts, *unit.procedures):
        assert isinstance(stack, ir.HatScript | ir.Procedure)
        stack.site = len(sites)
        sites.append(Site(stack.sprite, stack.block_id, 1, (), isinstance(stack, ir.Procedure) and bool(stack.body)))
        _number(stack.body, stack.sprite, (), sites)
    return sites


def _number(body: list[ir.Statement], sprite: int, loops: tuple[int, ...], sites: list[Site]) -> None:
    for statement in body:
        if not isinstance(statement, ir.MarkChanged):
            statement.site = len(sites)
            inside = (*loops, statement.site) if isinstance(statement, (*ir.LOOPS, ir.WaitUntil)) else loops
            sites.append(Site(sprite, statement.block_id, statement.cost, inside))
            for inner in statement.bodies:
                _number(inner, sprite, inside, sites)
