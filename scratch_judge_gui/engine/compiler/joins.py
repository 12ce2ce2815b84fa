"""Passes that find texts which grow by `join`, at their end or their front, so that little is copied each time."""

from collections import Counter

from scratch_judge_gui.engine.blocks.operators import JOIN
from scratch_judge_gui.engine.blocks.sensing import ATTRIBUTE
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.casts import uncast
from scratch_judge_gui.engine.compiler.containment import MOST_LEVELS
from scratch_judge_gui.engine.slots import Slot

LONGEST_FRONT = 2000


def find_appends(unit: ir.Unit) -> None:
    """Finds `set text to (join text more)`. Written as `+=` on a lone reference, CPython grows the text in place."""
    for statement in unit.statements():
        if isinstance(statement, ir.Assign):
            joins, start = [], statement.inputs[0]
            while isinstance(start, ir.Apply) and start.operation is JOIN:
                joins.append(start)
                start = uncast(start.arguments[0])
            if 0 < len(joins) < 8 and isinstance(start, ir.ReadVariable) and start.slot == statement.slot:
                statement.appends = [joins[-1].arguments[0], *(join.arguments[1] for join in reversed(joins))]


def find_prepends(unit: ir.Unit) -> None:
    """Finds loops that use a variable only as `set text to (join more text)`, which copies the whole text each time.

    Nothing in such a loop can tell if the variable holds just the front of its text. So whenever that gets long, it is
    moved to a tail, and the two are joined again where the loop ends or yields.
    """
    for loop in unit.statements():
        if isinstance(loop, ir.LOOPS) and loop.levels is not None and loop.levels <= MOST_LEVELS:
            loop.prepended = _only_prepended(list(ir.walk([loop])))


def _only_prepended(statements: list[ir.Statement]) -> list[Slot]:
    prepends = Counter(each.slot for each in statements if isinstance(each, ir.Assign) and _prepends(each))
    if not prepends:
        return []
    expressions = [expression for statement in statements for expression in statement.inputs]
    applications = list(ir.applications(expressions))
    if any(node.operation is ATTRIBUTE for node in applications):
        return []
    expressions += (argument for node in applications for argument in node.arguments)
    reads = Counter(node.slot for node in expressions if isinstance(node, ir.ReadVariable))
    writes = Counter(each.slot for each in statements if isinstance(each, ir.Assign | ir.ForEach))
    return [slot for slot, count in prepends.items() if reads[slot] == writes[slot] == count]


def _prepends(statement: ir.Assign) -> bool:
    end = statement.inputs[0]
    while isinstance(end, ir.Apply) and end.operation is JOIN:
        end = uncast(end.arguments[1])
    return end is not statement.inputs[0] and isinstance(end, ir.ReadVariable) and end.slot == statement.slot
