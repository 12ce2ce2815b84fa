"""Pass: makes scripts tell the scheduler when they change something, so that it can skip idle rounds.

A mark too many only costs time. A missing one would skip a round that mattered.
"""

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.calls import may_yield
from scratch_judge_gui.engine.compiler.operation import Acts


def mark_changes(unit: ir.Unit) -> None:
    for script in unit.scripts:
        _mark(script.body, marked=False, counted=False)
    for procedure in unit.procedures:
        _mark(procedure.body, marked=False, counted=False)


def _mark(body: list[ir.Statement], marked: bool, counted: bool) -> None:
    """One mark serves a whole run of statements between two places where the script may yield.

    `counted` marks the first run regardless, as for a loop whose counter is a change in itself.
    """
    result: list[ir.Statement] = []
    for run in _runs(body):
        if not marked and (counted or any(map(_surely_changes, run))):
            result.append(ir.MarkChanged())
            marked = True
        for statement in run:
            if isinstance(statement, ir.Assign):
                statement.compares = not marked
            for inner in statement.bodies:
                is_if = isinstance(statement, ir.If)
                _mark(inner, marked=marked and is_if, counted=isinstance(statement, ir.Repeat | ir.ForEach))
        result += run
        marked = counted = False
    body[:] = result


def _runs(body: list[ir.Statement]) -> list[list[ir.Statement]]:
    runs: list[list[ir.Statement]] = [[]]
    for statement in body:
        runs[-1].append(statement)
        if any(map(may_yield, ir.walk([statement]))):
            runs.append([])
    return runs


def _surely_changes(statement: ir.Statement) -> bool:
    if isinstance(statement, ir.Perform):
        return statement.operation.acts is not Acts.QUIETLY
    return isinstance(statement, ir.Assign) and statement.always_changes
