"""Scratch 3's project.json."""

from scratch_judge_gui.project.errors import NO_STAGE, Damaged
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
from scratch_judge_gui.project.media import Media
from scratch_judge_gui.project.model import Costume, ListVariable, Monitor, Project, Sprite, Variable
from scratch_judge_gui.project.sb3_blocks import read_scripts


def read_sb3(saved: JsonObject, media: Media) -> Project:
    targets = [as_object(target) for target in as_list(saved.get("targets"))]
    if not targets or not targets[0].get("isStage"):
        raise Damaged(NO_STAGE)
    messages = as_object(targets[0].get("broadcasts"))
    return Project(
        sprites=[_sprite(target, position, media) for position, target in enumerate(targets)],
        messages={message_id: as_text(name) for message_id, name in messages.items()},
        monitors=[_monitor(as_object(monitor)) for monitor in as_list(saved.get("monitors"))],
        tempo=as_number(targets[0].get("tempo"), 60.0),
    )


def _sprite(saved: JsonObject, position: int, media: Media) -> Sprite:
    name = as_text(saved.get("name"))
    sprite = Sprite(
        name,
        is_stage=position == 0,
        scripts=read_scripts(as_object(saved.get("blocks")), name),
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
    )
