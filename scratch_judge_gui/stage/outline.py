"""The convex hull of what a costume draws."""

from collections.abc import Iterable
from functools import lru_cache

from scratch_judge_gui.engine.pixels import Box
from scratch_judge_gui.stage.pose import Pose
from scratch_judge_gui.stage.skin import Skin, singles

Point = tuple[float, float]

# A bubble points at the top of its speaker, down to this depth.
_BUBBLE_SLICE = 8


class Outline:
    """Made from the costume's outermost pixels, counted in steps from its top left corner."""

    def __init__(self, skin: Skin, pixels: Iterable[Point]) -> None:
        ordered = sorted(set(pixels))
        corners = _half_hull(ordered) + _half_hull(ordered[::-1]) or ordered
        self.corners: list[Point] = []
        for x, y in corners:
            left, down = singles(0.5 - (x + 0.5) / skin.width, (y + 0.5) / skin.height - 0.5)
            self.corners.append((left, down))

    def box_at(self, pose: Pose, x: float, y: float) -> Box:
        return _box_at(self, pose, x, y)

    def bubble_box_at(self, pose: Pose, x: float, y: float) -> Box:
        middle = pose.middle_at(x, y)
        points = [pose.point_at(corner, middle) for corner in self.corners]
        top = max(y for _, y in points)
        across, up = zip(*(point for point in points if point[1] >= top - _BUBBLE_SLICE), strict=True)
        return Box(min(across), max(across), min(up), top)


@lru_cache(maxsize=1)
def _box_at(outline: Outline, pose: Pose, x: float, y: float) -> Box:
    """A sprite that has looked for the edge often asks next what it touches."""
    (x, y), (left, right, bottom, top) = pose.middle_at(x, y), _reach(outline, pose)
    return Box(*singles(left + x, right + x, bottom + y, top + y))


@lru_cache(maxsize=2048)
def _reach(outline: Outline, pose: Pose) -> tuple[float, float, float, float]:
    """How far it goes left, right, down and up, from the costume's middle."""
    (left_x, left_y), (down_x, down_y) = pose.leftwards, pose.downwards
    across = [left * left_x + down * down_x for left, down in outline.corners]
    up = [left * left_y + down * down_y for left, down in outline.corners]
    return min(across), max(across), min(up), max(up)


def _half_hull(points: list[Point]) -> list[Point]:
    chain: list[Point] = []
    for x, y in points:
        while len(chain) > 1:
            (x0, y0), (x1, y1) = chain[-2:]
            if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                break
            chain.pop()
        chain.append((x, y))
    return chain[:-1]
