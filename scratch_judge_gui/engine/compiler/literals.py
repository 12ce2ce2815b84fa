"""Pass: turns typed whole numbers, which Scratch saves as text, into numbers wherever no block could tell.

`set i to 1` stores the text "1". Only a few blocks treat that unlike the number (a costume named "1", a list of
single letters), so this follows values backwards from those, and leaves alone whatever can reach them.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from ...project import Project
from ..blocks.data import LIST_TEXT
from ..blocks.sensing import ATTRIBUTE
from ..slots import Slot
from ..text import to_units
from ..values import spelled_number, to_text
from . import ir
from .operation import Operation, Takes

# A place is a variable, a list or a parameter, or one of these two.
_CAN_TELL = "a block that can tell"
_CANNOT_TELL = "a block that cannot"


def convert_literals(unit: ir.Unit, project: Project) -> None:
    uses = list(_uses(unit))
    sources: dict[Hashable, list[Hashable]] = defaultdict(list)
    for place, expression in uses:
        sources[place] += _places_read(expression, project)
        if isinstance(expression, ir.Apply) and expression.operation is LIST_TEXT:
            sources[_CAN_TELL].append(_list_of(expression.arguments))

    telling: set[Hashable] = set()
    pending: list[Hashable] = [_CAN_TELL]
    for place in pending:
        if place not in telling:
            telling.add(place)
            pending += sources[place]

    for place, expression in uses:
        if place not in telling and isinstance(expression, ir.Constant) and isinstance(expression.value, str):
            number = spelled_number(expression.value)
            if abs(number) < 2**53 and number.is_integer() and to_text(number) == expression.value:
                expression.value = number


def _uses(unit: ir.Unit) -> Iterator[tuple[Hashable, ir.Expression]]:
    """Every expression that is not cast, and every one inside another, with the place that its value goes to."""
    for statement in unit.statements():
        pending: list[tuple[Hashable, ir.Expression]]
        if isinstance(statement, ir.Assign):
            pending = [(("variable", statement.slot), statement.inputs[0])]
        elif isinstance(statement, ir.Call):
            pending = [((statement.procedure, index), value) for index, value in enumerate(statement.inputs)]
        elif isinstance(statement, ir.Perform):
            pending = _operation_uses(statement.operation, statement.inputs)
        else:
            pending = [(_CANNOT_TELL, value) for value in statement.inputs]
        for place, expression in pending:
            yield place, expression
            if isinstance(expression, ir.Apply):
                pending += _operation_uses(expression.operation, expression.arguments)


def _operation_uses(operation: Operation, arguments: list[ir.Expression]) -> list[tuple[Hashable, ir.Expression]]:
    uses: list[tuple[Hashable, ir.Expression]] = [
        (_CAN_TELL if takes in (Takes.EXACT_VALUE, Takes.TEXT) else _CANNOT_TELL, argument)
        for takes, argument in zip(operation.takes, arguments, strict=True)
    ]
    if operation.stores:
        uses[-1] = _list_of(arguments), arguments[-1]
    return uses


def _places_read(expression: ir.Expression, project: Project) -> list[Hashable]:
    """The places whose value the expression may hand on unchanged."""
    match expression:
        case ir.ReadVariable(slot):
            return [("variable", slot)]
        case ir.ReadArgument(procedure, position):
            return [(procedure, position)]
        case ir.Apply(operation, arguments) if operation.fetches:
            return [_list_of(arguments)]
        case ir.Apply(operation, [name, _]) if operation is ATTRIBUTE:
            return [
                ("variable", Slot(owner, index))
                for owner, sprite in enumerate(project.sprites)
                for index, variable in enumerate(sprite.variables)
                if not isinstance(name, ir.Constant) or name.value == to_units(variable.name)
            ]
    return []


def _list_of(arguments: list[ir.Expression]) -> Hashable:
    assert isinstance(arguments[0], ir.NameList)
    return "list", arguments[0].slot
