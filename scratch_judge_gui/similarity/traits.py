"""What is compared of one project: the shape of its scripts, and the traces that copying a file leaves."""

import hashlib
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from scratch_judge_gui.project import Block, ListVariable, Project, Script, Variable, labels, parse_project
from scratch_judge_gui.project.labels import Shape
from scratch_judge_gui.similarity.library import own_hash

# A token with the two before it.
Phrase: TypeAlias = tuple[str, str, str]

# In the value of a loose stack's trace.
BETWEEN_BLOCKS = "\0"

# Aligning two outlines takes the product of their lengths, so a longer script is compared in pieces.
_LONGEST_OUTLINE = 2000
_END = "end"
_SHORTEST_TEXT = 12
# Every new project has this variable. Its id ends so in every language.
_FIRST_VARIABLE = "my variable"
# The editor writes these without ids of their own.
_WITHOUT_ID = ("data_variable", "data_listcontents")


class ScriptPlace(NamedTuple):
    """Indexes into a project's sprites, and into that sprite's scripts."""

    sprite: int
    script: int


class TraceKind(Enum):
    BLOCK_ID = auto()
    PICTURE = auto()
    SOUND = auto()
    POSITION = auto()
    LOOSE_STACK = auto()
    UNUSED_NAME = auto()
    TEXT = auto()


class Trace(NamedTuple):
    kind: TraceKind
    value: str


@dataclass(frozen=True, slots=True, eq=False)
class Outline:
    """A script without its names and constants: a token for each block, and for the end of each C-block's mouth.

    The tuples run in step. An end has no id. `values` has each block's opcode with what is typed or chosen on it.
    """

    place: ScriptPlace
    tokens: tuple[str, ...]
    ids: tuple[str | None, ...]
    values: tuple[str, ...]

    def phrases(self) -> Iterator[Phrase]:
        return zip(("", "", *self.tokens), ("", *self.tokens), self.tokens, strict=False)


@dataclass(frozen=True, slots=True, eq=False)
class Traits:
    """Far smaller than the project, so that a whole school's fit in memory.

    Each trace has words that describe it. `names` are those of all variables and lists.
    """

    digest: str
    outlines: tuple[Outline, ...]
    traces: dict[Trace, str]
    names: frozenset[str]
    blocks: int


def traits_of(content: bytes, name: str, load: Callable[[bytes, str], Project] = parse_project) -> Traits:
    """Raises `ProjectError` for a file that is no project."""
    project = load(content, name)
    outlines = tuple(
        outline
        for sprite_index, sprite in enumerate(project.sprites)
        for script_index, script in enumerate(sprite.scripts)
        for outline in _outlines(script, ScriptPlace(sprite_index, script_index))
    )
    blocks = sum(block_id is not None for outline in outlines for block_id in outline.ids)
    traces = dict([*_in_blocks(project), *_on_canvas(project)])
    # Scratch 1.4 had a library of its own, whose files are not known.
    if not content.startswith(b"ScratchV0"):
        traces.update(_in_media(project))
    names = frozenset(each.name for each in _data(project))
    return Traits(hashlib.sha256(content).hexdigest(), outlines, traces, names, blocks)


def _outlines(script: Script, place: ScriptPlace) -> Iterator[Outline]:
    rows: list[tuple[str, str | None, str]] = []
    pending: list[Block | None] = [*reversed(script.blocks)]
    while pending:
        if (block := pending.pop()) is None:
            rows.append((_END, None, ""))
        elif not block.shadow:
            rows.append((sys.intern(block.opcode), block.id, _values(block)))
            pending += reversed(list(_inside(block)))
    for start in range(0, len(rows), _LONGEST_OUTLINE):
        tokens, ids, values = zip(*rows[start : start + _LONGEST_OUTLINE], strict=True)
        yield Outline(place, tokens, ids, values)


def _inside(block: Block) -> Iterator[Block | None]:
    """In an order that does not depend on the file's. None ends a mouth."""
    # A custom block's inputs are named by ids, which differ from project to project.
    names = block.signature.argument_ids if block.signature else sorted(block.inputs)
    mouths = [name for name in names if name.startswith("SUBSTACK")]
    for name in dict.fromkeys(names):
        if name not in mouths:
            yield from block.inputs.get(name, ())
    for name in mouths:
        if stack := block.inputs.get(name):
            yield from stack
            yield None


def _values(block: Block) -> str:
    slots = [inner for stack in block.inputs.values() for inner in stack[:1] if labels.is_slot(inner)]
    values = sorted(
        str(field.value).removesuffix(".0")[:80] for each in (block, *slots) for field in each.fields.values()
    )
    return "\n".join([block.opcode, *values]) if values else ""


def _in_blocks(project: Project) -> Iterator[tuple[Trace, str]]:
    used: set[str | None] = set()
    for block in (block for sprite in project.sprites for script in sprite.scripts for block in script.walk()):
        used.update(field.id for field in block.fields.values())
        if not block.shadow and block.opcode not in _WITHOUT_ID and _is_random(block.id):
            yield Trace(TraceKind.BLOCK_ID, block.id), ""
        elif block.opcode == "text" and labels.is_slot(block):
            text = str(next(iter(block.fields.values())).value)
            if len(text) >= _SHORTEST_TEXT:
                yield Trace(TraceKind.TEXT, text[:200]), labels.one_line(text)
    for each in _data(project):
        if each.id not in used and not each.id.endswith(_FIRST_VARIABLE) and each.name != _FIRST_VARIABLE:
            yield Trace(TraceKind.UNUSED_NAME, each.name), labels.one_line(each.name)


def _data(project: Project) -> Iterator[Variable | ListVariable]:
    for sprite in project.sprites:
        yield from sprite.variables
        yield from sprite.lists


def _is_random(block_id: str) -> bool:
    """Scratch draws 20 characters. TurboWarp, converters and generators count, so that their ids agree by chance."""
    return len(block_id) >= 20 and len(set(block_id)) >= 10


def _on_canvas(project: Project) -> Iterator[tuple[Trace, str]]:
    scripts = [script for sprite in project.sprites for script in sprite.scripts if script.blocks]
    loose = [script for script in scripts if labels.label_of(script.blocks[0]).shape not in (Shape.HAT, Shape.DEFINE)]
    for script in scripts:
        x, y = round(script.x), round(script.y)
        # "Clean up" and programs that write projects put scripts at round places.
        if x and (x % 10 or y % 10):
            yield Trace(TraceKind.POSITION, f"{x} {y} {script.blocks[0].opcode}"), str(x)
    # Where no script has a hat, the loose stacks are the answer itself.
    if len(loose) < len(scripts):
        for script in loose:
            blocks = [_values(block) or block.opcode for block in script.walk() if not block.shadow]
            if len(blocks) > 1:
                yield Trace(TraceKind.LOOSE_STACK, BETWEEN_BLOCKS.join(blocks)), labels.describe(script.blocks[0], 50)


def _in_media(project: Project) -> Iterator[tuple[Trace, str]]:
    for sprite in project.sprites:
        for kind, assets in ((TraceKind.PICTURE, sprite.costumes), (TraceKind.SOUND, sprite.sounds)):
            for asset in assets:
                if digest := own_hash(asset):
                    yield Trace(kind, digest), labels.one_line(asset.name)
