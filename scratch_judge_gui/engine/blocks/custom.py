"""My Blocks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.blocks.registry import does_nothing, lowers_command, lowers_reporter
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.values import from_model
from scratch_judge_gui.project import Block

if TYPE_CHECKING:
    from scratch_judge_gui.engine.compiler.lower import Builder

does_nothing("procedures_definition")


@lowers_command("procedures_call")
def _call(b: Builder, block: Block) -> ir.Statement:
    found = b.procedure(block.signature.code) if block.signature else None
    if found is None:
        return ir.Nothing()
    procedure, signature = found
    defaults = signature.argument_defaults + ("undefined",) * len(signature.argument_ids)
    arguments = [
        b.argument(block, name) if block.inputs.get(name) else ir.Constant(from_model(default))
        for name, default in zip(signature.argument_ids, defaults, strict=False)
    ]
    return ir.Call(arguments, procedure=procedure)


@lowers_reporter("argument_reporter_string_number")
@lowers_reporter("argument_reporter_boolean")
def _argument(b: Builder, block: Block) -> ir.Expression:
    """Only the enclosing definition's own parameters are seen. Of two with one name, the later counts."""
    positions = {name: index for index, name in enumerate(b.enclosing.parameters if b.enclosing else ())}
    position = positions.get(b.choice(block, "VALUE"))
    return ir.Constant(0.0) if position is None or not b.enclosing else ir.ReadArgument(b.enclosing, position)
