"""Pen lines: round at the ends, and fading over one pixel at the edge."""

import math
from functools import lru_cache

import pygame
from pygame import Surface

from scratch_judge_gui.engine.colours import Rgb
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.stage.cache import Cache
from scratch_judge_gui.stage.marks import Line
from scratch_judge_gui.stage.raster.surfaces import bytes_in, from_bgra

# Scratch shifts these by half a step, so that they fill whole pixels.
_CRISP_WIDTHS = (1, 3)
_FURTHEST = 1e12


class Strokes:
    def __init__(self) -> None:
        self._cache: Cache[Surface] = Cache(megabytes=8)

    def forget(self) -> None:
        self._cache.clear()

    def draw(self, pen: Surface, line: Line) -> None:
        if not sum(map(abs, line[:5])) < _FURTHEST or not line.opacity > 0:
            return
        shift, reach = 0.5 if line.width in _CRISP_WIDTHS else 0.0, (line.width + 1) / 2
        # From here on, the middles of pixels have whole coordinates.
        x0, x1 = (x + shift + STAGE_WIDTH / 2 - 0.5 for x in (line.x0, line.x1))
        y0, y1 = (STAGE_HEIGHT / 2 - y - shift - 0.5 for y in (line.y0, line.y1))
        left, top = max(0, math.floor(min(x0, x1) - reach) + 1), max(0, math.floor(min(y0, y1) - reach) + 1)
        right = min(STAGE_WIDTH, math.ceil(max(x0, x1) + reach))
        bottom = min(STAGE_HEIGHT, math.ceil(max(y0, y1) + reach))
        if left >= right or top >= bottom:
            return
        shape = x0 - left, y0 - top, x1 - x0, y1 - y0, reach, right - left, bottom - top
        key = shape, line.rgb, line.opacity
        if (stroke := self._cache.get(key)) is None:
            stroke = _coloured(_coverage(*shape), (right - left, bottom - top), line.rgb, line.opacity)
            self._cache.add(key, stroke, bytes_in(stroke))
        pen.blit(stroke, (left, top), special_flags=pygame.BLEND_PREMULTIPLIED)


def _coverage(x0: float, y0: float, across: float, down: float, reach: float, width: int, height: int) -> bytearray:
    """For each pixel, from 0 at `reach` from the line to 255 at a step nearer."""
    coverage = bytearray(width * height)
    squared_length = across * across + down * down or 1.0
    hypot = math.hypot
    for row in range(height):
        y, start = row - y0, row * width
        low, high = _span(y, across, down, reach)
        if low > high:
            continue
        first, end = max(0, math.ceil(x0 + low)), min(width, math.floor(x0 + high) + 1)
        solid_first = solid_end = end
        if reach > 2:
            low, high = _span(y, across, down, reach - 1)
            if low < high and (inner := range(max(first, math.ceil(x0 + low)), min(end, math.floor(x0 + high) + 1))):
                solid_first, solid_end = inner.start, inner.stop
                coverage[start + solid_first : start + solid_end] = b"\xff" * len(inner)
        for column in (*range(first, solid_first), *range(solid_end, end)):
            x = column - x0
            along = (x * across + y * down) / squared_length
            along = 0.0 if along < 0 else 1.0 if along > 1 else along
            share = reach - hypot(x - along * across, y - along * down)
            if share > 0:
                coverage[start + column] = 255 if share >= 1 else int(share * 255 + 0.5)
    return coverage


def _span(y: float, across: float, down: float, radius: float) -> tuple[float, float]:
    """Where a row enters and leaves the points within the radius of a line from the origin."""
    crossings: list[float] = []
    for end_x, end_y in ((0.0, 0.0), (across, down)):
        if (square := radius * radius - (y - end_y) ** 2) >= 0:
            crossings += (end_x - math.sqrt(square), end_x + math.sqrt(square))
    if down:
        length = math.hypot(across, down)
        for side in (radius / length, -radius / length):
            if 0 <= (along := (y - side * across) / down) <= 1:
                crossings.append(along * across - side * down)
    return (min(crossings), max(crossings)) if crossings else (1.0, 0.0)


def _coloured(coverage: bytearray, size: tuple[int, int], rgb: Rgb, opacity: float) -> Surface:
    pixels = bytearray(4 * len(coverage))
    for channel, value in enumerate((*rgb[::-1], 255)):
        pixels[channel::4] = coverage.translate(_ramp(round(value * opacity)))
    return from_bgra(pixels, size)


@lru_cache(maxsize=256)
def _ramp(top: int) -> bytes:
    return bytes((share * top + 127) // 255 for share in range(256))
