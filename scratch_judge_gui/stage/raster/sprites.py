"""Draws a sprite as it is seen."""

import math

import pygame
from pygame import Surface

from scratch_judge_gui.stage.cache import Cache
from scratch_judge_gui.stage.effects import Tint, Warp
from scratch_judge_gui.stage.figure import Area, Figure
from scratch_judge_gui.stage.pose import Pose
from scratch_judge_gui.stage.raster.sampling import (
    Axis,
    PixelIndexing,
    axes,
    frame_of,
    is_upright,
    sample,
    sample_warped,
    widened,
)
from scratch_judge_gui.stage.raster.surfaces import blank, bytes_in, gather
from scratch_judge_gui.stage.raster.textures import Textures
from scratch_judge_gui.stage.raster.tinting import recoloured, with_opacity
from scratch_judge_gui.stage.skin import Skin

# A larger picture is made only where it is seen, and is not smoothed.
_MOST_PIXELS_SMOOTHED = 3_000_000
# Whirl and fisheye move each pixel by itself.
_MOST_PIXELS_BENT = 240 * 180
_BORDER = 2

# A premultiplied picture, and its top left corner in pixels from the sprite's place.
Patch = tuple[Surface, int, int]


class Sprites:
    def __init__(self, textures: Textures) -> None:
        self._textures = textures
        self._dressed: Cache[Surface] = Cache(megabytes=32)
        self._patches: Cache[Patch] = Cache(megabytes=48)

    def forget(self) -> None:
        self._dressed.clear()
        self._patches.clear()

    def draw(self, canvas: Surface, middle: tuple[int, int], figure: Figure, scale: float = 1.0) -> None:
        """`middle` is where the stage's middle lies on the canvas."""
        if not figure.tint.opacity:
            return
        x, y = middle[0] + round(figure.x * scale), middle[1] + round(figure.y * scale)
        frame = frame_of(figure.pose, scale)
        if (seen := frame.shared_with(Area(-x, -y, canvas.get_width() - x, canvas.get_height() - y))) is None:
            return
        is_huge = math.prod(frame.size) > _MOST_PIXELS_SMOOTHED
        part = widened(seen) if is_huge else frame
        tint = Tint(figure.tint.hue, figure.tint.brightness)
        key = figure.pose, figure.warp, tint, scale, part
        if (patch := self._patches.get(key)) is None:
            texture = self._dress(figure.pose.skin, figure.pose.scale * scale, figure.warp, tint)
            if is_huge or (is_upright(figure.pose) and not figure.is_blended and _is_crisp(figure.pose, scale)):
                patch = _sampled(texture, figure.pose, scale, part)
            else:
                patch = _transformed(texture, figure.pose, scale)
            self._patches.add(key, patch, bytes_in(patch[0]))
        picture, left, top = patch
        canvas.blit(with_opacity(picture, figure.tint), (x + left, y + top), special_flags=pygame.BLEND_PREMULTIPLIED)

    def _dress(self, skin: Skin, scale: float, warp: Warp | None, tint: Tint) -> Surface:
        """The texture with its effects, premultiplied."""
        level = skin.level_for(scale)
        key = skin, level, warp, tint
        if (texture := self._dressed.get(key)) is None:
            texture = self._textures.plain(skin, level)
            texture = recoloured(_warped(texture, skin, warp) if warp else texture, tint).premul_alpha()
            self._dressed.add(key, texture, bytes_in(texture))
        return texture


def _is_crisp(pose: Pose, scale: float) -> bool:
    """Scratch never smooths a bitmap, nor a drawing whose texture is about as large as it is shown."""
    return not pose.skin.is_vector or 0.99 < pose.scale * scale / 2.0 ** pose.skin.level_for(pose.scale * scale) <= 1


def _warped(texture: Surface, skin: Skin, warp: Warp) -> Surface:
    width, height = texture.get_size()
    if warp.bends:
        shrink = min(1.0, math.sqrt(_MOST_PIXELS_BENT / (width * height)))
        columns, rows = math.ceil(width * shrink), math.ceil(height * shrink)
        sides = Axis(0.5 / columns, 1 / columns, 0), Axis(0.5 / rows, 0, 1 / rows)
        bend = warp._replace(tiles=None, block_side=0.0)
        texture = sample_warped(texture, PixelIndexing(width, height), bend, (1, 1), sides, (columns, rows))
        if not (warp.tiles or warp.block_side):
            return texture

    def tiled(points: int, side: float, pixels: int) -> list[int]:
        return [min(int(warp.tile((at + 0.5) / points, side) * pixels), pixels - 1) for at in range(points)]

    columns, rows = texture.get_size()
    return gather(texture, tiled(width, skin.width, columns), tiled(height, skin.height, rows))


def _sampled(texture: Surface, pose: Pose, scale: float, part: Area) -> Patch:
    sides = axes(pose, (part.left + 0.5) / scale, (part.top + 0.5) / scale, 1 / scale)
    return sample(texture, PixelIndexing(*texture.get_size()), pose, None, sides, part.size), part.left, part.top


def _transformed(texture: Surface, pose: Pose, scale: float) -> Patch:
    """Many times faster than sampling, and out by up to half a pixel."""
    smooth = pose.skin.is_vector
    x, y = pose.middle[0] * scale, -pose.middle[1] * scale
    width, height = pose.skin.width * pose.scale * scale, pose.skin.height * pose.scale * scale
    turn = 90 - pose.direction
    across, down = (y, x) if turn % 180 == 90 else (x, y)
    if turn % 90 == 0:
        width, height = (round(at + side / 2) - round(at - side / 2) for at, side in ((across, width), (down, height)))
    resize = pygame.transform.smoothscale if smooth else pygame.transform.scale
    picture = resize(texture, (max(1, round(width)), max(1, round(height))))
    if pose.mirrored:
        picture = pygame.transform.flip(picture, True, False)
    if smooth and turn % 90:
        bordered = blank((picture.get_width() + 2 * _BORDER, picture.get_height() + 2 * _BORDER))
        bordered.blit(picture, (_BORDER, _BORDER), special_flags=pygame.BLEND_RGBA_ADD)
        picture = pygame.transform.rotozoom(bordered, turn, 1)
    elif turn:
        picture = pygame.transform.rotate(picture, turn)
    return picture, round(x - picture.get_width() / 2), round(y - picture.get_height() / 2)
