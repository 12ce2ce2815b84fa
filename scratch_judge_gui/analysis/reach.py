"""Finds which of a project's blocks can run, and why each of the others cannot."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from scratch_judge_gui.engine.blocks import HATS
from scratch_judge_gui.engine.compiler.definitions import definitions
from scratch_judge_gui.project import Block, Costume, Project, Script, Sound

LOOPS = ("control_forever", "control_repeat", "control_repeat_until", "control_while", "control_for_each")
IFS = ("control_if", "control_if_else")
BROADCASTS = ("event_broadcast", "event_broadcastandwait")
BACKDROP_SWITCHES = ("looks_switchbackdropto", "looks_switchbackdroptoandwait", "looks_nextbackdrop")
MOUTHS = ("SUBSTACK", "SUBSTACK2")
DEFINITION = "procedures_definition"
RECEIVE = "event_whenbroadcastreceived"
CALL = "procedures_call"
CLONE = "control_create_clone_of"


class Idle(Enum):
    """Why something does not count."""

    LOOSE = auto()
    NOT_CALLED = auto()
    NO_MESSAGE = auto()
    NO_BACKDROP = auto()
    NO_CLONE = auto()
    NOT_REACHED = auto()
    EMPTY = auto()
    NO_CONDITION = auto()
    # These two are said of variables, messages and the like.
    UNUSED = auto()
    NOT_RECEIVED = auto()


class Signal(NamedTuple):
    """What one script does to start others. `lacking` is what they are without it, and no `name` stands for any."""

    lacking: Idle
    name: str | None


@dataclass(slots=True, eq=False, repr=False)
class Placed:
    """A block with its place. It is at `position` in `stack`, which fills the input `slot` of its `parent`.

    `sprite` is an index into the project's sprites. `idle` is None if the block can run.
    """

    block: Block
    sprite: int
    script: Script
    parent: Placed | None
    slot: str
    stack: list[Block]
    position: int
    in_loop: bool
    idle: Idle | None

    @property
    def opcode(self) -> str:
        return self.block.opcode

    @property
    def top(self) -> Block:
        return self.script.blocks[0]

    @property
    def following(self) -> Block | None:
        return self.stack[self.position + 1] if self.position + 1 < len(self.stack) else None


class Reach:
    """Every block of a project but typed values and menus, in reading order. In doubt, a block can run."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.scripts: dict[Script, list[Placed]] = {
            script: list(_place(script, index))
            for index, sprite in enumerate(project.sprites)
            for script in sprite.scripts
            if script.blocks
        }
        self.blocks = [placed for blocks in self.scripts.values() for placed in blocks]
        self._by_opcode: dict[str, list[Placed]] = defaultdict(list)
        for placed in self.blocks:
            self._by_opcode[placed.opcode].append(placed)
        self._called_as = {
            definition.script: code for sprite in project.sprites for code, definition in definitions(sprite).items()
        }
        self._backdrops = Choices(project.stage.costumes)
        self._mark_unstarted()
        self._mark_empty()

    def of(self, *opcodes: str) -> list[Placed]:
        """The blocks with these opcodes, whether they can run or not."""
        return [placed for opcode in opcodes for placed in self._by_opcode.get(opcode, ())]

    def awaited_by(self, hat: Placed) -> Signal | None:
        """What the project itself must do to start a script. None if the player or the clock starts it."""
        match hat.opcode:
            case "event_whenbroadcastreceived":
                return Signal(Idle.NO_MESSAGE, chosen(hat.block, "BROADCAST_OPTION").upper())
            case "event_whenbackdropswitchesto":
                return Signal(Idle.NO_BACKDROP, chosen(hat.block, "BACKDROP").upper())
            case "control_start_as_clone":
                return Signal(Idle.NO_CLONE, self.project.sprites[hat.sprite].name)
            case "procedures_definition":
                code = self._called_as.get(hat.script)
                return Signal(Idle.NOT_CALLED, "" if code is None else f"{hat.sprite} {code}")
        return None

    def sent_by(self, placed: Placed) -> Signal | None:
        block = placed.block
        if block.opcode in BROADCASTS:
            message = constant(block, "BROADCAST_INPUT")
            return Signal(Idle.NO_MESSAGE, message and message.upper())
        if block.opcode in BACKDROP_SWITCHES:
            backdrop = self._backdrops.named(constant(block, "BACKDROP") if block.inputs else None)
            return Signal(Idle.NO_BACKDROP, backdrop and backdrop.upper())
        if block.opcode == CLONE:
            name = constant(block, "CLONE_OPTION")
            return Signal(Idle.NO_CLONE, self.project.sprites[placed.sprite].name if name == "_myself_" else name)
        if block.opcode == CALL and block.signature:
            return Signal(Idle.NOT_CALLED, f"{placed.sprite} {block.signature.code}")
        return None

    def _mark_unstarted(self) -> None:
        started: list[list[Placed]] = []
        waiting: dict[Idle, dict[str | None, list[list[Placed]]]] = defaultdict(lambda: defaultdict(list))
        for blocks in filter(None, self.scripts.values()):
            if signal := self.awaited_by(blocks[0]):
                waiting[signal.lacking][signal.name].append(blocks)
            elif blocks[0].opcode in HATS:
                started.append(blocks)
            else:
                _mark(blocks, Idle.LOOSE)
        while started:
            for placed in started.pop():
                if placed.idle is None and (signal := self.sent_by(placed)):
                    listeners = waiting[signal.lacking]
                    for name in list(listeners) if signal.name is None else [signal.name]:
                        started += listeners.pop(name, [])
        for why, listeners in waiting.items():
            for scripts in listeners.values():
                for blocks in scripts:
                    _mark(blocks, why)

    def _mark_empty(self) -> None:
        """From the inside out, since a loop that holds only an empty loop is empty too."""
        filled: set[Block] = set()
        for placed in reversed(self.blocks):
            if placed.idle is not None:
                continue
            if placed.opcode in IFS and not placed.block.inputs.get("CONDITION"):
                placed.idle = Idle.NO_CONDITION
            elif (placed.opcode in LOOPS + IFS or placed.block is placed.top) and placed.block not in filled:
                placed.idle = Idle.EMPTY
            if placed.idle is None or placed.block in filled:
                if placed.parent is None:
                    filled.add(placed.top)
                elif placed.slot in MOUTHS:
                    filled.add(placed.parent.block)


class Choices:
    """A sprite's costumes or sounds, as a block's menu picks among them."""

    def __init__(self, media: Sequence[Costume | Sound]) -> None:
        self._names = [each.name for each in media]
        self._known = set(self._names)

    def named(self, wanted: str | None) -> str | None:
        """The name that is picked: None if it may be any, and empty if there is none such."""
        if wanted is None or wanted in self._known:
            return wanted
        if wanted.startswith(("next ", "previous ", "random ")):
            return None
        if wanted.isdecimal() and len(wanted) < 10 and self._names:
            return self._names[(int(wanted) - 1) % len(self._names)]
        return ""


def chosen(block: Block, field: str) -> str:
    """A field's value as text."""
    value = block.fields[field].value if field in block.fields else ""
    return value if isinstance(value, str) else repr(value).removesuffix(".0")


def is_constant(block: Block) -> bool:
    """Whether it is a typed value or a menu. Some tools save those without the shadow flag."""
    if block.inputs or len(block.fields) != 1 or block.opcode.startswith(("argument_", "data_")):
        return False
    return block.shadow or block.opcode == "text" or block.opcode.startswith("math_") or "menu" in block.opcode


def constant(block: Block, slot: str) -> str | None:
    """What is typed or picked in an input. None if a block computes it."""
    if not (held := block.inputs.get(slot)):
        return chosen(block, slot)
    return chosen(held[0], next(iter(held[0].fields))) if is_constant(held[0]) else None


def parameters_of(hat: Block) -> tuple[str, ...]:
    outline = hat.inputs.get("custom_block")
    return outline[0].signature.argument_names if outline and outline[0].signature else ()


def stops_script(block: Block) -> bool:
    return block.opcode == "control_stop" and chosen(block, "STOP_OPTION") in ("all", "this script")


def _is_dead_end(block: Block) -> bool:
    if block.opcode in ("control_wait_until", "control_repeat_until"):
        return not block.inputs.get("CONDITION")
    return block.opcode == "control_forever" or stops_script(block)


def _is_shut(block: Block, slot: str) -> bool:
    if slot != "SUBSTACK":
        return False
    if block.opcode == "control_repeat":
        return constant(block, "TIMES") in ("", "0")
    return block.opcode in (*IFS, "control_while") and not block.inputs.get("CONDITION")


def _place(script: Script, sprite: int) -> Iterator[Placed]:
    def in_stack(stack: list[Block], parent: Placed | None, slot: str) -> list[Placed]:
        idle = parent.idle if parent else None
        if parent and _is_shut(parent.block, slot):
            idle = Idle.NOT_REACHED
        in_loop = parent is not None and (parent.in_loop or parent.opcode in LOOPS)
        found = []
        for position, block in enumerate(stack):
            if not is_constant(block) and block.opcode != "procedures_prototype":
                found.append(Placed(block, sprite, script, parent, slot, stack, position, in_loop, idle))
                idle = Idle.NOT_REACHED if _is_dead_end(block) else idle
        return found[::-1]

    pending = in_stack(script.blocks, None, "")
    while pending:
        yield (placed := pending.pop())
        # A condition is read before the mouths, in whatever order the file has them.
        for slot in sorted(placed.block.inputs, key=lambda name: name if name in MOUTHS else "", reverse=True):
            pending += in_stack(placed.block.inputs[slot], placed, slot)


def _mark(blocks: list[Placed], why: Idle) -> None:
    for placed in blocks:
        placed.idle = why
