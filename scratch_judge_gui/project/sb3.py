"""Scratch 3's project.json."""

from collections.abc import Callable
from functools import partial

from .errors import Damaged
from .json_values import JsonObject, as_list, as_number, as_object, as_text, as_value, as_values, item
from .model import Costume, ListVariable, Monitor, Project, Sound, Sprite, Variable
from .sb3_blocks import read_scripts

ReadAsset = Callable[[str], bytes | None]


def read_sb3(saved: JsonObject, read_asset: ReadAsset) -> Project:
    targets = [as_object(target) for target in as_list(saved.get("targets"))]
    if not targets or not targets[0].get("isStage"):
        raise Damaged("it has no stage")
    messages = as_object(targets[0].get("broadcasts"))
    return Project(
        sprites=[_sprite(target, position, read_asset) for position, target in enumerate(targets)],
        messages={message_id: as_text(name) for message_id, name in messages.items()},
        monitors=[_monitor(as_object(monitor)) for monitor in as_list(saved.get("monitors"))],
        tempo=as_number(targets[0].get("tempo"), 60.0),
    )


def _sprite(saved: JsonObject, position: int, read_asset: ReadAsset) -> Sprite:
    name = as_text(saved.get("name"))
    sprite = Sprite(
        name,
        is_stage=position == 0,
        scripts=read_scripts(as_object(saved.get("blocks")), name),
        variables=[
            Variable(key, as_text(item(pair, 0)), as_value(item(pair, 1)))
            for key, pair in as_object(saved.get("variables")).items()
        ],
        lists=[
            ListVariable(key, as_text(item(pair, 0)), as_values(item(pair, 1)))
            for key, pair in as_object(saved.get("lists")).items()
        ],
        costumes=[_costume(as_object(costume), read_asset) for costume in as_list(saved.get("costumes"))],
        sounds=[_sound(as_object(sound), read_asset) for sound in as_list(saved.get("sounds"))],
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


def _file_name(asset: JsonObject) -> str:
    return as_text(asset.get("md5ext")) or f"{as_text(asset.get('assetId'))}.{as_text(asset.get('dataFormat'))}"


def _format(asset: JsonObject) -> str:
    return _file_name(asset).rpartition(".")[2].lower()


def _costume(saved: JsonObject, read_asset: ReadAsset) -> Costume:
    x, y = saved.get("rotationCenterX"), saved.get("rotationCenterY")
    return Costume(
        name=as_text(saved.get("name")),
        format=_format(saved),
        read=partial(read_asset, _file_name(saved)),
        centre=(as_number(x), as_number(y)) if isinstance(x, float) and isinstance(y, float) else None,
        resolution=2.0 if saved.get("bitmapResolution") == 2 else 1.0,
    )


def _sound(saved: JsonObject, read_asset: ReadAsset) -> Sound:
    rate = as_number(saved.get("rate"))
    return Sound(
        name=as_text(saved.get("name")),
        format=_format(saved),
        read=partial(read_asset, _file_name(saved)),
        seconds=as_number(saved.get("sampleCount")) / rate if rate > 0 else 0.0,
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
