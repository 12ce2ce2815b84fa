"""Pass: guesses that every position in a statement is inside its list or text, as nearly all are.

The guess needs no test of the length, and what it reads cannot be the empty text from past the end, so casts and
comparisons get simpler too. A wrong guess raises before the statement has done anything, and the statement then runs
as it is written. In CPython a `try` costs nothing until that happens.
"""

from collections.abc import Iterator
from dataclasses import replace

from scratch_judge_gui.engine.blocks.comparisons import EQUALS
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.kinds import LETTER
from scratch_judge_gui.engine.compiler.operation import Operation, Takes

# From a position that is outside, one that is blank, and one that is infinite.
WRONG_GUESS = (IndexError, TypeError, OverflowError)
# Raising is slow, so after it the statement runs this many times without guessing.
REST_AFTER_WRONG_GUESS = 30


def make_guesses(unit: ir.Unit) -> None:
    for statement in _repeated(unit):
        if _is_worth_a_guess(statement):
            statement.guess = _guessed_statement(statement)


def _repeated(unit: ir.Unit) -> Iterator[ir.Statement]:
    """A guess doubles a statement's code, which does not pay where it runs once."""
    for procedure in unit.procedures:
        yield from ir.walk(procedure.body)
    pending = [statement for script in unit.scripts for statement in script.body]
    for statement in pending:
        if isinstance(statement, ir.LOOPS):
            yield from ir.walk([statement])
        else:
            pending += (inner for body in statement.bodies for inner in body)


def _is_worth_a_guess(statement: ir.Statement) -> bool:
    uses = [(node.operation, node.arguments) for node in ir.applications(statement.inputs)]
    if isinstance(statement, ir.Perform) and Takes.LIST in statement.operation.takes:
        uses.append((statement.operation, statement.inputs))
    elif not isinstance(statement, ir.Assign | ir.If | ir.While | ir.Call):
        return False
    return any(operation.guess for operation, _ in uses) and not any(_rules_out_a_guess(*use) for use in uses)


def _rules_out_a_guess(operation: Operation, arguments: list[ir.Expression]) -> bool:
    texts = [node.value for node in arguments if isinstance(node, ir.Constant) and isinstance(node.value, str)]
    if operation is EQUALS:  # this is how a script looks for the end
        return "" in texts and any(isinstance(node, ir.Apply) and node.operation.guess for node in arguments)
    if operation.guess and Takes.LIST in operation.takes:  # such as "random" and "all"
        position = arguments[1]
        return isinstance(position, ir.Constant) and position.value in texts and position.value != "last"
    return operation.rolls


def _guessed_statement(statement: ir.Statement) -> ir.Statement:
    guess = replace(statement, inputs=list(map(_guessed, statement.inputs)))
    if isinstance(guess, ir.Perform):
        guess.operation = _guessing(guess.operation)
    elif isinstance(guess, ir.Assign) and guess.appends:
        guess.appends = list(map(_guessed, guess.appends))
    return guess


def _guessed(node: ir.Expression) -> ir.Expression:
    if not isinstance(node, ir.Apply):
        return node
    kinds = node.kinds
    if node.operation.guess:
        kinds &= node.arguments[0].kinds if node.operation.fetches else LETTER
    return ir.Apply(_guessing(node.operation), [_guessed(argument) for argument in node.arguments], kinds)


def _guessing(operation: Operation) -> Operation:
    return replace(operation, inline=operation.guess) if operation.guess else operation
