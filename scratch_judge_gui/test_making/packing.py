"""Packs a project's model as an .sb3 again, so that a changed one can be judged like any hand-in."""

import hashlib
import io
import json
import zipfile
from itertools import count
from typing import Any

from scratch_judge_gui.project import Block, Costume, Monitor, Project, Signature, Sound, Sprite


def pack(project: Project) -> bytes:
    """It keeps what the judge reads, and is not meant for Scratch's editor. Blocks get new ids."""
    files: dict[str, bytes] = {}
    targets = [_target(sprite, files) for sprite in project.sprites]
    targets[0] |= {"broadcasts": project.messages, "tempo": project.tempo}
    saved = {"targets": targets, "monitors": list(map(_monitor, project.monitors))}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in {"project.json": json.dumps(saved).encode(), **files}.items():
            archive.writestr(name, data)
    return content.getvalue()


def _target(sprite: Sprite, files: dict[str, bytes]) -> dict[str, Any]:
    def asset(media: Costume | Sound) -> dict[str, Any]:
        data = media.read()
        digest = hashlib.md5(data or b"", usedforsecurity=False).hexdigest()
        if data is not None:
            files[f"{digest}.{media.format}"] = data
        return {"name": media.name, "assetId": digest, "dataFormat": media.format}

    return {
        "isStage": sprite.is_stage,
        "name": sprite.name,
        "variables": {each.id: [each.name, each.value] for each in sprite.variables},
        "lists": {each.id: [each.name, each.items] for each in sprite.lists},
        "blocks": _blocks(sprite),
        "costumes": [
            asset(each)
            | {"bitmapResolution": each.resolution}
            | dict(zip(("rotationCenterX", "rotationCenterY"), each.centre or (), strict=False))
            for each in sprite.costumes
        ],
        "sounds": [asset(each) | {"rate": 1, "sampleCount": each.seconds} for each in sprite.sounds],
        "currentCostume": sprite.costume,
        "layerOrder": sprite.layer,
        "rotationStyle": sprite.rotation_style,
        **{name: getattr(sprite, name) for name in ("volume", "x", "y", "size", "direction", "visible", "draggable")},
    }


def _blocks(sprite: Sprite) -> dict[str, Any]:
    table: dict[str, Any] = {}
    numbers = count()

    def stack(blocks: list[Block]) -> str | None:
        ids = [f"b{next(numbers)}" for _ in blocks]
        for block, own, following in zip(blocks, ids, [*ids[1:], None], strict=False):
            table[own] = {
                "opcode": block.opcode,
                "next": following,
                "shadow": block.shadow,
                "fields": {name: [field.value, field.id] for name, field in block.fields.items()},
                "inputs": {name: [2, stack(inner)] for name, inner in block.inputs.items()},
                "mutation": _mutation(block.signature) if block.signature else None,
            }
        return ids[0] if ids else None

    for script in sprite.scripts:
        if top := stack(script.blocks):
            table[top] |= {"topLevel": True, "x": script.x, "y": script.y}
    return table


def _mutation(signature: Signature) -> dict[str, Any]:
    return {
        "proccode": signature.code,
        "argumentids": json.dumps(signature.argument_ids),
        "argumentnames": json.dumps(signature.argument_names),
        "argumentdefaults": json.dumps(signature.argument_defaults),
        "warp": signature.warp,
    }


def _monitor(monitor: Monitor) -> dict[str, Any]:
    return {
        "params": dict(monitor.parameters),
        "spriteName": monitor.sprite,
        "sliderMin": monitor.slider_min,
        "sliderMax": monitor.slider_max,
        "isDiscrete": monitor.slider_is_whole,
        **{name: getattr(monitor, name) for name in ("id", "opcode", "mode", "x", "y", "width", "height", "visible")},
    }
