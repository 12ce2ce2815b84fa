"""Tells a pupil's own pictures and sounds from those that anybody can choose in Scratch."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

from scratch_judge_gui.project import Costume, Sound

LIBRARY_FILE = Path(__file__).with_name("library.json")
HASH_DIGITS = 10

# Scratch's paint editor writes none of these. The programs of the library's artists do.
_DRAWN_ELSEWHERE = re.compile(rb"<title|<desc|Generator:|sketch:|inkscape:|sodipodi:")
# Every new project has the cat, as "costume1" in some language, and each version of Scratch saved it differently.
_CAT_COLOURS = re.compile(rb"#faa51d|#001026", re.IGNORECASE)
_FREE_SHAPE = re.compile(rb"<(?:path|polygon|polyline|text|image)\b")
_PLAIN_SHAPE = re.compile(rb"<(?:rect|circle|ellipse|line)\b")
# The editor paints and records in these. A JPEG or an MP3 was found somewhere, where a classmate may find it too.
_MADE_IN_SCRATCH = ("svg", "png", "wav")
_FEWEST_BYTES = 200
_BLANK_BITMAP_BYTES = 16_000


def own_hash(asset: Costume | Sound) -> str | None:
    """The hash of a picture or sound that a pupil may have made. None for the library's, and for a blank.

    Scratch rewrites some of the library's files as it loads them, so a name from the library is enough to rule one out.
    """
    hashes, names = _library()
    if asset.format not in _MADE_IN_SCRATCH or plain_name(asset.name) in names or not (content := asset.read()):
        return None
    digest = hashlib.md5(content, usedforsecurity=False).hexdigest()
    if digest[:HASH_DIGITS] in hashes:
        return None
    if asset.format == "svg":
        return digest if _is_drawing(content) else None
    return None if len(content) < _FEWEST_BYTES or _is_blank_bitmap(content) else digest


def plain_name(name: str) -> str:
    """Without the number that Scratch adds to a second one of the same name."""
    return name.casefold().rstrip("0123456789 ")


def _is_drawing(svg: bytes) -> bool:
    has_shapes = bool(_FREE_SHAPE.search(svg)) or len(_PLAIN_SHAPE.findall(svg)) > 1
    return has_shapes and not _DRAWN_ELSEWHERE.search(svg) and not _CAT_COLOURS.search(svg)


def _is_blank_bitmap(content: bytes) -> bool:
    """A backdrop that is empty or of one colour packs to a few bytes for each thousand pixels."""
    if not content.startswith(b"\x89PNG") or len(content) > _BLANK_BITMAP_BYTES:
        return False
    size = int.from_bytes(content[16:20]), int.from_bytes(content[20:24])
    return size in ((480, 360), (960, 720)) and len(content) * 40 < size[0] * size[1]


@cache
def _library() -> tuple[frozenset[str], frozenset[str]]:
    listed = json.loads(LIBRARY_FILE.read_text(encoding="utf-8"))
    return frozenset(listed["hashes"].split()), frozenset(listed["names"])
