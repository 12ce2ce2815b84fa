"""`touching color` and `color is touching`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, TypeAlias

import pygame
from pygame import BLEND_PREMULTIPLIED, Mask, Surface

from scratch_judge_gui.engine.colours import Rgb
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.stage.cache import Cache
from scratch_judge_gui.stage.figure import Area, Figure
from scratch_judge_gui.stage.raster.silhouettes import Silhouettes
from scratch_judge_gui.stage.raster.sprites import Sprites
from scratch_judge_gui.stage.raster.surfaces import WHITE, blank, gather


class PenMarks(Protocol):
    version: object

    def surface(self) -> Surface | None: ...


# Something that may show under the sprite, and where their boxes meet.
Layer: TypeAlias = tuple[Figure | PenMarks, Area]

# Colours match if each channel falls in the same band, of this width.
_BANDS = (8, 8, 16)
_OWN_BANDS = (4, 4, 4)
_OWN_TOLERANCE_AS_DRAWN = 2
# Scratch tests this many points, times the layers, from the bottom up. For the rest it looks at the drawn stage.
_MOST_POINTS_SAMPLED = 40_000
_BYTES_FOR_A_LAYER = 300


class ColourSensor:
    def __init__(self, silhouettes: Silhouettes, sprites: Sprites) -> None:
        self._silhouettes = silhouettes
        self._sprites = sprites
        self._answers: Cache[bool] = Cache(megabytes=2)

    def forget(self) -> None:
        self._answers.clear()

    def touches(self, figure: Figure, area: Area, layers: Sequence[Layer], colour: Rgb, own: Rgb | None) -> bool:
        """`layers` runs from back to front. Where there is none, the stage is white."""
        # A script that waits for a colour asks the same thousands of times in a frame.
        seen = [(layer if isinstance(layer, Figure) else layer.version, met) for layer, met in layers]
        question = figure, area, colour, own, *seen
        if (answer := self._answers.get(question)) is None:
            answer = self._look(figure, area, layers, colour, own)
            self._answers.add(question, answer, _BYTES_FOR_A_LAYER * len(layers))
        return answer

    def _look(self, figure: Figure, area: Area, layers: Sequence[Layer], colour: Rgb, own: Rgb | None) -> bool:
        if any(value < 256 - band for value, band in zip(colour, _BANDS, strict=True)):
            if not layers:
                return False
            lefts, tops, rights, bottoms = zip(*(met for _, met in layers), strict=True)
            area = Area(min(lefts), min(tops), max(rights), max(bottoms))
        figure = figure._replace(tint=figure.tint._replace(opacity=1.0))
        width, height = area.size
        rows = -(-_MOST_POINTS_SAMPLED // max(1, (width - 1) * (len(layers) + 1)))
        sampled = area._replace(top=max(area.top, area.bottom - rows))
        if self._touches_as_sampled(figure, sampled, layers, colour, own):
            return True
        drawn = Area(area.left, area.top, area.right - 1, sampled.top - 1)
        return rows < height - 1 and self._touches_as_drawn(figure, drawn, layers, colour, own)

    def _touches_as_sampled(
        self, figure: Figure, area: Area, layers: Sequence[Layer], colour: Rgb, own: Rgb | None
    ) -> bool:
        under = _white(area)
        for layer, _ in layers:
            if isinstance(layer, Figure):
                colours, left, top = self._silhouettes.colours(layer, area, layer.tint)
                under.blit(colours, (left - area.left, top - area.top), special_flags=BLEND_PREMULTIPLIED)
            elif pen := layer.surface():
                columns = _pen_pixels(area.left, area.right, STAGE_WIDTH)
                rows = _pen_pixels(area.top, area.bottom, STAGE_HEIGHT)
                under.blit(gather(pen, columns, rows), (0, 0), special_flags=BLEND_PREMULTIPLIED)
        found = _in_bands(under, colour, _BANDS)
        if not found.count():
            return False
        if own is None:
            mask, left, top = self._silhouettes.mask(figure, area)
        else:
            colours, left, top = self._silhouettes.colours(figure, area, figure.tint)
            mask = _in_bands(colours, own, _OWN_BANDS).overlap_mask(pygame.mask.from_surface(colours, 0), (0, 0))
        return found.overlap(mask, (left - area.left, top - area.top)) is not None

    def _touches_as_drawn(
        self, figure: Figure, area: Area, layers: Sequence[Layer], colour: Rgb, own: Rgb | None
    ) -> bool:
        under, itself, middle = _white(area), blank(area.size), (-area.left, -area.top)
        for layer, _ in layers:
            if isinstance(layer, Figure):
                self._sprites.draw(under, middle, layer)
            elif pen := layer.surface():
                corner = middle[0] - STAGE_WIDTH // 2, middle[1] - STAGE_HEIGHT // 2
                under.blit(pen, corner, special_flags=BLEND_PREMULTIPLIED)
        self._sprites.draw(itself, middle, figure)
        mask = pygame.mask.from_surface(itself, 0) if own is None else _near(itself, own, [_OWN_TOLERANCE_AS_DRAWN] * 3)
        return _in_bands(under, colour, _BANDS).overlap(mask, (0, 0)) is not None


def _white(area: Area) -> Surface:
    surface = blank(area.size)
    surface.fill(WHITE)
    return surface


def _pen_pixels(first: int, end: int, side: int) -> list[int]:
    return [(point + side // 2) * (side - 1) // side for point in range(first, end)]


def _in_bands(surface: Surface, colour: Rgb, bands: Sequence[int]) -> Mask:
    """A band has no middle value, so it is where two ranges that have one overlap."""
    halves = [band // 2 for band in bands]
    upper = [value - value % band + band // 2 for value, band in zip(colour, bands, strict=True)]
    found = _near(surface, upper, halves)
    if not found.count():
        return found
    return found.overlap_mask(_near(surface, [value - 1 for value in upper], halves), (0, 0))


def _near(surface: Surface, colour: Sequence[int], tolerances: Sequence[int]) -> Mask:
    return pygame.mask.from_threshold(surface, colour, [tolerance + 1 for tolerance in tolerances])
