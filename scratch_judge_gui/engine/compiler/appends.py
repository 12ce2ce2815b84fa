"""Pass: finds `set text to (join text more)`. Written as `+=` on a lone reference, CPython grows the text in place,
so building a long one takes linear time."""

from scratch_judge_gui.engine.blocks.operators import JOIN
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.casts import uncast


def find_appends(unit: ir.Unit) -> None:
    for statement in unit.statements():
        if isinstance(statement, ir.Assign):
            joins, start = [], statement.inputs[0]
            while isinstance(start, ir.Apply) and start.operation is JOIN:
                joins.append(start)
                start = uncast(start.arguments[0])
            if 0 < len(joins) < 8 and isinstance(start, ir.ReadVariable) and start.slot == statement.slot:
                statement.appends = [joins[-1].arguments[0], *(join.arguments[1] for join in reversed(joins))]
