"""Pass: finds `set text to (join text more)`. Written as `+=` on a lone reference, CPython grows the text in place,
so building a long one takes linear time."""

from ..blocks.operators import JOIN
from . import ir
from .casts import uncast


def find_appends(unit: ir.Unit) -> None:
    for statement in unit.statements():
        if isinstance(statement, ir.Assign):
            joins, start = [], statement.inputs[0]
            while isinstance(start, ir.Apply) and start.operation is JOIN:
                joins.append(start)
                start = uncast(start.arguments[0])
            if 0 < len(joins) < 8 and isinstance(start, ir.ReadVariable) and start.slot == statement.slot:
                statement.appends = [joins[-1].arguments[0], *(join.arguments[1] for join in reversed(joins))]
