"""Pass: works out how custom blocks call one another."""

from collections import defaultdict

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.operation import Acts


def analyse_calls(unit: ir.Unit) -> None:
    callers: dict[ir.Procedure, set[ir.Procedure]] = defaultdict(set)
    callees: dict[ir.Procedure, set[ir.Procedure]] = {}
    for procedure in unit.procedures:
        callees[procedure] = {call.procedure for call in ir.walk(procedure.body) if isinstance(call, ir.Call)}
        procedure.may_yield = any(map(may_yield, ir.walk(procedure.body)))
        for callee in callees[procedure]:
            callers[callee].add(procedure)

    unmeasured = {procedure: len(called) for procedure, called in callees.items()}
    ready = [procedure for procedure, count in unmeasured.items() if not count]
    for procedure in ready:
        procedure.height = max(((callee.height or 0) + 1 for callee in callees[procedure]), default=0)
        for caller in callers[procedure]:
            unmeasured[caller] -= 1
            if not unmeasured[caller]:
                ready.append(caller)

    unchecked = list(unit.procedures)
    for procedure in unchecked:
        if not procedure.ends_parked and ends_parked(procedure.body):
            procedure.ends_parked = True
            unchecked.extend(callers[procedure])

    _note_second_rolls(unit)


def _note_second_rolls(unit: ir.Unit) -> None:
    """After "stop this script", Scratch works out the call's inputs again, which uses up random numbers."""
    rolling = (call for call in unit.statements() if isinstance(call, ir.Call) and any(map(ir.rolls, call.inputs)))
    for procedure in {call.procedure for call in rolling}:
        for stop in ir.walk(procedure.body):
            if isinstance(stop, ir.Return):
                procedure.tells = stop.tells = True


def second_draws(wait: ir.Perform) -> tuple[list[ir.Expression], list[ir.Expression]]:
    """Scratch works out a waiting block's inputs each time that it looks again, which uses up random numbers.

    Gives the counts of those that need only be counted, and the inputs that must really be worked out, because how
    many they draw depends on what they draw.
    """
    counts: list[ir.Expression] = []
    rolled: list[ir.Expression] = []
    if wait.operation.draws and not ir.rolls(count := wait.operation.draws(*wait.inputs)):
        counts.append(count)
    pending = wait.inputs[::-1]
    while pending:
        if isinstance(node := pending.pop(), ir.Apply):
            if not node.operation.draws:
                pending += reversed(node.arguments)
            elif any(map(ir.rolls, node.arguments)):
                rolled.append(node)
            else:
                counts.append(node.operation.draws(*node.arguments))
    return counts, rolled


def ends_parked(body: list[ir.Statement]) -> bool:
    """Whether the last thing that the body does may be to wake from a block that sleeps."""
    pending = body[-1:]
    for last in pending:
        if isinstance(last, ir.If):
            pending += last.bodies[0][-1:] + last.bodies[1][-1:]
        elif (isinstance(last, ir.Perform) and last.operation.acts is Acts.PARKS) or (
            isinstance(last, ir.Call) and last.procedure.ends_parked
        ):
            return True
    return False


def may_yield(statement: ir.Statement) -> bool:
    """For the statement itself, not those inside it."""
    if isinstance(statement, ir.Perform):
        return statement.operation.acts in (Acts.WAITS, Acts.PARKS, Acts.STOPS)
    return isinstance(statement, (*ir.LOOPS, ir.WaitUntil, ir.Call))
