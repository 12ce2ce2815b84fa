"""Pass: finds the loops and custom blocks that only compute. Nothing in them can see the clock or start a script,
so they may count their steps in a local, and such a custom block also gets a variant that is no generator."""

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.operation import Takes

# What is deeper may have to be split into several functions, which could not share the local.
MOST_LEVELS = 6


def find_contained(unit: ir.Unit) -> None:
    for statement in reversed(list(unit.statements())):
        inner = [child.levels for body in statement.bodies for child in body]
        if _only_computes(statement) and None not in inner:
            statement.levels = 1 + max(filter(None, inner), default=0)

    candidates = {procedure for procedure in unit.procedures if _computes_and_calls(procedure.body, MOST_LEVELS + 2)}
    called = {p: {s.procedure for s in ir.walk(p.body) if isinstance(s, ir.Call)} for p in candidates}
    while spoilt := {procedure for procedure in candidates if not called[procedure] <= candidates}:
        candidates -= spoilt
    for procedure in candidates:
        procedure.contained = True


def _only_computes(statement: ir.Statement) -> bool:
    if any(map(ir.is_timed, statement.inputs)) or isinstance(statement, ir.Call | ir.WaitUntil):
        return False
    return not isinstance(statement, ir.Perform) or Takes.LIST in statement.operation.takes


def _computes_and_calls(body: list[ir.Statement], levels: int) -> bool:
    for statement in body:
        calls = isinstance(statement, ir.Call) and not any(map(ir.is_timed, statement.inputs))
        if not (levels and (calls or _only_computes(statement))):
            return False
        if not all(_computes_and_calls(inner, levels - 1) for inner in statement.bodies):
            return False
    return True
