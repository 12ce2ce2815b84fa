"""Finds the pixel of a texture that lies under each point of an area."""

import math
from array import array
from itertools import count, islice
from operator import getitem
from typing import NamedTuple

from pygame import Surface

from scratch_judge_gui.stage.effects import Warp
from scratch_judge_gui.stage.figure import Area
from scratch_judge_gui.stage.pose import Pose
from scratch_judge_gui.stage.raster.surfaces import from_bgra, gather

# A point exactly on a costume's top or left edge is inside it, whatever rounding says.
_NUDGE = 1e-9
# Beyond this many points, only the surroundings of a question are worked out.
_MOST_POINTS_TURNED = 160 * 160
_MOST_POINTS_UPRIGHT = 1_000_000
_GRID = 32


class Axis(NamedTuple):
    """A place along one side of a costume, from 0 to 1, for each column and row of an area."""

    start: float
    per_column: float
    per_row: float


class PixelIndexing(NamedTuple):
    """How a place becomes a pixel's index: `offset + floor(place * span)`, for columns and for rows."""

    column_span: int
    row_span: int
    offset: int = 0


def axes(pose: Pose, left: float, top: float, step: float = 1.0) -> tuple[Axis, Axis]:
    """For points `step` apart, from that far right of and below the sprite's place."""
    (left_x, left_y), (down_x, down_y) = pose.leftwards, pose.downwards
    size = left_x * down_y - left_y * down_x
    x, y = left - pose.middle[0], -top - pose.middle[1]
    return (
        Axis(0.5 - (x * down_y - y * down_x) / size + _NUDGE, -step * down_y / size, -step * down_x / size),
        Axis(0.5 + (y * left_x - x * left_y) / size + _NUDGE, -step * left_y / size, -step * left_x / size),
    )


def is_upright(pose: Pose) -> bool:
    return pose.direction % 180 == 90


def frame_of(pose: Pose, scale: float = 1.0) -> Area:
    """All that the pose can cover, counted from the sprite's place."""
    (x, y), (across, up) = pose.middle, pose.reach
    return Area(
        math.floor((x - across) * scale) - 1,
        math.floor((-y - up) * scale) - 1,
        math.ceil((x + across) * scale) + 2,
        math.ceil((-y + up) * scale) + 2,
    )


def is_small(frame: Area, *, cheap: bool) -> bool:
    """Whether all of it is worked out at once."""
    left, top, right, bottom = frame
    return (right - left) * (bottom - top) <= (_MOST_POINTS_UPRIGHT if cheap else _MOST_POINTS_TURNED)


def widened(wanted: Area) -> Area:
    """An area that covers the wanted one, and that later questions are likely to want again."""
    left, top, right, bottom = wanted
    return Area(left - left % _GRID, top - top % _GRID, right + -right % _GRID, bottom + -bottom % _GRID)


def sample(
    texture: Surface,
    reading: PixelIndexing,
    pose: Pose,
    warp: Warp | None,
    sides: tuple[Axis, Axis],
    size: tuple[int, int],
) -> Surface:
    across, down = sides
    if warp:
        return sample_warped(texture, reading, warp, (pose.skin.width, pose.skin.height), sides, size)
    columns, rows = (
        _scaled(across, reading.column_span, reading.offset),
        _scaled(down, reading.row_span, reading.offset),
    )
    if not is_upright(pose):
        return _sample_turned(texture, columns, rows, size)
    return gather(
        texture,
        [math.floor(columns.start + columns.per_column * at) for at in range(size[0])],
        [math.floor(rows.start + rows.per_row * at) for at in range(size[1])],
    )


def sample_warped(
    texture: Surface,
    reading: PixelIndexing,
    warp: Warp,
    skin_size: tuple[float, float],
    sides: tuple[Axis, Axis],
    size: tuple[int, int],
) -> Surface:
    (across, down), (width, height), (skin_width, skin_height) = sides, texture.get_size(), skin_size
    column_span, row_span, offset = reading
    pixels, result = _pixels_of(texture), array("I")
    tile, bend, floor = warp.tile, warp.bend, math.floor
    for line in range(size[1]):
        xs = count(across.start + line * across.per_row, across.per_column)
        ys = count(down.start + line * down.per_row, down.per_column)
        for x, y in islice(zip(xs, ys, strict=False), size[0]):
            if 0 <= x < 1 and 0 <= y < 1:
                x, y = bend(tile(x, skin_width), tile(y, skin_height))
            column, row = floor(x * column_span) + offset, floor(y * row_span) + offset
            result.append(pixels[row * width + column] if 0 <= column < width and 0 <= row < height else 0)
    return from_bgra(result.tobytes(), size)


def trim(surface: Surface, sides: tuple[Axis, Axis]) -> None:
    """Clears the points that lie outside the costume. Its edges count as inside."""
    width, height = surface.get_size()
    for line in range(height):
        for side in sides:
            first, end = _inside(side.start + line * side.per_row, side.per_column, 1 + 20 * _NUDGE, width)
            if first > 0:
                surface.fill(0, (0, line, min(first, width), 1))
            if end < width:
                surface.fill(0, (max(end, 0), line, width, 1))


def _scaled(axis: Axis, span: int, offset: int) -> Axis:
    return Axis(axis.start * span + offset, axis.per_column * span, axis.per_row * span)


def _pixels_of(texture: Surface) -> memoryview:
    return memoryview(texture.get_view("0")).cast("I")  # type: ignore[arg-type]


def _sample_turned(texture: Surface, columns: Axis, rows: Axis, size: tuple[int, int]) -> Surface:
    """Each line of the result crosses the texture once, so no point within that stretch needs a check."""
    width, height = texture.get_size()
    pixels = _pixels_of(texture)
    lines = [pixels[start : start + width] for start in range(0, width * height, width)]
    result = array("I", bytes(4 * size[0] * size[1]))
    floor, across, down = math.floor, columns.per_column, rows.per_column
    for line in range(size[1]):
        x, y = columns.start + line * columns.per_row, rows.start + line * rows.per_row
        (first_x, end_x), (first_y, end_y) = _inside(x, across, width, size[0]), _inside(y, down, height, size[0])
        first, end = max(first_x, first_y), min(end_x, end_y)
        if first < end:
            xs, ys = map(floor, count(x + first * across, across)), map(floor, count(y + first * down, down))
            found = islice(map(getitem, map(lines.__getitem__, ys), xs), end - first)
            result[line * size[0] + first : line * size[0] + end] = array("I", list(found))
    return from_bgra(result.tobytes(), size)


def _inside(start: float, step: float, limit: float, points: int) -> tuple[int, int]:
    """The range of points at which `start + point * step` lies between 0 and the limit, clear of rounding."""
    low, high = _NUDGE / 2, limit - 10 * _NUDGE
    if abs(step) < _NUDGE / 10_000:
        return (0, points) if low <= start < high else (0, 0)
    first, last = sorted(((low - start) / step, (high - start) / step))
    return max(0, math.ceil(first)), min(points, math.floor(last) + 1)
