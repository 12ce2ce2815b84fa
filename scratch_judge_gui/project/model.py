"""A Scratch project as typed, read-only data, whatever file it came from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias
from unicodedata import normalize

Value: TypeAlias = float | str | bool


@dataclass(frozen=True, slots=True)
class Field:
    """A choice made on the block itself. `id` is set for variables, lists and messages."""

    value: Value
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Signature:
    """What a custom block's definition, or a call of it, says about it."""

    code: str
    argument_ids: tuple[str, ...] = ()
    argument_names: tuple[str, ...] = ()
    argument_defaults: tuple[Value, ...] = ()
    warp: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Block:
    """One block. Each input is a stack: one block for a value, any number for the mouth of a C-block.

    Typed values and menus are blocks too, with `shadow` set and a single field.
    """

    id: str
    opcode: str
    inputs: dict[str, list[Block]] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    shadow: bool = False
    signature: Signature | None = None


@dataclass(slots=True, eq=False)
class Script:
    """A stack that lies in the code area, with or without a hat."""

    blocks: list[Block]
    x: float = 0.0
    y: float = 0.0

    def walk(self) -> Iterator[Block]:
        """Every block in reading order, nested ones included."""
        pending = self.blocks[::-1]
        while pending:
            block = pending.pop()
            yield block
            for stack in reversed(block.inputs.values()):
                pending.extend(reversed(stack))


@dataclass(frozen=True, slots=True)
class Variable:
    id: str
    name: str
    value: Value = 0.0


@dataclass(frozen=True, slots=True)
class ListVariable:
    id: str
    name: str
    items: Sequence[Value] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Costume:
    """`read` gives the image's bytes, or None if the project lacks them. The centre is in the image's own pixels."""

    name: str
    format: str
    read: Callable[[], bytes | None]
    centre: tuple[float, float] | None = None
    resolution: float = 1.0
    # Scratch 2 drew SVG in its own way, and the editor mends such an image to look as it did there.
    from_scratch2: bool = False
    # The text that Scratch 1.4 wrote on a bitmap: a PNG to draw over it, corner on corner, before any scaling.
    read_text_layer: Callable[[], bytes | None] | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Sound:
    name: str
    format: str
    read: Callable[[], bytes | None]
    seconds: float = 0.0


@dataclass(frozen=True, slots=True)
class Monitor:
    """A readout on the stage. For a variable or a list, `id` is its id. `sprite` is None for the stage's."""

    id: str
    opcode: str
    mode: str = "default"
    parameters: Mapping[str, str] = field(default_factory=dict)
    sprite: str | None = None
    x: float = 0.0
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0
    visible: bool = False
    slider_min: float = 0.0
    slider_max: float = 100.0
    slider_is_whole: bool = True


@dataclass(slots=True, eq=False)
class Sprite:
    """A sprite or the stage, as it was saved."""

    name: str
    is_stage: bool = False
    scripts: list[Script] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)
    lists: list[ListVariable] = field(default_factory=list)
    costumes: list[Costume] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)
    costume: int = 0
    layer: float = 0.0
    volume: float = 100.0
    x: float = 0.0
    y: float = 0.0
    size: float = 100.0
    direction: float = 90.0
    visible: bool = True
    draggable: bool = False
    rotation_style: str = "all around"


@dataclass(slots=True, eq=False)
class Project:
    """`sprites` has the stage first, then the sprites in the editor's order. `messages` maps ids to names.

    Every variable, list and message that a block names exists, and the block's field holds its id.
    """

    sprites: list[Sprite]
    messages: dict[str, str] = field(default_factory=dict)
    monitors: list[Monitor] = field(default_factory=list)
    tempo: float = 60.0
    warnings: list[str] = field(default_factory=list)

    @property
    def stage(self) -> Sprite:
        return self.sprites[0]


def loosely(name: str) -> str:
    """A name to match a teacher's by. Letter case, how an accent is typed, and spacing are easy to miss, and go."""
    return normalize("NFC", normalize("NFD", " ".join(name.split())).casefold())
