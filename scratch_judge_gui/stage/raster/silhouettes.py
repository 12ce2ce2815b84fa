"""What a sprite covers, and in which colours, at the whole-numbered points of the stage."""

import math
from functools import lru_cache

import pygame
from pygame import Mask, Surface

from scratch_judge_gui.stage.cache import Cache
from scratch_judge_gui.stage.effects import Tint, Warp
from scratch_judge_gui.stage.figure import Area, Figure
from scratch_judge_gui.stage.pose import Pose
from scratch_judge_gui.stage.raster.sampling import (
    PixelIndexing,
    axes,
    frame_of,
    is_small,
    is_upright,
    sample,
    trim,
    widened,
)
from scratch_judge_gui.stage.raster.surfaces import bytes_in
from scratch_judge_gui.stage.raster.textures import Textures
from scratch_judge_gui.stage.raster.tinting import recoloured, with_opacity


class Silhouettes:
    """Masks and colours come with the place of their top left corner on the stage."""

    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._masks: Cache[Mask] = Cache(megabytes=16)
        self._colours: Cache[Surface] = Cache(megabytes=24)

    def forget(self) -> None:
        self._masks.clear()
        self._colours.clear()

    def covers(self, figure: Figure, x: int, y: int) -> bool:
        point = Area(x, y, x + 1, y + 1).moved(-figure.x, -figure.y)
        # A costume reaches one of its own pixels past its box, and that can be many steps.
        margin = math.ceil(figure.pose.scale * 2)
        left, top, right, bottom = frame_of(figure.pose)
        if not point.shared_with(Area(left - margin, top - margin, right + margin, bottom + margin)):
            return False
        return self._cover(figure, point).get_at((0, 0)).a > 0

    def overlap(self, one: Figure, other: Figure, area: Area) -> bool:
        (mask, left, top), (other_mask, other_left, other_top) = self.mask(one, area), self.mask(other, area)
        offset = other_left - left, other_top - top
        if (hit := mask.overlap(other_mask, offset)) is None:
            return False
        if area.left <= left + hit[0] < area.right and area.top <= top + hit[1] < area.bottom:
            return True
        window = Mask(area.size, fill=True)
        return mask.overlap_mask(other_mask, offset).overlap(window, (area.left - left, area.top - top)) is not None

    def mask(self, figure: Figure, area: Area) -> tuple[Mask, int, int]:
        pose, x, y, warp, _, level = figure
        part = _whole_frame(pose, warp) or _part_for(figure, area)
        key = pose, warp, level, part
        if (mask := self._masks.get(key)) is None:
            mask = pygame.mask.from_surface(self._cover(figure, part), 0)
            self._masks.add(key, mask, math.ceil(part.size[0] / 64) * 8 * part.size[1])
        return mask, x + part.left, y + part.top

    def colours(self, figure: Figure, area: Area, tint: Tint) -> tuple[Surface, int, int]:
        """Premultiplied."""
        part = _part_for(figure, area)
        key = figure.pose, figure.warp, figure.level, part, tint
        if (colours := self._colours.get(key)) is None:
            colours = with_opacity(recoloured(self._plain_colours(figure, part), tint).premul_alpha(), tint)
            self._colours.add(key, colours, bytes_in(colours))
        return colours, figure.x + part.left, figure.y + part.top

    def _cover(self, figure: Figure, part: Area) -> Surface:
        """Scratch spreads a costume's sides over one pixel fewer than its texture has."""
        pose = figure.pose
        border = int(figure.is_blended)
        texture = (self._textures.fattened if border else self._textures.plain)(pose.skin, figure.level)
        reading = PixelIndexing(texture.get_width() - border - 1, texture.get_height() - border - 1, border)
        return sample(texture, reading, pose, figure.warp, axes(pose, part.left, part.top), part.size)

    def _plain_colours(self, figure: Figure, part: Area) -> Surface:
        """Unlike the cover, colour ends exactly at the costume's edges."""
        pose = figure.pose
        texture = self._textures.plain(pose.skin, figure.level)
        sides = axes(pose, part.left, part.top)
        reading = PixelIndexing(texture.get_width() - 1, texture.get_height() - 1)
        colours = sample(texture, reading, pose, figure.warp, sides, part.size)
        trim(colours, sides)
        return colours


def _part_for(figure: Figure, area: Area) -> Area:
    return _whole_frame(figure.pose, figure.warp) or widened(area.moved(-figure.x, -figure.y))


@lru_cache(maxsize=2048)
def _whole_frame(pose: Pose, warp: Warp | None) -> Area | None:
    frame = frame_of(pose)
    return frame if is_small(frame, cheap=is_upright(pose) and not warp) else None
