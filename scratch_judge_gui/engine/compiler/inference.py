"""Pass: finds what each variable and parameter may ever hold, so that most casts and checks can go."""

from collections import defaultdict
from collections.abc import Collection, Hashable

from ...project import Value
from ..slots import Slot
from . import ir
from .kinds import ANY, FINITE, Kinds, kinds_of

# Values that pass through more variables than this before settling are rare, and each sweep reads every block.
_MOST_SWEEPS = 20


def infer_kinds(unit: ir.Unit, saved: list[list[Value]], fed_variables: Collection[Slot]) -> None:
    inference = _Inference()
    for sprite, values in enumerate(saved):
        for index, value in enumerate(values):
            inference.places[Slot(sprite, index)] = ANY if Slot(sprite, index) in fed_variables else kinds_of(value)
    statements = list(unit.statements())
    for _ in range(_MOST_SWEEPS):
        if not inference.sweep(statements):
            return
    inference.places = defaultdict(lambda: ANY)
    inference.sweep(statements)


class _Inference:
    def __init__(self) -> None:
        self.places: dict[Hashable, Kinds] = defaultdict(int)

    def sweep(self, statements: list[ir.Statement]) -> bool:
        """Returns whether anything was learnt."""
        before = dict(self.places)
        for statement in statements:
            kinds = [self._visit(expression) for expression in statement.inputs]
            if isinstance(statement, ir.Assign):
                self.places[statement.slot] |= kinds[0]
            elif isinstance(statement, ir.ForEach):
                self.places[statement.slot] |= FINITE
            elif isinstance(statement, ir.Call):
                for position, passed in enumerate(kinds):
                    self.places[statement.procedure, position] |= passed
        return self.places != before

    def _visit(self, expression: ir.Expression) -> Kinds:
        match expression:
            case ir.ReadVariable():
                expression.kinds = self.places[expression.slot]
            case ir.ReadArgument():
                expression.kinds = self.places[expression.procedure, expression.position]
            case ir.Apply():
                for argument in expression.arguments:
                    self._visit(argument)
                gives = expression.operation.gives
                expression.kinds = gives if isinstance(gives, int) else gives(*expression.arguments)
        return expression.kinds
