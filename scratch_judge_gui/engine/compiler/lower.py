"""From blocks to the IR. What each block means is in `blocks/`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.blocks import COMMANDS, HATS, REPORTERS
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.casts import cast
from scratch_judge_gui.engine.compiler.definitions import definitions
from scratch_judge_gui.engine.compiler.operation import Acts, Operation, Takes, operation
from scratch_judge_gui.engine.errors import UnknownBlock
from scratch_judge_gui.engine.slots import Scope, Slot
from scratch_judge_gui.engine.text import from_units, to_units
from scratch_judge_gui.engine.values import from_model, to_text
from scratch_judge_gui.project import Block, Project, Script, Signature, Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

# What JavaScript's `undefined` becomes when an empty slot is cast.
_EMPTY_SLOT: dict[Takes, Value] = {Takes.NUMBER: 0.0, Takes.BOOLEAN: False}


def lower(project: Project, traced: Sequence[Block] = ()) -> ir.Unit:
    unit, numbers = ir.Unit(), {block: number for number, block in enumerate(traced)}
    for index in range(len(project.sprites)):
        Builder(project, index, unit, numbers).lower_sprite()
    return unit


def _reach_unknown(target: Target, opcode: str, block_id: str, result: Value) -> Value:
    target.machine.reach_unknown(UnknownBlock(from_units(opcode), target.name, from_units(block_id)))
    return result


def _trace(target: Target, number: float, value: Value) -> Value:
    target.machine.on_trace(int(number), value)
    return value


_TRACE = operation(_trace, rolls=True)
_UNKNOWN_REPORTER = operation(_reach_unknown, timed=True, rolls=True)
_UNKNOWN_COMMAND = operation(_reach_unknown, Acts.QUIETLY, timed=True)


class Builder:
    """Lowers one sprite. A block's own lowering gets it as `b`."""

    def __init__(self, project: Project, sprite: int, unit: ir.Unit, traced: Mapping[Block, int]) -> None:
        self._project = project
        self._traced = traced
        self._sprite = sprite
        self._unit = unit
        self._scope = Scope(project, sprite)
        self._definitions = definitions(project.sprites[sprite])
        self._procedures: dict[str, ir.Procedure] = {}
        self._unlowered: list[tuple[ir.Procedure, Script]] = []
        self._cost = 0
        self.enclosing: ir.Procedure | None = None

    def lower_sprite(self) -> None:
        for script in self._project.sprites[self._sprite].scripts:
            if script.blocks[0].opcode in HATS:
                self._unit.scripts.append(self._hat_script(script))
        while self._unlowered:
            self.enclosing, script = self._unlowered.pop()
            self.enclosing.body = self._stack(script.blocks[1:])

    def argument(self, block: Block, name: str, takes: Takes = Takes.VALUE) -> ir.Expression:
        """The input or field of that name, cast."""
        if takes is Takes.LIST:
            return ir.NameList(self._scope.list(block.fields[name]))
        if block.inputs.get(name):
            value = self._expression(inner := block.inputs[name][0])
            if inner in self._traced:
                value = ir.Apply(_TRACE, [ir.Constant(float(self._traced[inner])), value])
            return cast(value, takes)
        if name in block.fields:
            return cast(ir.Constant(from_model(block.fields[name].value)), takes)
        return ir.Constant(_EMPTY_SLOT.get(takes, "undefined"))

    def arguments(self, block: Block, does: Operation, names: tuple[str, ...]) -> list[ir.Expression]:
        return [self.argument(block, name, takes) for name, takes in zip(names, does.takes, strict=True)]

    def body(self, block: Block, name: str = "SUBSTACK") -> list[ir.Statement]:
        return self._stack(block.inputs.get(name, []))

    def variable(self, block: Block) -> Slot:
        return self._scope.variable(block.fields["VARIABLE"])

    @staticmethod
    def choice(block: Block, name: str) -> str:
        return to_text(from_model(block.fields[name].value)) if name in block.fields else ""

    def message(self, block: Block) -> str:
        """The name of the message in the block's own field."""
        return to_units(self._project.messages[block.fields["BROADCAST_OPTION"].id or ""])

    def may_clone(self, name: Value | None) -> None:
        """Notes that the sprite of that name may get clones. None stands for any."""
        for index, sprite in enumerate(self._project.sprites[1:], 1):
            if name in (None, to_units(sprite.name)) or (name == "_myself_" and index == self._sprite):
                self._unit.cloned.add(index)

    def procedure(self, code: str) -> tuple[ir.Procedure, Signature] | None:
        """A custom block is lowered only once something calls it."""
        if code not in self._definitions:
            return None
        signature, script = self._definitions[code]
        if code not in self._procedures:
            names = signature.argument_names + ("",) * len(signature.argument_ids)
            parameters = tuple(map(to_units, names[: len(signature.argument_ids)]))
            number = len(self._unit.procedures) + 1
            procedure = ir.Procedure(number, self._sprite, script.blocks[0].id, parameters, signature.warp)
            self._procedures[code] = procedure
            self._unit.procedures.append(procedure)
            self._unlowered.append((procedure, script))
        return self._procedures[code], signature

    def _hat_script(self, script: Script) -> ir.HatScript:
        block = script.blocks[0]
        hat = HATS[block.opcode]
        condition = None
        if hat.condition:
            self._cost = 1
            condition = ir.Statement([hat.condition(self, block)], block_id=block.id)
            condition.cost = self._cost
        choice = hat.choice(self, block).upper() if hat.choice else ""
        return ir.HatScript(self._sprite, block.id, block.opcode, choice, self._stack(script.blocks[1:]), condition)

    def _stack(self, blocks: list[Block]) -> list[ir.Statement]:
        outer_cost = self._cost
        statements = []
        for block in blocks:
            self._cost = 1
            statement = self._statement(block)
            statement.block_id, statement.cost = block.id, self._cost
            self._unit.block_count += self._cost
            statements.append(statement)
        self._cost = outer_cost
        return statements

    def _statement(self, block: Block) -> ir.Statement:
        if block.opcode in COMMANDS and _has_its_data(block):
            return COMMANDS[block.opcode](self, block)
        if block.opcode in REPORTERS or block.opcode in HATS or block.opcode in COMMANDS:
            return ir.Nothing()
        self._cost = 0
        return ir.Perform(self._unknown(block, ""), operation=_UNKNOWN_COMMAND)

    def _expression(self, block: Block) -> ir.Expression:
        if block.opcode in REPORTERS and _has_its_data(block):
            self._cost += 1
            return REPORTERS[block.opcode](self, block)
        value: Value = "undefined"
        if len(block.fields) == 1 and not block.inputs:
            value = from_model(next(iter(block.fields.values())).value)
            if block.shadow or _is_menu_or_literal(block.opcode):
                return ir.Constant(value)
        if block.opcode in COMMANDS or block.opcode in HATS or block.opcode in REPORTERS:
            return ir.Constant(value)
        return ir.Apply(_UNKNOWN_REPORTER, self._unknown(block, value))

    @staticmethod
    def _unknown(block: Block, result: Value) -> list[ir.Expression]:
        return [ir.Constant(to_units(block.opcode)), ir.Constant(to_units(block.id)), ir.Constant(result)]


def _has_its_data(block: Block) -> bool:
    """A data block without its variable or list comes only from a damaged file, and does nothing."""
    if block.opcode == "control_for_each":
        return "VARIABLE" in block.fields
    if block.opcode.startswith("data_"):
        return ("LIST" if "list" in block.opcode else "VARIABLE") in block.fields
    return True


def _is_menu_or_literal(opcode: str) -> bool:
    """Tools that edit projects sometimes save these without the shadow flag."""
    others = ("text", "colour_picker", "note", "matrix", "looks_costume", "looks_backdrops", "sensing_keyoptions")
    return "menu" in opcode or opcode.startswith("math_") or opcode in others
