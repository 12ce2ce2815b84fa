"""The faults that can be planted in a solution: each is one small change of its blocks, such as a pupil might make."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from math import isfinite
from random import Random
from typing import NamedTuple

from scratch_judge_gui.engine.blocks import HATS
from scratch_judge_gui.engine.compiler.definitions import definitions
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.io.planner import SPEECH
from scratch_judge_gui.project import Block, Field, Project, Script, Sprite
from scratch_judge_gui.project.labels import describe, is_typed

COMPARISONS = ("operator_lt", "operator_gt", "operator_equals")
_OTHER_OPERATORS = {
    "operator_lt": ("operator_gt", "operator_equals"),
    "operator_gt": ("operator_lt", "operator_equals"),
    "operator_equals": ("operator_lt", "operator_gt"),
    "operator_add": ("operator_subtract",),
    "operator_subtract": ("operator_add",),
    "operator_multiply": ("operator_add",),
    "operator_divide": ("operator_multiply",),
    "operator_mod": ("operator_divide",),
    "operator_and": ("operator_or",),
    "operator_or": ("operator_and",),
    "motion_turnright": ("motion_turnleft",),
    "motion_turnleft": ("motion_turnright",),
}
_OTHER_KEYS = {"left arrow": "right arrow", "right arrow": "left arrow", "up arrow": "down arrow", "space": "enter"}
_UNEVEN = ("operator_subtract", "operator_divide", "operator_mod", "operator_join")
_DROPPABLE = ("operator_and", "operator_or", "operator_not", "operator_round", "operator_mathop")
_SPEED_INPUTS = ("DX", "DY", "STEPS", "DEGREES", "VALUE")
_OF_AN_EXERCISE = ("data_", "control_", "operator_", "procedures_call", "event_broadcast", "sensing_askandwait")
_OF_A_GAME = ("motion_", "event_", "sensing_", "pen_", "looks_show", "looks_hide", "looks_switch", "looks_next")
# In a longer line, a small change is hard to see, or is cut off.
_SHORT_LINE = 40


class Spot(NamedTuple):
    """Where a block stands: in `stack`, which is a script or the input `slot` of `parent`, within `statement`."""

    sprite: int
    stack: list[Block]
    at: int
    parent: Block | None
    slot: str
    statement: Block

    @property
    def block(self) -> Block:
        return self.stack[self.at]


@dataclass(frozen=True, slots=True, eq=False)
class PlantedFault:
    """Puts `blocks` in the place of `length` blocks from the spot on."""

    spot: Spot
    blocks: tuple[Block, ...]
    length: int = 1

    @property
    def block_id(self) -> str:
        """A block that the teacher can find: a typed value or a variable has no id of its own in the file."""
        return self._nearest_block.id

    @property
    def _nearest_block(self) -> Block:
        spot = self.spot
        is_inline = spot.block.shadow or spot.block.opcode in ("data_variable", "data_listcontents")
        return spot.parent if is_inline and spot.parent else spot.block

    def planted_in(self, project: Project) -> Project:
        """A copy with the fault. It shares all other sprites with `project`."""
        sprites, number = list(project.sprites), self.spot.sprite
        scripts = [Script(self._copy(script.blocks), script.x, script.y) for script in sprites[number].scripts]
        sprites[number] = replace(sprites[number], scripts=scripts)
        return replace(project, sprites=sprites)

    def changed_statements(self) -> tuple[list[Block], list[Block]]:
        """The stack blocks that it touches, as they were and as they become."""
        spot = self.spot
        if spot.block is spot.statement:
            return spot.stack[spot.at : spot.at + self.length], list(self.blocks)
        return [spot.statement], self._copy([spot.statement])

    def changed_reporter(self) -> tuple[Block, Block] | None:
        """The smallest block inside a stack block that shows the change, as it was and as it becomes."""
        old = self._nearest_block
        if old is self.spot.statement:
            return None
        return old, self.blocks[0] if old is self.spot.block else self._copy([old])[0]

    def message(self) -> Message:
        before, after = self.changed_statements()
        if len(describe(before[0])) > _SHORT_LINE and (reporter := self.changed_reporter()):
            before, after = [reporter[0]], [reporter[1]]
        old = describe(before[0])
        if not after and len(before) > 1:
            return Message("fault.end", "“{block}” and the blocks after it are removed.", block=old)
        if not after:
            return Message("fault.removed", "“{block}” is removed.", block=old)
        if len(before) > 1:
            return Message("fault.swapped", "“{block}” changes places with the block after it.", block=old)
        if after[0] in before[0].inputs.get("SUBSTACK", ()):
            return Message("fault.unwrapped", "The blocks inside “{block}” run once, whatever happens.", block=old)
        return Message("fault.changed", "“{block}” becomes “{other}”.", block=old, other=describe(after[0]))

    def _copy(self, stack: list[Block]) -> list[Block]:
        copied = [
            replace(each, inputs={name: self._copy(inner) for name, inner in each.inputs.items()}) for each in stack
        ]
        if stack is self.spot.stack:
            copied[self.spot.at : self.spot.at + self.length] = self.blocks
        return copied


def spots_in(project: Project, started: list[Script]) -> Iterator[Spot]:
    """Every block that can run, in reading order. `started` are loose stacks that are run too."""

    def within(sprite: int, stack: list[Block], parent: Block | None, slot: str, owner: Block | None) -> Iterator[Spot]:
        for at, block in enumerate(stack):
            if block.opcode != "procedures_definition":
                yield Spot(sprite, stack, at, parent, slot, owner or block)
                for name, inner in block.inputs.items():
                    yield from within(
                        sprite, inner, block, name, None if name.startswith("SUBSTACK") else owner or block
                    )

    for number, sprite in enumerate(project.sprites):
        for script in _live_scripts(sprite, started):
            yield from within(number, script.blocks, None, "", None)


def typed_value(block: Block) -> float | str | None:
    """The number or the text in a slot. None for any other block."""
    if not (is_typed(block) and block.fields):
        return None
    text = str(next(iter(block.fields.values())).value)
    try:
        return float(text) if isfinite(float(text)) else text
    except ValueError:
        return text


def faults_for(spots: list[Spot], is_game: bool, most: int) -> list[PlantedFault]:
    """Always the same for one solution. Of more than `most`, a fair share of each block's is taken."""
    wanted = (*_OF_AN_EXERCISE, *SPEECH, *(_OF_A_GAME if is_game else ()))
    variables: dict[int, dict[str | None, Field]] = {}
    for spot in spots:
        if spot.block.opcode.startswith("data_") and (field := spot.block.fields.get("VARIABLE")):
            variables.setdefault(spot.sprite, {})[field.id] = field
    groups = [
        list(_faults_at(spot, list(variables.get(spot.sprite, {}).values()), is_game))
        for spot in spots
        if spot.statement.opcode.startswith(wanted) and (is_game or spot.statement.opcode != "control_wait")
    ]
    dice = Random(0)
    turns = {fault: turn + dice.random() for group in groups for turn, fault in enumerate(group)}
    kept = set(sorted(turns, key=turns.__getitem__)[:most])
    return [fault for fault in chain(*groups) if fault in kept]


def _live_scripts(sprite: Sprite, started: list[Script]) -> list[Script]:
    uncalled = definitions(sprite)
    live = [script for script in sprite.scripts if script.blocks[0].opcode in HATS or script in started]
    for script in live:
        for block in script.walk():
            if block.opcode == "procedures_call" and block.signature and block.signature.code in uncalled:
                live.append(uncalled.pop(block.signature.code).script)
    return live


def _faults_at(spot: Spot, variables: list[Field], is_game: bool) -> Iterator[PlantedFault]:
    block = spot.block
    for other in chain(_other_values(spot, is_game), _other_operators(block), _other_fields(spot, variables)):
        yield PlantedFault(spot, (other,))
    if block is not spot.statement or block.opcode in HATS:
        return
    following = spot.stack[spot.at + 1 :]
    yield PlantedFault(spot, ())
    if body := block.inputs.get("SUBSTACK"):
        yield PlantedFault(spot, tuple(body))
    if following and spot.parent is None and spot.at in (1, len(spot.stack) // 2, len(spot.stack) - 2):
        yield PlantedFault(spot, (), 1 + len(following))
    if following and spot.parent and not is_game and following[0].opcode.startswith(("data_", "control_if")):
        yield PlantedFault(spot, (following[0], block), 2)


def _other_values(spot: Spot, is_game: bool) -> Iterator[Block]:
    block, parent = spot.block, spot.parent
    if parent is None or block is spot.statement:
        return
    value = typed_value(block)
    if isinstance(value, float) and is_game and not parent.opcode.startswith(("data_", "operator_")):
        # Nobody would mark a game down for one step more.
        is_speed = value and spot.slot in _SPEED_INPUTS
        yield _typed(block, -value if is_speed else 3 * value if spot.slot in ("DURATION", "SECS") else value + 100)
    elif isinstance(value, float):
        yield from (_typed(block, value + by) for by in (1, -1))
    elif value and parent.opcode in ("operator_equals", "operator_contains"):
        yield _typed(block, value[:-1])
        if len(value) > 2 and parent.opcode == "operator_contains":
            yield _typed(block, value[1:])
    if spot.slot == "CONDITION" and block.opcode != "operator_not":
        yield _operator("operator_not", OPERAND=block)
    if not is_game and value is None and spot.slot in ("TIMES", "INDEX", "LETTER"):
        yield from (_operator(op, NUM1=block, NUM2=_typed(block, 1)) for op in ("operator_subtract", "operator_add"))
    if parent.opcode == "data_setvariableto" and value != 0 and not isinstance(value, str):
        yield _typed(block, 0)


def _other_operators(block: Block) -> Iterator[Block]:
    yield from (replace(block, opcode=opcode) for opcode in _OTHER_OPERATORS.get(block.opcode, ()))
    if block.opcode in COMPARISONS[:2]:
        yield _operator("operator_not", OPERAND=replace(block, opcode=_OTHER_OPERATORS[block.opcode][0]))
    if block.opcode in _UNEVEN and len(block.inputs) == 2:
        yield replace(block, inputs=dict(zip(block.inputs, reversed(block.inputs.values()), strict=True)))
    if block.opcode in _DROPPABLE:
        yield from (stack[0] for stack in block.inputs.values() if stack)
    if block.opcode == "operator_mathop" and block.fields.get("OPERATOR") in (Field("floor"), Field("ceiling")):
        yield replace(block, opcode="operator_round", fields={})
    if block.opcode == "operator_round":
        yield replace(block, opcode="operator_mathop", fields={"OPERATOR": Field("floor")})
    if block.opcode == "data_changevariableby":
        yield replace(block, opcode="data_setvariableto")


def _other_fields(spot: Spot, variables: list[Field]) -> Iterator[Block]:
    block = spot.block
    if key := block.fields.get("KEY_OPTION"):
        other = _OTHER_KEYS.get(str(key.value), "up arrow")
        yield replace(block, fields={"KEY_OPTION": Field(other)})
    if block.opcode in ("data_variable", "data_changevariableby") and len(variables) > 1:
        ids = [each.id for each in variables]
        if own := block.fields.get("VARIABLE"):
            yield replace(block, fields={"VARIABLE": variables[ids.index(own.id) - 1]})


def _typed(old: Block, value: float | str) -> Block:
    text = value if isinstance(value, str) else f"{value:.15g}"
    return Block(old.id, "text", fields={"TEXT": Field(text)}, shadow=True)


def _operator(opcode: str, **inputs: Block) -> Block:
    return Block(f"{opcode} planted", opcode, {name: [block] for name, block in inputs.items()})
