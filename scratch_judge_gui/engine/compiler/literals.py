"""Pass: turns typed whole numbers, which Scratch saves as text, into numbers wherever no block could tell.

`set i to 1` stores the text "1". Only a few blocks treat that unlike the number (a costume named "1", a list of
single letters), so this follows values backwards from those, and leaves alone whatever can reach them.
"""

from collections import defaultdict
from collections.abc import Iterator

from scratch_judge_gui.engine.blocks.data import LIST_TEXT
from scratch_judge_gui.engine.blocks.sensing import ANSWER, ATTRIBUTE
from scratch_judge_gui.engine.compiler import ir, places
from scratch_judge_gui.engine.compiler.operation import Operation, Takes
from scratch_judge_gui.engine.compiler.places import Place
from scratch_judge_gui.engine.slots import Slot
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.engine.values import as_number_if_plain
from scratch_judge_gui.project import Project

_CAN_TELL: Place = "a block that can tell"
_CANNOT_TELL: Place = "a block that cannot"
_WANTS_TEXT: Place = "a block that takes text"
_SPECIAL_USES = {Takes.EXACT_VALUE: _CAN_TELL, Takes.TEXT: _WANTS_TEXT}


def convert_literals(unit: ir.Unit, project: Project) -> set[Place]:
    """Returns the places whose texts must stay texts. Saved values and input may be converted in any other."""
    uses = list(_uses(unit))
    sources: dict[Place, list[Place]] = defaultdict(list)
    for place, expression in uses:
        sources[place] += _places_read(expression, project)
        if isinstance(expression, ir.Apply) and expression.operation is LIST_TEXT:
            sources[_CAN_TELL].append(places.items_of(expression.arguments))

    telling: set[Place] = set()
    pending = [_CAN_TELL]
    for place in pending:
        if place not in telling:
            telling.add(place)
            pending += sources[place]

    for place, expression in uses:
        if place not in telling and place != _WANTS_TEXT and isinstance(expression, ir.Constant):
            expression.value = as_number_if_plain(expression.value)
    return telling


def _uses(unit: ir.Unit) -> Iterator[tuple[Place, ir.Expression]]:
    """Every expression that is not cast, and every one inside another, with the place that its value goes to."""
    for statement in unit.statements():
        pending: list[tuple[Place, ir.Expression]]
        if isinstance(statement, ir.Assign):
            pending = [(places.variable(statement.slot), statement.inputs[0])]
        elif isinstance(statement, ir.Call):
            pending = [
                (places.parameter(statement.procedure, index), value) for index, value in enumerate(statement.inputs)
            ]
        elif isinstance(statement, ir.Perform):
            pending = _operation_uses(statement.operation, statement.inputs)
        else:
            pending = [(_CANNOT_TELL, value) for value in statement.inputs]
        for place, expression in pending:
            yield place, expression
            if isinstance(expression, ir.Apply):
                pending += _operation_uses(expression.operation, expression.arguments)


def _operation_uses(operation: Operation, arguments: list[ir.Expression]) -> list[tuple[Place, ir.Expression]]:
    uses: list[tuple[Place, ir.Expression]] = [
        (_SPECIAL_USES.get(takes, _CANNOT_TELL), argument)
        for takes, argument in zip(operation.takes, arguments, strict=True)
    ]
    if operation.stores:
        uses[-1] = places.items_of(arguments), arguments[-1]
    return uses


def _places_read(expression: ir.Expression, project: Project) -> list[Place]:
    """The places whose value the expression may hand on unchanged."""
    match expression:
        case ir.ReadVariable(slot):
            return [places.variable(slot)]
        case ir.ReadArgument(procedure, position):
            return [places.parameter(procedure, position)]
        case ir.Apply(operation, arguments) if operation.fetches:
            return [places.items_of(arguments)]
        case ir.Apply(operation) if operation is ANSWER:
            return [places.ANSWER]
        case ir.Apply(operation, [name, _]) if operation is ATTRIBUTE:
            return [
                places.variable(Slot(owner, index))
                for owner, sprite in enumerate(project.sprites)
                for index, variable in enumerate(sprite.variables)
                if not isinstance(name, ir.Constant) or name.value == to_units(variable.name)
            ]
    return []
