"""The seven graphic effects, in the two groups that the renderer treats apart."""

import math
from functools import lru_cache
from typing import NamedTuple

from scratch_judge_gui.engine.arithmetic import clamp, round_nearest

_MOST_TILES = 512
_LARGEST_VALUE = 1e9


class Warp(NamedTuple):
    """The effects that change a costume's shape. Places in a costume run from 0 to 1."""

    tiles: float | None
    block_side: float
    twist: float
    bulge: float

    def tile(self, place: float, side: float) -> float:
        """Mosaic and pixelate, along a side of that length."""
        if self.tiles:
            place = self.tiles * place % 1
        if self.block_side:
            blocks = side / self.block_side
            place = (math.floor(place * blocks) + 0.5) / blocks
        return place

    @property
    def bends(self) -> bool:
        return self.twist != 0 or self.bulge != 1

    def bend(self, across: float, down: float) -> tuple[float, float]:
        """Whirl and fisheye."""
        across, down = across - 0.5, down - 0.5
        distance = 2 * math.hypot(across, down)
        if 0 < distance < 1:
            angle = self.twist * (1 - distance) ** 2
            stretch = distance**self.bulge / distance
            cos, sin = stretch * math.cos(angle), stretch * math.sin(angle)
            across, down = cos * across + sin * down, cos * down - sin * across
        return across + 0.5, down + 0.5


class Tint(NamedTuple):
    """The effects that change its colours. `hue` is in turns, and even a whole turn tinges the greys."""

    hue: float | None = None
    brightness: float = 0.0
    opacity: float = 1.0


@lru_cache(maxsize=1024)
def split_effects(effects: tuple[float, ...]) -> tuple[Warp | None, Tint]:
    colour, fisheye, whirl, pixelate, mosaic, brightness, ghost = (
        0.0 if math.isnan(value) else clamp(value, -_LARGEST_VALUE, _LARGEST_VALUE) for value in effects
    )
    warp = Warp(
        tiles=min(round_nearest(abs(mosaic) / 10 + 1), _MOST_TILES) if mosaic else None,
        block_side=max(abs(pixelate) / 10, 1 / _LARGEST_VALUE) if pixelate else 0.0,
        twist=math.radians(-whirl),
        bulge=max(0.0, 1 + fisheye / 100),
    )
    tint = Tint(colour / 200 % 1 if colour else None, clamp(brightness / 100, -1, 1), 1 - clamp(ghost / 100, 0, 1))
    return (warp if fisheye or whirl or pixelate or mosaic else None), tint
