"""Writes small Scratch 2 and Scratch 1.4 files."""

import io
import json
import struct
import wave
import zipfile
from dataclasses import dataclass

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>'
FLAG = ["whenGreenFlag"]
OLD_FLAG = ["EventHatMorph", "Scratch-StartClicked"]


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def wav(samples, rate):
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, rate, samples, "NONE", ""))
        file.writeframes(bytes(2 * samples))
    return content.getvalue()


def sb2_sprite(name, *scripts, **more):
    costume = {"costumeName": "look", "baseLayerID": 1, "baseLayerMD5": "a.svg"}
    return {
        "objName": name,
        "scripts": [[10, 10, script] for script in scripts],
        "costumes": [costume | {"rotationCenterX": 1, "rotationCenterY": 1}],
        "currentCostumeIndex": 0,
        **more,
    }


def sb2_stage(*children, scripts=(), **more):
    return sb2_sprite("Stage", *scripts, penLayerMD5="", tempoBPM=60, children=list(children)) | more


def sb2(stage, files=()):
    return zipped({"project.json": json.dumps(stage), "1.svg": SVG, **dict(files)})


@dataclass(eq=False)
class Squeak:
    """An object of a Scratch 1.4 file with its fields by number."""

    kind: int
    fields: dict


@dataclass(eq=False)
class Raw:
    """An entry of the table, given as its bytes."""

    content: bytes


def point(x, y):
    return Squeak(32, {0: x, 1: y})


def box(left, top):
    return Squeak(33, {0: left, 1: top, 2: left + 1, 3: top + 1})


def colour(red, green, blue):
    return Raw(struct.pack(">BI", 30, red << 22 | green << 12 | blue << 2))


def words(*values):
    return Raw(struct.pack(f">BI{len(values)}I", 13, len(values), *values))


def image(name, width=1, height=1, depth=32, pixels=None, palette=None, centre=(0, 0)):
    fields = {0: width, 1: height, 2: depth, 4: pixels or words(0)}
    form = Squeak(35, fields | {5: palette}) if palette else Squeak(34, fields)
    return Squeak(162, {0: name, 1: form, 2: point(*centre), 5: None})


def sound(name, samples=b"", rate=11025, compressed=None, bits=None):
    original = Squeak(109, {3: Raw(struct.pack(">BI", 12, len(samples) // 2) + samples), 4: rate})
    return Squeak(164, {0: name, 1: original, 4: rate, 5: bits, 6: compressed})


def _contents(name, scripts, variables, lists, media):
    media = media or [image("look")]
    watchers = [(key, Squeak(175, {0: box(0, 0), 8: key, 9: items})) for key, items in dict(lists).items()]
    return {
        6: name,
        7: [part for pair in dict(variables).items() for part in pair],
        8: [[point(10, 10), script] for script in scripts],
        10: media,
        11: media[0],
        20: [part for pair in watchers for part in pair],
    }


def sb_sprite(name, *scripts, variables=(), lists=(), media=None):
    pose = {0: box(240, 180), 4: 0, 13: point(1, 1), 14: 0, 15: "normal", 18: False}
    return Squeak(124, _contents(name, scripts, variables, lists, media) | pose)


def sb_stage(*front_to_back, scripts=(), variables=(), lists=(), media=None):
    own = {2: list(front_to_back), 16: list(front_to_back), 18: 60}
    return Squeak(125, _contents("Stage", scripts, variables, lists, media) | own)


def sb(stage):
    about = _table([])
    return b"ScratchV02" + len(about).to_bytes(4) + about + _table(stage)


def _table(root):
    objects, numbers = [root], {id(root): 1}

    def inline(value):
        if value is None or isinstance(value, bool):
            return {None: b"\1", True: b"\2", False: b"\3"}[value]
        if isinstance(value, int | float):
            return struct.pack(">Bi", 4, value) if isinstance(value, int) else struct.pack(">Bd", 8, value)
        if id(value) not in numbers:
            objects.append(value)
            numbers[id(value)] = len(objects)
        return b"\x63" + numbers[id(value)].to_bytes(3)

    def entry(value):
        match value:
            case Raw(content):
                return content
            case str():
                return struct.pack(">BI", 14, len(value.encode())) + value.encode()
            case bytes():
                return struct.pack(">BI", 11, len(value)) + value
            case list():
                return struct.pack(">BI", 20, len(value)) + b"".join(map(inline, value))
        count = max(value.fields) + 1
        head = bytes([value.kind, 1, count] if value.kind > 99 else [value.kind])
        return head + b"".join(inline(value.fields.get(index)) for index in range(count))

    entries = [entry(value) for value in objects]  # grows as it is walked
    return b"ObjS\1Stch\1" + len(entries).to_bytes(4) + b"".join(entries)
