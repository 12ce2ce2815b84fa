"""Pass: finds the loops in which a script only looks for something, as in `wait until` or `forever if`.

While such a poll finds nothing, each of its turns takes the same steps and does nothing else. A script beside it may
pay those steps and run on, until it sets a variable that the poll watches.
"""

from collections import defaultdict

from scratch_judge_gui.engine.blocks.operators import NOT
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.slots import Slot


def find_polls(unit: ir.Unit) -> None:
    if len(unit.scripts) < 2:
        return
    watchers: dict[Slot, set[ir.HatScript]] = defaultdict(set)
    for script in unit.scripts:
        for statement in ir.walk(script.body):
            if poll := _as_poll(statement):
                unit.polls.append(poll)
                for slot in poll.watched:
                    watchers[slot].add(script)
    owners: list[ir.HatScript | ir.Procedure] = [*unit.scripts, *unit.procedures]
    for owner in owners:
        for statement in ir.walk(owner.body):
            if isinstance(statement, ir.Assign | ir.ForEach) and (scripts := watchers.get(statement.slot)):
                statement.is_watched = scripts != {owner} or owner.sprite in unit.cloned


def _as_poll(loop: ir.Statement) -> ir.Poll | None:
    if isinstance(loop, ir.WaitUntil):
        tests, cost = loop.inputs, loop.cost
    elif isinstance(loop, ir.While) and all(isinstance(each, ir.If) and not each.bodies[1] for each in loop.bodies[0]):
        tests = [ir.Apply(NOT, loop.inputs), *(each.inputs[0] for each in loop.bodies[0])]
        cost = loop.cost + sum(each.cost for each in loop.bodies[0])
    else:
        return None
    nodes = [*tests, *(node for each in ir.applications(tests) for node in each.arguments)]
    if not all(map(_is_steady, nodes)):
        return None
    return ir.Poll(loop, tests, cost, {node.slot for node in nodes if isinstance(node, ir.ReadVariable)})


def _is_steady(node: ir.Expression) -> bool:
    """Whether it stays the same for a frame, if its arguments and the variables do."""
    if isinstance(node, ir.Apply):
        return node.operation.steady or (bool(node.operation.native) and not node.operation.wants_target)
    return isinstance(node, ir.Constant | ir.ReadVariable)
