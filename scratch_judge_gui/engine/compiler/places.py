"""Names for the places that values are kept in, for the passes that follow values from one to another."""

from collections.abc import Hashable
from typing import TypeAlias

from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.slots import Slot

Place: TypeAlias = Hashable

ANSWER: Place = "answer"


def variable(slot: Slot) -> Place:
    return "variable", slot


def items(slot: Slot) -> Place:
    return "list", slot


def items_of(arguments: list[ir.Expression]) -> Place:
    """Of the list that an operation works on."""
    assert isinstance(arguments[0], ir.NameList)
    return items(arguments[0].slot)


def parameter(procedure: ir.Procedure, position: int) -> Place:
    return procedure, position
