"""A Scratch 1.4 file. As in the editor, it is first turned into a Scratch 2 project, without its monitors."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project.errors import MAX_ASSET_BYTES, MAX_NESTING, MAX_SB_VALUES, Damaged, too_deep
from scratch_judge_gui.project.json_values import JsonObject, as_list, as_number, as_text, item
from scratch_judge_gui.project.media import Files, Media, Notices
from scratch_judge_gui.project.model import Project
from scratch_judge_gui.project.sb1_images import PIXELS, form_shape, form_to_png, is_drawable
from scratch_judge_gui.project.sb1_objects import (
    Colour,
    LargeInteger,
    ObjectKind,
    Record,
    Words,
    field,
    is_a,
    read_stage,
)
from scratch_judge_gui.project.sb1_sounds import read_recording
from scratch_judge_gui.project.sb2 import read_sb2

# Fields of the stage and of sprites,
_BOX, _CHILDREN, _FLAGS, _NAME, _VARIABLES, _SCRIPTS, _MEDIA, _COSTUME, _LISTS = 0, 2, 4, 6, 7, 8, 10, 11, 20
# of only one of them,
_LIBRARY, _TEMPO = 16, 18
_SCALE, _ROTATION, _ROTATION_STYLE, _DRAGGABLE = 13, 14, 15, 18
# of a list, and of a costume or a sound.
_LIST_NAME, _LIST_ITEMS = 8, 9
_MEDIA_NAME, _FORM, _CENTRE, _JPEG, _FORM_WITH_TEXT = 0, 1, 2, 4, 5

_CHARACTERS_FOR_ONE_READ = 64
_LARGE_INTEGER = Message(
    "project.large_integer",
    "A whole number beyond about a billion in this Scratch 1.4 project becomes 0, as in Scratch 3.",
)
_NAME_A_PLACE = ("getAttribute:of:", "gotoSpriteOrMouse:", "distanceTo:", "pointTowards:", "touching:")


def read_sb1(content: bytes, notices: Notices) -> Project:
    converter = _converter_for(content, notices)
    return read_sb2(converter.stage(read_stage(content)), Media(converter.files, notices), notices)


def files_of_sb1(content: bytes) -> Files:
    converter = _converter_for(content, Notices())
    converter.stage(read_stage(content))
    return converter.files


def _converter_for(content: bytes, notices: Notices) -> "_Converter":
    return _Converter(notices, most_reads=min(len(content), 2 * MAX_SB_VALUES) + 10_000)


class _ConvertedFiles:
    """Images and sounds are converted only when they are read."""

    def __init__(self) -> None:
        self.makers: dict[str, Callable[[], bytes]] = {}
        self.sizes: dict[str, int] = {}

    def has(self, name: str) -> bool:
        return name in self.makers

    def size(self, name: str) -> int:
        return self.sizes.get(name, 0)

    def asset(self, name: str) -> bytes | None:
        return self.makers[name]()

    def sound_seconds(self, name: str, saved_seconds: float) -> float | None:
        return saved_seconds


class _Converter:
    def __init__(self, notices: Notices, most_reads: int) -> None:
        self.files = _ConvertedFiles()
        self._notices = notices
        # An object can be referred to from many places, so a small file could otherwise unfold without end.
        self._reads_left = most_reads
        self._open_blocks: set[int] = set()
        self._image_numbers: dict[tuple[object, ...], float] = {}
        self._sprite_name = ""

    def stage(self, stage: Record) -> JsonObject:
        library = {id(sprite): float(place) for place, sprite in enumerate(self._items(field(stage, _LIBRARY)))}
        back_to_front = [
            child for child in self._items(field(stage, _CHILDREN))[::-1] if is_a(child, ObjectKind.SPRITE)
        ]
        return self._contents(stage) | {
            "tempoBPM": field(stage, _TEMPO),
            "children": [
                self._contents(sprite) | _pose(sprite) | {"indexInLibrary": library.get(id(sprite), -1.0)}
                for sprite in back_to_front
            ],
        }

    def _contents(self, owner: Record) -> JsonObject:
        self._sprite_name = as_text(self._plain(field(owner, _NAME)))
        variables, media = self._items(field(owner, _VARIABLES)), self._items(field(owner, _MEDIA))
        costumes = [self._costume(image) for image in media if is_a(image, ObjectKind.IMAGE)]
        # The editor finds the current costume by its pixels, so of two that look alike it takes the first.
        worn = self._costume(field(owner, _COSTUME))["baseLayerID"]
        return {
            "objName": self._sprite_name,
            "variables": [
                {"name": self._plain(name), "value": self._plain(value)}
                for name, value in zip(variables[::2], variables[1::2], strict=False)
            ],
            "lists": [self._list(items) for items in self._items(field(owner, _LISTS))[1::2]],
            "scripts": [self._script(script) for script in self._items(field(owner, _SCRIPTS))],
            "costumes": costumes,
            "currentCostumeIndex": next(
                (float(index) for index, costume in enumerate(costumes) if costume["baseLayerID"] == worn), 0.0
            ),
            "sounds": [self._sound(sound) for sound in media if is_a(sound, ObjectKind.SOUND)],
        }

    def _list(self, saved: object) -> JsonObject:
        contents = [self._plain(value) for value in self._items(field(saved, _LIST_ITEMS))]
        return {"listName": self._plain(field(saved, _LIST_NAME)), "contents": contents}

    def _script(self, saved: object) -> list[object]:
        return [*_point(item(saved, 0)), self._blocks(as_list(item(saved, 1)), 0)]

    def _blocks(self, saved: list[object], depth: int) -> list[object]:
        """A block or a stack. Each C-block is two arrays deep."""
        if id(saved) in self._open_blocks:
            raise Damaged(
                Message("project.ring", 'blocks in "{sprite}" are linked in a ring', sprite=self._sprite_name)
            )
        if depth > 2 * MAX_NESTING + 1:
            raise too_deep(self._sprite_name)
        self._open_blocks.add(id(saved))
        parts = [
            self._blocks(part, depth + 1) if isinstance(part, list) else self._plain(part)
            for part in self._items(saved)
        ]
        self._open_blocks.remove(id(saved))
        return _as_in_scratch2(parts) if isinstance(item(parts, 0), str) else parts

    def _plain(self, value: object) -> object:
        """The value as Scratch 2's JSON would have it."""
        if is_a(value, ObjectKind.SPRITE):
            value = field(value, _NAME)
        elif is_a(value, ObjectKind.STAGE):
            return "_stage_"
        if isinstance(value, str):
            self._spend(len(value) // _CHARACTERS_FOR_ONE_READ)
            return value
        if isinstance(value, Colour):
            return float(value.red << 16 | value.green << 8 | value.blue)
        if isinstance(value, LargeInteger):
            self._notices.add(_LARGE_INTEGER)
            return 0.0
        return value if isinstance(value, bool | float) and math.isfinite(value) else None

    def _costume(self, image: object) -> JsonObject:
        form, jpeg = field(image, _FORM), field(image, _JPEG)
        if is_a(field(image, _FORM_WITH_TEXT), ObjectKind.FORM, ObjectKind.COLOUR_FORM):
            form, jpeg = field(image, _FORM_WITH_TEXT), None
        is_jpeg = isinstance(jpeg, bytes)
        pixels = jpeg if is_jpeg else field(form, PIXELS)
        pixels = pixels.content if isinstance(pixels, Words) else pixels if isinstance(pixels, bytes) else b""
        self._spend(len(pixels) // 4096)
        number = self._image_numbers.setdefault((form_shape(form), pixels), float(len(self._image_numbers)))
        if is_jpeg and len(pixels) <= MAX_ASSET_BYTES:
            self.files.makers.setdefault(f"{number:.0f}.jpg", lambda: pixels)
            self.files.sizes[f"{number:.0f}.jpg"] = len(pixels)
        elif not is_jpeg and is_drawable(form):
            self.files.makers.setdefault(f"{number:.0f}.png", partial(form_to_png, form))
            self.files.sizes[f"{number:.0f}.png"] = 4 * math.prod(form_shape(form)[:2])
        x, y = _point(field(image, _CENTRE))
        return {
            "costumeName": self._plain(field(image, _MEDIA_NAME)),
            "baseLayerID": number,
            "baseLayerMD5": ".jpg" if is_jpeg else ".png",
            "rotationCenterX": x,
            "rotationCenterY": y,
        }

    def _sound(self, saved: object) -> JsonObject:
        sound = {"soundName": self._plain(field(saved, _MEDIA_NAME))}
        if recording := read_recording(saved):
            number = len(self.files.makers)
            self.files.makers[f"{number}.wav"] = recording.wav
            sound.update(soundID=float(number), sampleCount=float(recording.sample_count), rate=float(recording.rate))
        return sound

    def _items(self, collection: object) -> list[Any]:
        items = as_list(collection)
        self._spend(len(items) + 1)
        return items

    def _spend(self, reads: int) -> None:
        self._reads_left -= reads
        if self._reads_left < 0:
            raise Damaged(Message("project.tangle", "its objects are linked in a tangle"))


def _point(saved: object) -> tuple[float, float]:
    """A point, or the top left corner of a rectangle."""
    return as_number(field(saved, 0)), as_number(field(saved, 1))


def _pose(sprite: Record) -> JsonObject:
    left, top = _point(field(sprite, _BOX))
    centre_x, centre_y = _point(field(field(sprite, _COSTUME), _CENTRE))
    millionths = as_number(as_number(field(sprite, _ROTATION)) * 1e6)
    return {
        "scratchX": left + centre_x - 240,
        "scratchY": 180 - (top + centre_y),
        "scale": field(field(sprite, _SCALE), 0),
        "direction": math.floor(millionths + 0.5) / 1e6 - 270,
        "rotationStyle": field(sprite, _ROTATION_STYLE),
        "isDraggable": field(sprite, _DRAGGABLE) is True,
        "visible": int(as_number(field(sprite, _FLAGS))) & 1 == 0,
    }


def _as_in_scratch2(block: list[object]) -> list[object]:
    """Rewrites the blocks that Scratch 1.4 wrote in another way."""
    first, second, third = (item(block, index) for index in (1, 2, 3))
    match item(block, 0):
        case "EventHatMorph":
            return ["whenGreenFlag"] if first == "Scratch-StartClicked" else ["whenIReceive", first]
        case "KeyEventHatMorph":
            return ["whenKeyPressed", first]
        case "MouseClickEventHatMorph":
            return ["whenClicked"]
        case "changeVariable":
            return [second, first, third]
        case "getParam":
            return ["getParam", first, second, third or "r"]
        case "abs" | "sqrt" as function:
            return ["computeFunction:of:", function, first]
        case "\\\\":
            return ["%", *block[1:]]
        case "doReturn":
            return ["stopScripts", "this script"]
        case "stopAll":
            return ["stopScripts", "all"]
        case "stopScripts" if first == "other scripts":
            return ["stopScripts", "other scripts in sprite"]
        case "showBackground:":
            return ["startScene", first]
        case "nextBackground":
            return ["nextScene"]
        case "doForeverIf":
            return ["doForever", [["doIf", first, second]]]
        case name if name in _NAME_A_PLACE and block[-1] in ("mouse", "edge"):
            return [*block[:-1], f"_{block[-1]}_"]
    return block
