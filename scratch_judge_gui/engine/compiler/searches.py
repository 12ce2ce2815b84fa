"""Pass: gives a `Finder` to each list that is searched, and has every edit but `add` tell it."""

from scratch_judge_gui.engine.blocks.data import add
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.slots import Slot


def give_finders(unit: ir.Unit) -> set[Slot]:
    """Returns the lists. Those of a sprite with clones get none, as each clone has its own."""
    searched = set()
    for statement in unit.statements():
        for node in ir.applications(statement.inputs):
            items = node.arguments[0] if node.operation.searches else None
            if isinstance(items, ir.NameList) and items.slot.sprite not in unit.cloned:
                items.has_finder = True
                searched.add(items.slot)
    for statement in unit.statements():
        if isinstance(statement, ir.Perform) and statement.operation.function is not add:
            for items in statement.inputs:
                if isinstance(items, ir.NameList):
                    items.has_finder = items.slot in searched
    return searched
