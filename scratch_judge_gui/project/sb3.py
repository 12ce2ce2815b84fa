"""Reads Scratch 3's project.json, and its flat tables of blocks into scripts."""

from functools import cached_property

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project import json_values, other_editors
from scratch_judge_gui.project.errors import MAX_NESTING, NO_STAGE, Damaged, too_deep
from scratch_judge_gui.project.json_values import (
    JsonObject,
    as_list,
    as_number,
    as_object,
    as_point,
    as_text,
    as_value,
    as_values,
    in_javascript_order,
    item,
)
from scratch_judge_gui.project.media import Media, Notices
from scratch_judge_gui.project.model import (
    Block,
    Costume,
    Field,
    ListVariable,
    Monitor,
    Project,
    Script,
    Signature,
    Sprite,
    Variable,
)

# Blocks that are saved as a short array, by the array's first number: the opcode and its one field.
_SHORT_FORMS: dict[float, tuple[str, str]] = {
    4: ("math_number", "NUM"),
    5: ("math_positive_number", "NUM"),
    6: ("math_whole_number", "NUM"),
    7: ("math_integer", "NUM"),
    8: ("math_angle", "NUM"),
    9: ("colour_picker", "COLOUR"),
    10: ("text", "TEXT"),
    11: ("event_broadcast_menu", "BROADCAST_OPTION"),
    12: ("data_variable", "VARIABLE"),
    13: ("data_listcontents", "LIST"),
}


def read_sb3(saved: JsonObject, media: Media, notices: Notices) -> Project:
    targets = [as_object(target) for target in as_list(saved.get("targets"))]
    if not targets or not targets[0].get("isStage"):
        raise Damaged(NO_STAGE)
    if warning := other_editors.unused_settings(targets[0]):
        notices.add(warning)
    messages = as_object(targets[0].get("broadcasts"))
    return Project(
        sprites=[_sprite(target, position, media, notices) for position, target in enumerate(targets)],
        messages={message_id: as_text(name) for message_id, name in messages.items()},
        monitors=[_monitor(as_object(monitor)) for monitor in as_list(saved.get("monitors"))],
        tempo=as_number(targets[0].get("tempo"), 60.0),
    )


def _sprite(saved: JsonObject, position: int, media: Media, notices: Notices) -> Sprite:
    name = as_text(saved.get("name"))
    sprite = Sprite(
        name,
        is_stage=position == 0,
        scripts=_scripts(as_object(saved.get("blocks")), name, notices),
        variables=[
            Variable(key, as_text(item(pair, 0)), as_value(item(pair, 1)))
            for key, pair in _entries(saved.get("variables"))
        ],
        lists=[
            ListVariable(key, as_text(item(pair, 0)), as_values(item(pair, 1)))
            for key, pair in _entries(saved.get("lists"))
        ],
        costumes=[_costume(name, as_object(costume), media) for costume in as_list(saved.get("costumes"))],
        sounds=[
            media.sound(name, as_text(sound.get("name")), _file_names(sound)[::-1], sound)
            for sound in map(as_object, as_list(saved.get("sounds")))
        ],
        costume=int(as_number(saved.get("currentCostume"))),
        layer=as_number(saved.get("layerOrder"), position),
        volume=as_number(saved.get("volume"), 100.0),
    )
    if not sprite.is_stage:
        sprite.x = as_number(saved.get("x"))
        sprite.y = as_number(saved.get("y"))
        sprite.size = as_number(saved.get("size"), 100.0)
        sprite.direction = as_number(saved.get("direction"), 90.0)
        sprite.visible = bool(saved.get("visible", True))
        sprite.draggable = bool(saved.get("draggable"))
        sprite.rotation_style = as_text(saved.get("rotationStyle"), "all around")
    return sprite


def _entries(table: object) -> list[tuple[str, object]]:
    saved = as_object(table)
    return [(key, saved[key]) for key in in_javascript_order(saved)]


def _file_names(asset: JsonObject) -> tuple[str, ...]:
    by_id = f"{as_text(asset.get('assetId'))}.{as_text(asset.get('dataFormat')) or 'png'}"
    return by_id, as_text(asset.get("md5ext")) or by_id


def _costume(sprite_name: str, saved: JsonObject, media: Media) -> Costume:
    return media.costume(
        sprite_name,
        as_text(saved.get("name")),
        _file_names(saved),
        centre=as_point(saved.get("rotationCenterX"), saved.get("rotationCenterY")),
        resolution=as_number(saved.get("bitmapResolution")),
    )


def _monitor(saved: JsonObject) -> Monitor:
    return Monitor(
        id=as_text(saved.get("id")),
        opcode=as_text(saved.get("opcode")),
        mode=as_text(saved.get("mode"), "default"),
        parameters={name: as_text(value) for name, value in as_object(saved.get("params")).items()},
        sprite=as_text(saved.get("spriteName")) or None,
        x=as_number(saved.get("x")),
        y=as_number(saved.get("y")),
        width=as_number(saved.get("width")),
        height=as_number(saved.get("height")),
        visible=bool(saved.get("visible")),
        slider_min=as_number(saved.get("sliderMin")),
        slider_max=as_number(saved.get("sliderMax"), 100.0),
        slider_is_whole=saved.get("isDiscrete") is not False,
    )


def _scripts(table: JsonObject, sprite_name: str, notices: Notices) -> list[Script]:
    reader = _StackReader(table, sprite_name, notices)
    scripts = []
    # Scripts start in this order.
    for block_id in in_javascript_order(table):
        saved = table[block_id]
        if isinstance(saved, list):
            loose = _short_form(block_id, saved)
            if loose and not loose.shadow:
                scripts.append(Script([loose], as_number(item(saved, 3)), as_number(item(saved, 4))))
        elif as_object(saved).get("topLevel") and not saved.get("shadow"):
            scripts.append(Script(reader.stack(block_id, 0), as_number(saved.get("x")), as_number(saved.get("y"))))
    return scripts


class _StackReader:
    def __init__(self, table: JsonObject, sprite_name: str, notices: Notices) -> None:
        self._notices = notices
        self._table = table
        self._sprite_name = sprite_name
        self._open: set[str] = set()
        # A block with two parents is read twice. Scratch runs such files, but they must not multiply without end.
        self._reads_left = 4 * len(table) + 1000
        self._read: set[str] = set()

    def stack(self, first: object, depth: int) -> list[Block]:
        if depth > MAX_NESTING:
            raise too_deep(self._sprite_name)
        blocks = []
        block_id = first
        while isinstance(block_id, str) and isinstance(saved := self._table.get(block_id), dict):
            self._reads_left -= _weight(saved) if block_id in self._read else 1
            self._read.add(block_id)
            if block_id in self._open or self._reads_left < 0:
                name = self._sprite_name
                raise Damaged(
                    Message("project.knot", 'blocks in "{sprite}" are linked in a ring or a tangle', sprite=name)
                )
            self._open.add(block_id)
            blocks.append(self._block(block_id, saved, depth))
            block_id = saved.get("next")
        self._open.difference_update(block.id for block in blocks)
        return blocks

    def _block(self, block_id: str, saved: JsonObject, depth: int) -> Block:
        block = Block(block_id, as_text(saved.get("opcode")), shadow=bool(saved.get("shadow")))
        for name, field in as_object(saved.get("fields")).items():
            block.fields[name] = _field(item(field, 0), item(field, 1))
        for name, slot in as_object(saved.get("inputs")).items():
            content = item(slot, 1)
            if self._is_lost(_shadow(slot)) and (not content or self._is_lost(content)):
                content = self._first_shadows.get((block.opcode, name), [10.0, ""])
            if isinstance(content, str) and isinstance(self._table.get(content), list):
                content = self._table[content]
            if isinstance(content, list):
                short = _short_form(f"{block_id}/{name}", content)
                block.inputs[name] = [short] if short else []
            else:
                block.inputs[name] = self.stack(content, depth + 1)
        if "proccode" in (mutation := as_object(saved.get("mutation"))):
            block.signature = _signature(mutation)
            if block.opcode == "procedures_call" and mutation.get("return") not in (None, 0, "", "0"):
                block.opcode = other_editors.CUSTOM_REPORTER
                self._notices.add(other_editors.custom_reporter(self._sprite_name, block.signature.code))
        return block

    def _is_lost(self, block_id: object) -> bool:
        return isinstance(block_id, str) and block_id not in self._table

    @cached_property
    def _first_shadows(self) -> dict[tuple[str, str], list[object]]:
        """By opcode and input. The editor fills a slot whose typed value was lost with that of the first like it."""
        shadows: dict[tuple[str, str], list[object]] = {}
        for block_id in in_javascript_order(self._table):
            saved = as_object(self._table[block_id])
            for name, slot in as_object(saved.get("inputs")).items():
                if isinstance(shadow := _shadow(slot), list):
                    shadows.setdefault((as_text(saved.get("opcode")), name), shadow)
        return shadows


def _weight(saved: JsonObject) -> int:
    """How many ordinary blocks one is worth."""
    parts = len(as_object(saved.get("inputs"))) + len(as_object(saved.get("fields")))
    letters = sum(map(len, map(as_text, as_object(saved.get("mutation")).values())))
    return 1 + parts // 8 + letters // 500


def _shadow(slot: object) -> object:
    """A slot begins with 1 if it holds only a shadow, 2 if only a block, and 3 if a block covers a shadow."""
    return None if item(slot, 0) == 2 else item(slot, 1 if item(slot, 0) == 1 else 2)


def _field(value: object, field_id: object) -> Field:
    return Field(as_value(value), as_text(field_id) or None)


def _short_form(block_id: str, saved: list[object]) -> Block | None:
    form = _SHORT_FORMS.get(as_number(item(saved, 0)))
    if form is None:
        return None
    opcode, name = form
    field = _field(item(saved, 1), item(saved, 2))
    return Block(block_id, opcode, fields={name: field}, shadow=not opcode.startswith("data_"))


def _signature(mutation: JsonObject) -> Signature:
    def array(key: str) -> list[object]:
        return as_list(json_values.parse(as_text(mutation.get(key)) or "[]"))

    return Signature(
        code=as_text(mutation["proccode"]),
        argument_ids=tuple(map(as_text, array("argumentids"))),
        argument_names=tuple(map(as_text, array("argumentnames"))),
        argument_defaults=tuple(map(as_value, array("argumentdefaults"))),
        warp=mutation.get("warp") in (True, "true"),
    )
