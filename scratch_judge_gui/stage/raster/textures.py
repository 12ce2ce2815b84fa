"""Costumes decoded into pixels, with straight alpha."""

from __future__ import annotations

import io
import math
from collections.abc import Hashable
from contextlib import AbstractContextManager, nullcontext
from functools import cache

import pygame
from pygame import Surface

from scratch_judge_gui.project import Costume
from scratch_judge_gui.stage.bitmap_header import MOST_BITMAP_PIXELS, bitmap_size, orientation
from scratch_judge_gui.stage.budget import Budget, TooCostly
from scratch_judge_gui.stage.cache import Cache
from scratch_judge_gui.stage.costumes import Costumes
from scratch_judge_gui.stage.raster.surfaces import blank, bytes_in
from scratch_judge_gui.stage.skin import LARGEST_TEXTURE_SIDE, Skin, stand_in
from scratch_judge_gui.stage.svg.cost import seconds_to_draw, seconds_to_read
from scratch_judge_gui.stage.svg.document import read_svg
from scratch_judge_gui.stage.svg.fonts import FONTS, SERIF

_SECONDS_TO_DECODE_A_PIXEL = 25e-9
_SECONDS_TO_REFUSE = 1.0
# By Exif orientation: whether to mirror a photo, and then how far to turn it to the left.
_UPRIGHTING = {
    2: (True, 0),
    3: (False, 180),
    4: (True, 180),
    5: (True, 90),
    6: (False, 270),
    7: (True, 270),
    8: (False, 90),
}


class Textures:
    def __init__(self, costumes: Costumes) -> None:
        self._costumes = costumes
        self._cache: Cache[Surface] = Cache(megabytes=160)
        self._made_in_this_run: set[Hashable] = set()
        self._lowest_refused: dict[Skin, int] = {}

    def forget(self) -> None:
        """Starts on the next run. The textures stay."""
        self._made_in_this_run.clear()

    def plain(self, skin: Skin, level: int) -> Surface:
        if texture := self._cache.get((skin, level)):
            return texture
        with self._making((skin, level)):
            texture = self._decoded(skin, level) or _stand_in()
            return self._cache.add((skin, level), texture, bytes_in(texture))

    def fattened(self, skin: Skin, level: int) -> Surface:
        """With one more column and row at the start. Each pixel is the most opaque of four neighbours."""
        if texture := self._cache.get((skin, level, "fat")):
            return texture
        plain = self.plain(skin, level)
        with self._making((skin, level, "fat")):
            texture = blank((plain.get_width() + 1, plain.get_height() + 1))
            for corner in ((0, 0), (0, 1), (1, 0), (1, 1)):
                texture.blit(plain, corner, special_flags=pygame.BLEND_RGBA_MAX)
            return self._cache.add((skin, level, "fat"), texture, bytes_in(texture))

    def _making(self, key: Hashable) -> AbstractContextManager[object]:
        """A run that needs more textures than are kept pays for making them again, or it could go on for ever."""
        if key in self._made_in_this_run:
            return nullcontext()
        self._made_in_this_run.add(key)
        return self._costumes.untimed()

    def _decoded(self, skin: Skin, level: int) -> Surface | None:
        """A drawing that costs too much to enlarge is made at its own size, and only then given up."""
        budget = self._costumes.budget
        for each in dict.fromkeys((level, min(level, 0))):
            if each < self._lowest_refused.get(skin, math.inf):
                try:
                    return _render(skin.costume, each, budget) if skin.is_vector else _decode(skin.costume, budget)
                except (ValueError, ArithmeticError, pygame.error) as error:
                    self._lowest_refused[skin] = each
                    if each <= 0:
                        self._costumes.warn_of(skin.costume, error)
        return None


@cache
def _stand_in() -> Surface:
    """For a costume that has a size but no pixels. It fills that size."""
    return _render(stand_in(Costume("", "png", lambda: None)), 0, Budget())


def _render(costume: Costume, level: int, budget: Budget) -> Surface:
    content = costume.read() or b""
    budget.pay((costume, level, "read"), seconds_to_read(content))
    drawing = read_svg(content, from_scratch2=costume.from_scratch2)
    scale = 2.0**level
    columns, rows = int(drawing.width * scale), int(drawing.height * scale)
    if not (columns and rows):
        return blank((1, 1))
    drawing.prepare()
    try:
        seconds = seconds_to_draw(drawing.root, complex(columns, rows), scale)
    except TooCostly:
        budget.pay((costume, level, "refuse"), _SECONDS_TO_REFUSE)
        raise
    budget.pay((costume, level, "draw"), seconds)
    fonts = [font.path for font in FONTS.values()] if drawing.root.find_all("text") else None
    return _load(_png_of(drawing.markup(columns, rows, scale), fonts))


def _png_of(markup: str, fonts: list[str] | None) -> bytes:
    import resvg_py

    try:
        return resvg_py.svg_to_bytes(
            svg_string=markup,
            dpi=96,
            skip_system_fonts=True,
            font_files=fonts,
            font_family=SERIF.family,
            serif_family=SERIF.family,
            image_rendering="optimize_speed",
        )
    except BaseException as error:
        # A panic in Rust arrives as this, which is no Exception and cannot be imported.
        if type(error).__name__ == "PanicException":
            raise ValueError(str(error)) from None
        raise


def _decode(costume: Costume, budget: Budget) -> Surface:
    content = costume.read() or b""
    budget.pay(costume, math.prod(bitmap_size(content)[1:]) * _SECONDS_TO_DECODE_A_PIXEL)
    texture = _load(content)
    if way := _UPRIGHTING.get(orientation(content)):
        texture = pygame.transform.rotate(pygame.transform.flip(texture, way[0], False), way[1])
    if costume.read_text_layer and (lettering := costume.read_text_layer()):
        _, columns, rows = bitmap_size(lettering)
        if columns * rows <= MOST_BITMAP_PIXELS:
            budget.pay((costume, "text"), columns * rows * _SECONDS_TO_DECODE_A_PIXEL)
            texture.blit(_load(lettering), (0, 0))
    # Scratch keeps every bitmap at two pixels for a step.
    if costume.resolution == 1 and max(texture.get_size()) <= LARGEST_TEXTURE_SIDE // 2:
        return pygame.transform.scale_by(texture, 2)
    return texture


def _load(content: bytes) -> Surface:
    image = pygame.image.load(io.BytesIO(content))
    texture = blank(image.get_size())
    texture.blit(image, (0, 0))
    return texture
