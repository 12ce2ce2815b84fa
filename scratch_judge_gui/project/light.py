"""A light project: all that its scripts tell, without the items of its saved lists or the ends of very long texts.

A worker packs it, and the main process unpacks it in place of parsing a hand-in. It cannot be run.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple
from functools import cache, partial
from typing import Any, NoReturn

from scratch_judge_gui.project.errors import MAX_LIGHT_BYTES, TOO_COSTLY, ProjectError, TooLarge, allow_deep_nesting
from scratch_judge_gui.project.load import files_in
from scratch_judge_gui.project.media import FileReader
from scratch_judge_gui.project.model import (
    Block,
    Costume,
    Field,
    ListVariable,
    Monitor,
    Project,
    Script,
    Signature,
    Sound,
    Sprite,
    Value,
    Variable,
)

_LONGEST_TEXT = 100_000
_POSE = ("costume", "layer", "volume", "x", "y", "size", "direction", "visible", "draggable", "rotation_style")


class _LeftOut(Sequence[Value]):
    """The items of a saved list, of which only the number is known."""

    def __init__(self, count: int) -> None:
        self._count = count

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> NoReturn:
        raise TypeError("A light project has no saved items.")


def pack_light(project: Project, name: str) -> bytes:
    """All but the warnings. Raises `ProjectError` if even that is too much for the main process."""
    monitors = [astuple(monitor) for monitor in project.monitors]
    rows = [list(map(_sprite_row, project.sprites)), project.messages, monitors, project.tempo]
    packed = json.dumps(rows, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "surrogatepass")
    if len(packed) > MAX_LIGHT_BYTES:
        raise ProjectError(TooLarge(TOO_COSTLY).about(name))
    return packed


def unpack_light(packed: bytes, content: bytes, warnings: Sequence[str]) -> Project:
    """Costumes and sounds come from the file's `content`, if they are ever read."""
    allow_deep_nesting()
    sprites, messages, monitors, tempo = json.loads(packed.decode("utf-8", "surrogatepass"))
    reader = partial(FileReader, cache(partial(files_in, content)))
    return Project(
        [_sprite(reader, *row) for row in sprites], messages, [Monitor(*row) for row in monitors], tempo, list(warnings)
    )


def _cut(value: Value) -> Value:
    return value[:_LONGEST_TEXT] if isinstance(value, str) else value


def _file_of(read: object) -> str | None:
    return read.file if isinstance(read, FileReader) else None


def _sprite_row(sprite: Sprite) -> list[object]:
    return [
        sprite.name,
        sprite.is_stage,
        [[script.x, script.y, len(script.blocks), list(_block_rows(script))] for script in sprite.scripts],
        [[each.id, each.name, _cut(each.value)] for each in sprite.variables],
        [[each.id, each.name, len(each.items)] for each in sprite.lists],
        [
            [c.name, c.format, _file_of(c.read), c.centre, c.resolution, c.from_scratch2, _file_of(c.read_text_layer)]
            for c in sprite.costumes
        ],
        [[each.name, each.format, _file_of(each.read), each.seconds] for each in sprite.sounds],
        [getattr(sprite, name) for name in _POSE],
    ]


def _sprite(reader: Callable[[str | None], FileReader], title: str, is_stage: bool, *parts: Any) -> Sprite:
    scripts, variables, lists, costumes, sounds, pose = parts
    return Sprite(
        title,
        is_stage,
        [Script(_stack(iter(rows), count), x, y) for x, y, count, rows in scripts],
        [Variable(*row) for row in variables],
        [ListVariable(key, name, _LeftOut(count)) for key, name, count in lists],
        [
            Costume(name, form, reader(file), centre and tuple(centre), resolution, is_old, text and reader(text))
            for name, form, file, centre, resolution, is_old, text in costumes
        ],
        [Sound(name, form, reader(file), seconds) for name, form, file, seconds in sounds],
        **dict(zip(_POSE, pose, strict=True)),
    )


def _block_rows(script: Script) -> Iterator[list[object]]:
    """In reading order, each with the length of its inputs' stacks. Flat, since JSON cannot nest as deep as blocks."""
    for block in script.walk():
        inputs = {name: len(stack) for name, stack in block.inputs.items()}
        fields = {name: (_cut(field.value), field.id) for name, field in block.fields.items()}
        yield [block.id, block.opcode, inputs, fields, block.shadow, block.signature and astuple(block.signature)]


def _stack(rows: Iterator[list[Any]], count: int) -> list[Block]:
    blocks = []
    for _ in range(count):
        block_id, opcode, inputs, fields, shadow, signature = next(rows)
        if signature:
            code, ids, names, defaults, warp = signature
            signature = Signature(code, tuple(ids), tuple(names), tuple(defaults), warp)
        inputs = {name: _stack(rows, length) for name, length in inputs.items()}
        fields = {name: Field(*pair) for name, pair in fields.items()}
        blocks.append(Block(block_id, opcode, inputs, fields, shadow, signature))
    return blocks
