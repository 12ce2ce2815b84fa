"""Pass: finds what each variable, list and parameter may ever hold, so that most casts and checks can go."""

from collections import defaultdict
from collections.abc import Mapping

from scratch_judge_gui.engine.blocks.sensing import ANSWER
from scratch_judge_gui.engine.compiler import ir, places
from scratch_judge_gui.engine.compiler.kinds import ANY, BLANK, WHOLE, Kinds
from scratch_judge_gui.engine.compiler.operation import Takes
from scratch_judge_gui.engine.compiler.places import Place

# Values that pass through more variables than this before settling are rare, and each sweep reads every block.
_MOST_SWEEPS = 20


def infer_kinds(unit: ir.Unit, at_start: Mapping[Place, Kinds], leading_whole: Mapping[Place, int]) -> None:
    """`leading_whole` tells of lists whose first items are whole numbers, for as long as nothing edits them."""
    statements = list(unit.statements())
    edited = {
        places.items_of(statement.inputs)
        for statement in statements
        if isinstance(statement, ir.Perform) and Takes.LIST in statement.operation.takes
    }
    inference = _Inference(at_start, {place: count for place, count in leading_whole.items() if place not in edited})
    for _ in range(_MOST_SWEEPS):
        if not inference.sweep(statements):
            return
    inference.held = defaultdict(lambda: ANY)
    inference.sweep(statements)


class _Inference:
    def __init__(self, at_start: Mapping[Place, Kinds], leading_whole: Mapping[Place, int]) -> None:
        self.held: dict[Place, Kinds] = defaultdict(int, at_start)
        self._leading_whole = leading_whole

    def sweep(self, statements: list[ir.Statement]) -> bool:
        """Returns whether anything was learnt."""
        before = dict(self.held)
        for statement in statements:
            kinds = [self._visit(expression) for expression in statement.inputs]
            if isinstance(statement, ir.Assign):
                self.held[places.variable(statement.slot)] |= kinds[0]
            elif isinstance(statement, ir.ForEach):
                self.held[places.variable(statement.slot)] |= WHOLE
            elif isinstance(statement, ir.Perform) and statement.operation.stores:
                self.held[places.items_of(statement.inputs)] |= kinds[-1]
            elif isinstance(statement, ir.Call):
                for position, passed in enumerate(kinds):
                    self.held[places.parameter(statement.procedure, position)] |= passed
        return self.held != before

    def _visit(self, expression: ir.Expression) -> Kinds:
        match expression:
            case ir.ReadVariable():
                expression.kinds = self.held[places.variable(expression.slot)]
            case ir.NameList():
                expression.kinds = self.held[places.items(expression.slot)]
            case ir.ReadArgument():
                expression.kinds = self.held[places.parameter(expression.procedure, expression.position)]
            case ir.Apply():
                for argument in expression.arguments:
                    self._visit(argument)
                expression.kinds = self._result(expression)
        return expression.kinds

    def _result(self, node: ir.Apply) -> Kinds:
        if node.operation is ANSWER:
            return self.held[places.ANSWER]
        if node.operation.fetches:
            position = node.arguments[1]
            known = self._leading_whole.get(places.items_of(node.arguments), 0)
            if isinstance(position, ir.Constant) and isinstance(position.value, float) and 1 <= position.value <= known:
                return WHOLE
            return node.arguments[0].kinds | BLANK
        gives = node.operation.gives
        return gives if isinstance(gives, int) else gives(*node.arguments)
