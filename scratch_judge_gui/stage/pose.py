"""A skin, turned and sized. Scratch draws sprites at whole steps, so a pose looks the same wherever it stands."""

import math

from scratch_judge_gui.engine.arithmetic import round_down, round_nearest, round_up
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH, Box
from scratch_judge_gui.stage.skin import Skin, singles

# The part of a sprite that the fence keeps on the stage.
FENCE_WIDTH = 15

_SMALLEST_SIDE = 1e-6
_LARGEST_SIDE = 1e9


class Pose:
    """The costume's middle lies at `middle`, and its sides run along `leftwards` and `downwards`. y grows upwards.

    A pose that is not `solid` has no area, or one beyond arithmetic. It neither shows nor touches.
    """

    __slots__ = ("direction", "downwards", "leftwards", "middle", "mirrored", "reach", "scale", "skin", "solid")

    def __init__(self, skin: Skin, direction: float, size: float, mirrored: bool) -> None:
        self.skin, self.direction, self.mirrored = skin, direction, mirrored
        angle = (270 - direction) * math.pi / 180
        cos, sin, size = singles(math.cos(angle), math.sin(angle), size)
        self.scale = abs(size) / 100
        size_across = -size if mirrored else size
        width, height, left, down = singles(
            skin.width * size_across / 100,
            skin.height * size / 100,
            (skin.centre_x - skin.width / 2) * size_across / 100,
            (skin.height / 2 - skin.centre_y) * size / 100,
        )
        left_x, left_y, down_x, down_y = singles(width * cos, width * sin, height * -sin, height * cos)
        self.leftwards, self.downwards = (left_x, left_y), (down_x, down_y)
        self.middle = cos * left - sin * down, sin * left + cos * down
        self.reach = (abs(left_x) + abs(down_x)) / 2, (abs(left_y) + abs(down_y)) / 2
        self.solid = all(_SMALLEST_SIDE < abs(side) < _LARGEST_SIDE for side in (width, height)) and (
            abs(left) + abs(down) < _LARGEST_SIDE
        )

    def middle_at(self, x: float, y: float) -> list[float]:
        return singles(self.middle[0] + round_nearest(x), self.middle[1] + round_nearest(y))

    def box_at(self, x: float, y: float) -> Box:
        """Around the whole costume, with its transparent parts."""
        (x, y), (across, up) = self.middle_at(x, y), self.reach
        return Box(x - across, x + across, y - up, y + up)

    def point_at(self, point: tuple[float, float], middle: list[float]) -> list[float]:
        """Where a point of the costume lies. It is given as the shares of `leftwards` and `downwards`."""
        (left, down), (left_x, left_y), (down_x, down_y) = point, self.leftwards, self.downwards
        return singles(left * left_x + down * down_x + middle[0], left * left_y + down * down_y + middle[1])

    def fence(self, old_x: float, old_y: float, x: float, y: float) -> tuple[float, float]:
        box = self.box_at(old_x, old_y)
        kept = min(FENCE_WIDTH, round_down(min(box.right - box.left, box.top - box.bottom) / 2))
        return (
            _fenced(x, round_nearest(old_x), box.left, box.right, STAGE_WIDTH / 2 - kept),
            _fenced(y, round_nearest(old_y), box.bottom, box.top, STAGE_HEIGHT / 2 - kept),
        )


def _fenced(new: float, old: float, low: float, high: float, limit: float) -> float:
    if high + (new - old) < -limit:
        return round_up(old - (limit + high))
    if low + (new - old) > limit:
        return round_down(old + (limit - low))
    return new
