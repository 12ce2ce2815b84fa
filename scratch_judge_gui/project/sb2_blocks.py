"""Turns Scratch 2's blocks into Scratch 3's, and finds what the names in them stand for."""

import re
from itertools import count

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project.errors import MAX_NESTING, too_deep
from scratch_judge_gui.project.json_values import as_list, as_name, as_number, as_value, item
from scratch_judge_gui.project.media import Notices
from scratch_judge_gui.project.model import Block, Field, Script, Signature, Value
from scratch_judge_gui.project.sb2_opcodes import BLOCKS, CONDITION, SHADOWS, STACK, WHEN_VIDEO_MOTION

# Scratch 3's blocks are larger, so the editor spreads old scripts out.
_SPREAD_X, _SPREAD_Y = 1.5, 2.2
_BEFORE_PARAMETER = re.compile(r"(?=[^\\]%[nbs])")
_PARAMETER_KINDS = {"n": "number", "s": "text", "b": CONDITION}
# What a slot holds after the obsolete reporter in it was dropped, by its shadow's field.
_UNCOVERED: dict[str, Value] = {"NUM": 10.0, "COLOUR": "#990000", "NOTE": 60.0, "OBJECT": "_stage_"}
_COMMENTS = ("scratchComment", "comment:")


class NameScope:
    """The variables and lists that one sprite sees: its own, then the stage's."""

    def __init__(self, position: int, stage: "NameScope | None") -> None:
        self._position = position
        self._stage = stage
        self._names: set[tuple[str, str]] = set()

    def declare(self, kind: str, name: str) -> str:
        self._names.add((kind, name))
        return self._id(kind, name)

    def find(self, kind: str, name: str) -> str:
        """A name that was never declared gets an id that leads nowhere, which `repair` mends."""
        if self._stage is None:
            return self.declare(kind, name)
        shared = (kind, name) not in self._names and (kind, name) in self._stage._names
        return (self._stage if shared else self)._id(kind, name)

    def _id(self, kind: str, name: str) -> str:
        return f"{kind.lower()}:{self._position}:{name}"


class Broadcasts:
    """Names that differ only in case are one message, which the editor shows in lower case."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._unnamed: list[Block] = []

    def attach(self, block: Block, name: str) -> None:
        name = name.lower()
        if name:
            self._names[f"message:{name}"] = name
            block.fields["BROADCAST_OPTION"] = Field(name, f"message:{name}")
        else:
            self._unnamed.append(block)

    def finish(self) -> dict[str, str]:
        """Names by id. The message without a name gets one now, when it is known which are free."""
        taken = set(self._names.values())
        free = next(name for number in count(1) if (name := f"message{number}") not in taken)
        for block in self._unnamed:
            self.attach(block, free)
        return self._names


class BlockReader:
    """Reads one sprite's scripts. Blocks are numbered in reading order, so their ids are the same on every load."""

    def __init__(
        self, sprite_name: str, position: int, scope: NameScope, messages: Broadcasts, notices: Notices
    ) -> None:
        self._sprite_name = sprite_name
        self._is_stage = position == 0
        self._ids = (f"{position}-{number}" for number in count())
        self._scope = scope
        self._messages = messages
        self._notices = notices

    def scripts(self, saved: object) -> list[Script]:
        return [
            Script(blocks, as_number(item(script, 0)) * _SPREAD_X, as_number(item(script, 1)) * _SPREAD_Y)
            for script in as_list(saved)
            if (blocks := self._stack(as_list(item(script, 2)), STACK, 0))
        ]

    def reporter(self, name: str, argument: object) -> Block | None:
        """The block that a monitor shows."""
        return self._block([name, argument], STACK, 0) if name in BLOCKS else None

    def _stack(self, saved: list[object], slot_kind: str, depth: int) -> list[Block]:
        if depth > MAX_NESTING:
            raise too_deep(self._sprite_name)
        return [block for old in saved if (block := self._block(as_list(old), slot_kind, depth))]

    def _block(self, old: list[object], slot_kind: str, depth: int) -> Block | None:
        name = as_name(old[0]) if old else ""
        if name not in BLOCKS:
            if name and name not in _COMMENTS:
                at = {"sprite": self._sprite_name, "name": name}
                self._notices.add(
                    Message(
                        "project.old_block", '"{sprite}" has the old block "{name}", which Scratch 3 leaves out.', **at
                    )
                )
            return None
        by_video = name == "whenSensorGreaterThan" and item(old, 1) == "video motion"
        opcode, *slots = (WHEN_VIDEO_MOTION if by_video else BLOCKS[name]).split()
        block = Block(next(self._ids), opcode)
        if name == "call":
            code = as_name(item(old, 1))
            parameters = _parameters(code)
            block.signature = Signature(code, tuple(parameters))
            slots = ["-", *(f"{parameter}:{kind}" for parameter, kind in parameters.items())]
        elif name == "procDef":
            block.inputs["custom_block"] = [self._prototype(old)]
        elif name == "getParam" and (item(old, 2) == "b" or slot_kind == CONDITION):
            block.opcode = "argument_reporter_boolean"
        elif name == "whenClicked" and self._is_stage:
            block.opcode = "event_whenstageclicked"
        for position, slot in enumerate(slots, 1):
            self._fill(block, slot, old[position] if position < len(old) else "undefined", depth)
        return block

    def _fill(self, block: Block, slot: str, argument: object, depth: int) -> None:
        name, _, kind = slot.partition(":")
        if kind:
            block.inputs[name] = self._input(name, kind, argument, depth + 1)
        elif "=" in slot:
            name, _, value = slot.partition("=")
            block.fields[name] = Field(value)
        elif slot != "-":
            self._set_field(block, name, argument)

    def _input(self, name: str, kind: str, argument: object, depth: int) -> list[Block]:
        if isinstance(argument, list):
            blocks = self._stack(argument if isinstance(item(argument, 0), list) else [argument], kind, depth)
            if blocks:
                return blocks
        if kind in (CONDITION, STACK):
            return []
        opcode, field = SHADOWS.get(kind, (kind, name))
        if isinstance(argument, list | dict):
            argument = _UNCOVERED.get(field, "")
        elif kind == "colour":
            argument = _colour(argument)
        elif field == "OBJECT" and argument == "Stage":
            argument = "_stage_"
        shadow = Block(next(self._ids), opcode, shadow=True)
        self._set_field(shadow, field, argument)
        return [shadow]

    def _set_field(self, block: Block, name: str, value: object) -> None:
        if name in ("VARIABLE", "LIST"):
            block.fields[name] = Field(as_name(value), self._scope.find(name, as_name(value)))
        elif name == "BROADCAST_OPTION":
            self._messages.attach(block, as_name(value))
        elif name == "CURRENTMENU":
            block.fields[name] = Field("DAYOFWEEK" if value == "day of week" else as_name(value).upper())
        else:
            # Edited files put reporters where only a choice fits. The editor does not run those.
            block.fields[name] = Field(as_name(value) if isinstance(value, list) else as_value(value))

    def _prototype(self, old: list[object]) -> Block:
        code = as_name(item(old, 1))
        signature = Signature(
            code,
            argument_ids=tuple(_parameters(code)),
            argument_names=tuple(map(as_name, as_list(item(old, 2)))),
            argument_defaults=tuple(map(as_value, as_list(item(old, 3)))),
            warp=item(old, 4) is True or item(old, 4) == "true",
        )
        return Block(next(self._ids), "procedures_prototype", shadow=True, signature=signature)


def _parameters(code: str) -> dict[str, str]:
    """The kind of each input of a custom block, by the input's name."""
    words = [part.strip() for part in _BEFORE_PARAMETER.split(code)]
    kinds = [_PARAMETER_KINDS.get(word[1:2], STACK) for word in words if word.startswith("%")]
    return {f"input{number}": kind for number, kind in enumerate(kinds)}


def _colour(saved: object) -> str:
    """More than six digits, or a sign, make a text that is no colour. It then acts as black, as in the editor."""
    if isinstance(saved, str) and saved.isdecimal():
        saved = float(saved)
    if not isinstance(saved, float) or not saved.is_integer():
        return "#000000"
    number = int(saved) + (0x1000000 if saved < 0 else 0)
    return "#" + f"{number:x}".rjust(6, "0")
