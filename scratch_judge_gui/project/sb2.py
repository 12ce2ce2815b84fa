"""Scratch 2's project.json, converted as the Scratch 3 editor converts it."""

import math
from functools import cmp_to_key

from scratch_judge_gui.project.json_values import (
    JsonObject,
    as_list,
    as_name,
    as_number,
    as_object,
    as_point,
    as_text,
    as_value,
    as_values,
)
from scratch_judge_gui.project.media import Media, Notices
from scratch_judge_gui.project.model import Costume, ListVariable, Monitor, Project, Sound, Sprite, Variable
from scratch_judge_gui.project.sb2_blocks import BlockReader, Broadcasts, NameScope

_ROTATION_STYLES = {"none": "don't rotate", "leftRight": "left-right"}
_MONITOR_MODES = {2.0: "large", 3.0: "slider"}


def read_sb2(saved: JsonObject, media: Media, notices: Notices) -> Project:
    children = [as_object(child) for child in as_list(saved.get("children"))]
    saved_sprites = [child for child in children if "objName" in child]
    reader = _SpriteReader(media, notices)
    stage, *sprites = [reader.sprite(sprite, position) for position, sprite in enumerate([saved, *saved_sprites])]
    monitors = reader.monitors([child for child in children if "objName" not in child], as_name(saved.get("objName")))
    return Project(
        sprites=[stage, *_in_library_order(sprites, saved_sprites)],
        messages=reader.messages.finish(),
        monitors=monitors,
        tempo=as_number(saved.get("tempoBPM"), 60.0),
    )


def _in_library_order(sprites: list[Sprite], saved: list[JsonObject]) -> list[Sprite]:
    """The file has them from back to front. A sprite without a place in the library ties with every other."""
    places = [as_number(sprite.get("indexInLibrary"), math.nan) for sprite in saved]

    def compare(first: int, second: int) -> int:
        return (places[first] > places[second]) - (places[first] < places[second])

    return [sprites[index] for index in sorted(range(len(sprites)), key=cmp_to_key(compare))]


class _SpriteReader:
    def __init__(self, media: Media, notices: Notices) -> None:
        self.messages = Broadcasts()
        self._media = media
        self._notices = notices
        self._stage_scope = NameScope(0, None)
        self._by_name: dict[str, tuple[Sprite, BlockReader]] = {}
        self._list_owners: dict[str, tuple[Sprite, BlockReader]] = {}

    def sprite(self, saved: JsonObject, position: int) -> Sprite:
        name = as_name(saved.get("objName")) if position else "Stage"
        sprite = Sprite(name, is_stage=position == 0, layer=position)
        scope = NameScope(position, self._stage_scope) if position else self._stage_scope
        _read_data(sprite, saved, scope)
        blocks = BlockReader(name, position, scope, self.messages, self._notices)
        sprite.scripts = blocks.scripts(saved.get("scripts"))
        sprite.costumes = [self._costume(sprite, as_object(costume)) for costume in as_list(saved.get("costumes"))]
        sprite.sounds = [self._sound(sprite, as_object(sound)) for sound in as_list(saved.get("sounds"))]
        sprite.costume = math.floor(as_number(saved.get("currentCostumeIndex")))
        if position:
            _read_pose(sprite, saved)
        self._by_name.setdefault(name, (sprite, blocks))
        self._list_owners.update({items.name: (sprite, blocks) for items in sprite.lists})
        return sprite

    def monitors(self, watchers: list[JsonObject], stage_name: str) -> list[Monitor]:
        found = (self._monitor(watcher, stage_name) for watcher in watchers)
        return list({monitor.id: monitor for monitor in found if monitor}.values())

    def _monitor(self, saved: JsonObject, stage_name: str) -> Monitor | None:
        is_list = "listName" in saved
        argument = as_name(saved.get("listName" if is_list else "param"))
        if "target" in saved:
            target = as_name(saved["target"])
            owner = self._by_name.get("Stage" if target == stage_name else target)
        else:
            owner = self._list_owners.get(argument)
        if owner is None:
            return None
        sprite, blocks = owner
        block = blocks.reporter("contentsOfList:" if is_list else as_text(saved.get("cmd")), argument)
        if block is None or block.opcode.startswith("videoSensing"):
            return None
        fields = dict(block.fields)
        for stack in block.inputs.values():
            for shadow in stack:
                fields.update(shadow.fields)
        parameters = {name: as_name(field.value) for name, field in fields.items()}
        data_id = next((field.id for field in fields.values() if field.id), None)
        return Monitor(
            id=data_id or ":".join([block.opcode, str(sprite.layer), *parameters.values()]),
            opcode=block.opcode,
            mode="list" if is_list else _MONITOR_MODES.get(as_number(saved.get("mode")), "default"),
            parameters=parameters,
            sprite=None if sprite.is_stage else sprite.name,
            x=as_number(saved.get("x")),
            y=as_number(saved.get("y")),
            width=as_number(saved.get("width")),
            height=as_number(saved.get("height")),
            visible=bool(saved.get("visible")),
            slider_min=as_number(saved.get("sliderMin")),
            slider_max=as_number(saved.get("sliderMax"), 100.0),
            slider_is_whole=saved.get("isDiscrete") is not False,
        )

    def _costume(self, sprite: Sprite, saved: JsonObject) -> Costume:
        resolution = as_number(saved.get("bitmapResolution")) or 1.0
        centre = as_point(saved.get("rotationCenterX"), saved.get("rotationCenterY"))
        return self._media.costume(
            sprite.name,
            as_name(saved.get("costumeName", "")),
            _file_names(saved.get("baseLayerID"), saved.get("baseLayerMD5"), "png"),
            centre=(240 * resolution, 180 * resolution) if sprite.is_stage else centre,
            resolution=resolution,
            from_scratch2=True,
            text_files=(
                _file_names(saved.get("textLayerID"), saved["textLayerMD5"], "png") if saved.get("textLayerMD5") else ()
            ),
        )

    def _sound(self, sprite: Sprite, saved: JsonObject) -> Sound:
        files = _file_names(saved.get("soundID"), saved.get("md5"), "wav")
        return self._media.sound(sprite.name, as_name(saved.get("soundName", "")), files, saved)


def _file_names(number: object, hashed: object, usual_format: str) -> tuple[str, ...]:
    """The zip numbers its files, while the website knows them by a hash."""
    stem, _, suffix = as_text(hashed).partition(".")
    return f"{as_name(number)}.{suffix or usual_format}", f"{stem}.{suffix or usual_format}"


def _read_data(sprite: Sprite, saved: JsonObject, scope: NameScope) -> None:
    """Of two with one name, the later counts."""
    values = {as_name(data.get("name")): data.get("value") for data in map(as_object, as_list(saved.get("variables")))}
    lists = {
        as_name(data.get("listName")): data.get("contents") for data in map(as_object, as_list(saved.get("lists")))
    }
    sprite.variables = [Variable(scope.declare("VARIABLE", name), name, as_value(values[name])) for name in values]
    sprite.lists = [ListVariable(scope.declare("LIST", name), name, as_values(lists[name])) for name in lists]


def _read_pose(sprite: Sprite, saved: JsonObject) -> None:
    sprite.x = as_number(saved.get("scratchX"))
    sprite.y = as_number(saved.get("scratchY"))
    sprite.size = as_number(as_number(saved.get("scale"), 1.0) * 100, 100.0)
    sprite.direction = as_number(saved.get("direction"), 90.0)
    sprite.visible = bool(saved.get("visible", True))
    sprite.draggable = bool(saved.get("isDraggable"))
    sprite.rotation_style = _ROTATION_STYLES.get(as_text(saved.get("rotationStyle")), "all around")
