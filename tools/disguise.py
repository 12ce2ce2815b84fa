"""Disguises a copy of an .sb3 as a pupil might, for the tests and the benchmark of `scj similar`."""

import io
import json
import random
import string
import zipfile
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_ID_LETTERS = string.ascii_letters + string.digits + "!#%()*+,-./:;=?@[]^_`{|}~"
_NAMED_FIELDS = ("VARIABLE", "LIST", "BROADCAST_OPTION")
_FILLERS: list[tuple[str, Json]] = [
    ("control_wait", {"DURATION": [1, [5, "0"]]}),
    ("motion_changexby", {"DX": [1, [4, "0"]]}),
    ("motion_turnright", {"DEGREES": [1, [4, "0"]]}),
    ("looks_changesizeby", {"CHANGE": [1, [4, "0"]]}),
    ("looks_cleargraphiceffects", {}),
    ("looks_show", {}),
    ("sound_stopallsounds", {}),
]


def disguised(content: bytes, dice: random.Random, *, extra: float = 1 / 7, thorough: bool = False) -> bytes:
    """With new names and ids, sprites and scripts in another order and place, and `extra` blocks for each that it has.

    A `thorough` copier also changes every number and text, swaps neighbouring blocks and redraws every picture.
    """
    project, files = _unpacked(content)
    suffix = f" {dice.randrange(1000)}"
    stage, *sprites = project["targets"]
    dice.shuffle(sprites)
    project["targets"], project["monitors"] = [stage, *sprites], []
    for target in project["targets"]:
        if thorough:
            _change_constants(target["blocks"], dice)
            _swap_neighbours(target["blocks"], dice)
            target["costumes"], target["sounds"] = [], []
        _slip_in(target["blocks"], dice, extra)
        _rename(target, suffix, {sprite["name"].removesuffix(suffix) for sprite in sprites})
        _renew(target, dice)
    return _packed(project, files)


def with_new_ids(content: bytes, dice: random.Random) -> bytes:
    """As if somebody had put the same blocks together in Scratch, at places of their own."""
    project, files = _unpacked(content)
    for target in project["targets"]:
        _renew(target, dice)
    return _packed(project, files)


def _unpacked(content: bytes) -> tuple[Json, dict[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name.rpartition("/")[2]: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    return json.loads(files.pop("project.json")), files


def _packed(project: Json, files: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in {"project.json": json.dumps(project).encode(), **files}.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()


def _whole(blocks: Json) -> list[tuple[str, Json]]:
    return [(key, block) for key, block in blocks.items() if isinstance(block, dict)]


def _short_forms(blocks: Json) -> Iterator[list[Any]]:
    for block in blocks.values():
        if isinstance(block, list):
            yield block
        else:
            yield from (part for slot in block["inputs"].values() for part in slot or () if isinstance(part, list))


def _slip_in(blocks: Json, dice: random.Random, extra: float) -> None:
    count = round(extra * sum(not block.get("shadow") for _, block in _whole(blocks)))
    places = [key for key, block in _whole(blocks) if block.get("next")]
    for number, key in enumerate(dice.choices(places, k=count) if places else ()):
        opcode, inputs = dice.choice(_FILLERS)
        new, below = f"extra {number}", blocks[key]["next"]
        inputs = json.loads(json.dumps(inputs))
        blocks[new] = {"opcode": opcode, "inputs": inputs, "fields": {}, "parent": key, "next": below}
        blocks[key]["next"] = blocks[below]["parent"] = new


def _swap_neighbours(blocks: Json, dice: random.Random) -> None:
    for key, above in _whole(blocks):
        first = above.get("next")
        second = first and blocks[first].get("next")
        if second and (third := blocks[second].get("next")) and dice.random() < 0.15:
            above["next"], blocks[second]["next"], blocks[first]["next"] = second, first, third
            blocks[second]["parent"], blocks[first]["parent"], blocks[third]["parent"] = key, second, first


def _change_constants(blocks: Json, dice: random.Random) -> None:
    for form in _short_forms(blocks):
        if form[0] in (4, 5, 6, 7, 8, 10):
            form[1] = str(dice.randrange(200))


def _rename(target: Json, suffix: str, sprites: set[str]) -> None:
    if not target["isStage"]:
        target["name"] += suffix
    for entry in (*target["variables"].values(), *target["lists"].values()):
        entry[0] += suffix
    target["broadcasts"] = {key: name + suffix for key, name in target.get("broadcasts", {}).items()}
    for form in _short_forms(target["blocks"]):
        if form[0] in (11, 12, 13):
            form[1] += suffix
    for _, block in _whole(target["blocks"]):
        for name, field in block["fields"].items():
            if name in _NAMED_FIELDS or field[0] in sprites:
                field[0] += suffix
        if "proccode" in block.get("mutation", {}):
            block["mutation"]["proccode"] += suffix


def _renew(target: Json, dice: random.Random) -> None:
    blocks = target["blocks"]
    new = {key: "".join(dice.choices(_ID_LETTERS, k=20)) for key in blocks}
    for block in blocks.values():
        place = [dice.randrange(900), dice.randrange(900)]
        if isinstance(block, list):
            block[3:] = place
            continue
        block["next"], block["parent"] = new.get(block.get("next")), new.get(block.get("parent"))
        for name, slot in block["inputs"].items():
            block["inputs"][name] = [new.get(part, part) if isinstance(part, str) else part for part in slot or ()]
        if block.get("topLevel"):
            block["x"], block["y"] = place
    target["blocks"] = {new[key]: blocks[key] for key in dice.sample(list(blocks), len(blocks))}
