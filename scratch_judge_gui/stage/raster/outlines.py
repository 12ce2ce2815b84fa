"""Finds a costume's outline among its pixels, as Scratch does: one row for each step, at size 100."""

from __future__ import annotations

import math
from collections.abc import Iterator

from pygame import Surface

from scratch_judge_gui.stage.cache import Cache
from scratch_judge_gui.stage.costumes import Costumes
from scratch_judge_gui.stage.effects import Warp
from scratch_judge_gui.stage.figure import Figure
from scratch_judge_gui.stage.outline import Outline, Point
from scratch_judge_gui.stage.raster.sampling import Axis, PixelIndexing, sample_warped
from scratch_judge_gui.stage.raster.surfaces import gather, to_bgra
from scratch_judge_gui.stage.raster.textures import Textures
from scratch_judge_gui.stage.skin import LARGEST_TEXTURE_SIDE, Skin, singles

_BYTES_FOR_A_CORNER = 112


class Outlines:
    def __init__(self, textures: Textures, costumes: Costumes) -> None:
        self._textures = textures
        self._costumes = costumes
        self._plain: Cache[Outline] = Cache(megabytes=8)
        self._warped: Cache[Outline] = Cache(megabytes=4)

    def forget(self) -> None:
        self._warped.clear()

    def of(self, figure: Figure) -> Outline | None:
        """None if the costume is wholly transparent."""
        skin, warp = figure.pose.skin, figure.warp
        cache, key = self._warped if warp else self._plain, (skin, figure.level, warp)
        if (outline := cache.get(key)) is None:
            texture = self._textures.fattened(skin, figure.level)
            if warp:
                outline = Outline(skin, _row_ends(texture, skin, warp))
            else:
                with self._costumes.untimed():
                    outline = Outline(skin, _row_ends(texture, skin, None))
            cache.add(key, outline, len(outline.corners) * _BYTES_FOR_A_CORNER)
        return outline if outline.corners else None


def _row_ends(texture: Surface, skin: Skin, warp: Warp | None) -> Iterator[Point]:
    """The search from the right starts a step inside the edge, so on a costume of odd width it meets other points."""
    step = math.ceil(max(skin.width, skin.height) / (2 * LARGEST_TEXTURE_SIDE))
    rows, fraction = math.ceil(skin.height / step), skin.width % step
    from_left = _opacities(texture, skin, warp, 0.0, step, (math.ceil(skin.width / step), rows))
    from_right = from_left
    if fraction and skin.width > step:
        from_right = _opacities(texture, skin, warp, fraction, step, (int(skin.width / step), rows))
    for row, (left, right) in enumerate(zip(from_left, from_right, strict=True)):
        if rest := left.lstrip(b"\0"):
            yield (len(left) - len(rest)) * step, row * step
            if rest := right.rstrip(b"\0"):
                yield fraction + (len(rest) - 1) * step, row * step


def _opacities(
    texture: Surface, skin: Skin, warp: Warp | None, left: float, step: int, size: tuple[int, int]
) -> list[bytes]:
    reading = PixelIndexing(texture.get_width() - 2, texture.get_height() - 2, 1)
    if warp:
        sides = Axis(left / skin.width, step / skin.width, 0), Axis(0, 0, step / skin.height)
        found = sample_warped(texture, reading, warp, (skin.width, skin.height), sides, size)
    else:
        across = singles(*((left + column * step) / skin.width for column in range(size[0])))
        down = singles(*(row * step / skin.height for row in range(size[1])))
        columns = [1 + int(place * reading.column_span) for place in across]
        found = gather(texture, columns, [1 + int(place * reading.row_span) for place in down])
    opacities = to_bgra(found)[3::4]
    return [opacities[start : start + size[0]] for start in range(0, len(opacities), size[0])]
