"""Costumes decoded into pixels, with straight alpha."""

from __future__ import annotations

import io

import pygame
from pygame import Surface

from scratch_judge_gui.project import Costume
from scratch_judge_gui.stage.bitmap_header import MOST_BITMAP_PIXELS, bitmap_size
from scratch_judge_gui.stage.cache import Cache
from scratch_judge_gui.stage.costumes import Costumes
from scratch_judge_gui.stage.raster.surfaces import blank, bytes_in
from scratch_judge_gui.stage.skin import LARGEST_TEXTURE_SIDE, Skin, stand_in
from scratch_judge_gui.stage.svg.document import read_svg
from scratch_judge_gui.stage.svg.fonts import FONTS, SERIF


class Textures:
    def __init__(self, costumes: Costumes) -> None:
        self._costumes = costumes
        self._cache: Cache[Surface] = Cache(megabytes=160)

    def plain(self, skin: Skin, level: int) -> Surface:
        if texture := self._cache.get((skin, level)):
            return texture
        with self._costumes.untimed():
            try:
                texture = _render(skin.costume, level) if skin.is_vector else _decode(skin.costume)
            except (ValueError, ArithmeticError, pygame.error):
                self._costumes.warn_of(skin.costume)
                texture = _render(stand_in(skin.costume), 0)
            return self._cache.add((skin, level), texture, bytes_in(texture))

    def fattened(self, skin: Skin, level: int) -> Surface:
        """With one more column and row at the start. Each pixel is the most opaque of four neighbours."""
        if texture := self._cache.get((skin, level, "fat")):
            return texture
        plain = self.plain(skin, level)
        with self._costumes.untimed():
            texture = blank((plain.get_width() + 1, plain.get_height() + 1))
            for corner in ((0, 0), (0, 1), (1, 0), (1, 1)):
                texture.blit(plain, corner, special_flags=pygame.BLEND_RGBA_MAX)
            return self._cache.add((skin, level, "fat"), texture, bytes_in(texture))


def _render(costume: Costume, level: int) -> Surface:
    drawing = read_svg(costume.read() or b"", from_scratch2=costume.from_scratch2)
    scale = 2.0**level
    columns, rows = int(drawing.width * scale), int(drawing.height * scale)
    if not (columns and rows):
        return blank((1, 1))
    fonts = [font.path for font in FONTS.values()] if drawing.root.find_all("text") else None
    return _load(_png_of(drawing.into_markup(columns, rows, scale), fonts))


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


def _decode(costume: Costume) -> Surface:
    texture = _load(costume.read() or b"")
    if costume.read_text_layer and (lettering := costume.read_text_layer()):
        _, columns, rows = bitmap_size(lettering)
        if columns * rows <= MOST_BITMAP_PIXELS:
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
