"""A sprite as the renderer sees it, and the areas of the stage that it is asked about."""

from __future__ import annotations

import math
from typing import NamedTuple

from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH, Box
from scratch_judge_gui.stage.effects import Tint, Warp
from scratch_judge_gui.stage.pose import Pose


class Area(NamedTuple):
    """Whole steps from the stage's middle, with y growing downwards. `right` and `bottom` lie just outside."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    def shared_with(self, other: Area) -> Area | None:
        # Written out, since `max` and `min` would take most of the time of `touching`.
        (left, top, right, bottom), (other_left, other_top, other_right, other_bottom) = self, other
        left, right = left if left > other_left else other_left, right if right < other_right else other_right
        top, bottom = top if top > other_top else other_top, bottom if bottom < other_bottom else other_bottom
        return Area(left, top, right, bottom) if left < right and top < bottom else None

    def moved(self, across: int, down: int) -> Area:
        return Area(self.left + across, self.top + down, self.right + across, self.bottom + down)


def points_around(box: Box) -> Area:
    """The whole-numbered points in the box, once that is pushed out to whole steps."""
    return Area(math.floor(box.left), -math.ceil(box.top), math.ceil(box.right) + 1, 1 - math.floor(box.bottom))


STAGE_POINTS = points_around(Box(-STAGE_WIDTH / 2, STAGE_WIDTH / 2, -STAGE_HEIGHT / 2, STAGE_HEIGHT / 2))


class Figure(NamedTuple):
    """A solid pose in its place, with y growing downwards. `level` is that of the texture that touching reads."""

    pose: Pose
    x: int
    y: int
    warp: Warp | None
    tint: Tint
    level: int

    def at(self, x: float, y: float) -> Figure:
        """The same, for a sprite at that place."""
        pose, _, _, warp, tint, level = self
        return Figure(pose, math.floor(x + 0.5), -math.floor(y + 0.5), warp, tint, level)

    @property
    def is_blended(self) -> bool:
        """Whether Scratch mixes neighbouring pixels of the costume, which makes it a pixel fatter to the touch."""
        pose = self.pose
        return pose.skin.is_vector and bool(self.warp or pose.direction % 90 or not 0.99 < pose.scale < 1.01)
