"""Answers one machine's questions about pixels, by the rules of Scratch's renderer."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.colours import Rgb
from scratch_judge_gui.engine.pen import Pen
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH, Box
from scratch_judge_gui.engine.scene import look_of
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.stage.artwork import Artwork
from scratch_judge_gui.stage.costumes import FURTHEST
from scratch_judge_gui.stage.effects import Warp, split_effects
from scratch_judge_gui.stage.figure import STAGE_POINTS, Area, Figure, points_around
from scratch_judge_gui.stage.marks import Clear, Line, Mark, Stamp
from scratch_judge_gui.stage.outline import Outline
from scratch_judge_gui.stage.pen_layer import PenLayer
from scratch_judge_gui.stage.pose import FENCE_WIDTH, Pose
from scratch_judge_gui.stage.skin import Skin

_FREE_X = STAGE_WIDTH / 2 - FENCE_WIDTH - 1
_FREE_Y = STAGE_HEIGHT / 2 - FENCE_WIDTH - 1
# Rounding the place and the box can each add a step.
_ROUNDING_STEPS = 2
_MOST_OUTLINES_BEFORE_TIDYING = 1000
_MOST_PLACEMENTS = 1000


class _Placement(NamedTuple):
    """Where a sprite can touch. It holds while its place and `state`, its skin's `scale` and its `outline` do."""

    x: float
    y: float
    state: tuple[object, ...]
    skin: Skin
    scale: float | None
    outline: tuple[Skin, Warp | None, Outline] | None
    figure: Figure | None
    area: Area


class Stage:
    """The engine's `Pixels`. `on_mark` hears of all that the pen does.

    The pen draws on `pen_layer`. Without one, its marks are kept only if the project senses colour.
    """

    def __init__(
        self,
        artwork: Artwork,
        machine: Machine,
        *,
        pen_layer: PenLayer | None = None,
        on_mark: Callable[[Mark], None] | None = None,
    ) -> None:
        self._pen_layer = pen_layer or PenLayer(artwork)
        self._artwork = artwork
        self._machine = machine
        self._on_mark = on_mark
        self._pictured = pen_layer is not None
        self._pen_used = False
        # Scratch feels a drawing at the largest scale that it has had so far.
        self._largest_scales: dict[Skin, float] = {}
        self._resized_in_frame: dict[int, int] = {}
        # Once it has found a sprite's outline, it looks for touches only within that.
        self._outlines: dict[Target, tuple[Skin, Warp | None, Outline]] = {}
        self._placements: dict[Target, _Placement] = {}
        self._last_touched: dict[Target, Target] = {}

    def onlooker(self) -> Stage:
        """Answers as this one would now. Asking leaves traces, which must not reach a run that is only watched."""
        twin = copy.copy(self)
        twin._largest_scales, twin._outlines = self._largest_scales.copy(), self._outlines.copy()
        twin._placements, twin._last_touched = {}, self._last_touched.copy()
        return twin

    def costume_size(self, target: Target) -> tuple[float, float]:
        sprite, frame = target.data.index, self._machine.frames
        skin = self._artwork.skin(sprite, target.costume)
        # A sprite that is about to be resized was drawn at its old size, if it has had that since the last frame.
        if target.visible and self._resized_in_frame.get(sprite) != frame:
            self._grow(skin, abs(target.size) / 100)
        self._resized_in_frame[sprite] = frame
        return skin.width, skin.height

    def fence(self, target: Target, x: float, y: float) -> tuple[float, float]:
        sprite = target.data.index
        if -_FREE_X < x < _FREE_X and -_FREE_Y < y < _FREE_Y and not self._artwork.skin(sprite, target.costume).stray:
            return x, y
        return self._artwork.pose(sprite, target).fence(target.x, target.y, x, y)

    def bounds(self, target: Target) -> Box:
        pose = self._artwork.pose(target.data.index, target)
        outline = self._find_outline(target, pose)
        return outline.box_at(pose, target.x, target.y) if outline else pose.box_at(target.x, target.y)

    def touches_point(self, target: Target, x: float, y: float) -> bool:
        figure = self._figure(target)
        if figure is None or not math.isfinite(x + y):
            return False
        return self._artwork.raster.silhouettes.covers(figure, math.floor(x), -math.ceil(y))

    def touches_sprites(self, target: Target, others: Sequence[Target]) -> bool:
        if not target.visible:
            return False
        # In a crowd, it most likely still touches the one that it touched last time.
        last = self._last_touched.pop(target, None)
        asker = None
        for other in self._near(target, chain([last], others) if last and last in others else others):
            if (asker := asker or self._asker(target)) is None:
                return False
            figure, area = asker
            met = None if other.dragging else self._meeting(other, area)
            if met and self._artwork.raster.silhouettes.overlap(figure, *met):
                self._last_touched[target] = other
                return True
        return False

    def touches_colour(self, target: Target, colour: Rgb, own_colour: Rgb | None) -> bool:
        if (asker := self._asker(target)) is None:
            return False
        figure, area = asker
        machine = self._machine
        sprites = [*self._near(target, [layer for layer in machine.layers.drawn if isinstance(layer, Target)])]
        backdrop = None if target.is_stage else self._meeting(machine.stage, area)
        layers: list[tuple[Figure | PenLayer, Area]] = [
            *([backdrop] if backdrop else []),
            *([(self._pen_layer, area)] if self._pen_used else []),
            *filter(None, (self._meeting(sprite, area) for sprite in sprites)),
        ]
        return self._artwork.raster.colour_sensor.touches(figure, area, layers, colour, own_colour)

    def pick(self, x: float, y: float) -> Target | None:
        column, row = math.floor(x), math.ceil(y)
        for layer in reversed(self._machine.layers.drawn):
            if isinstance(layer, Target) and layer.visible and split_effects(layer.effects)[1].opacity:
                box = self._known_box(layer, self._artwork.pose(layer.data.index, layer))
                if box.left <= column <= box.right and box.bottom <= row <= box.top and self.touches_point(layer, x, y):
                    return layer
        return None

    def pen_line(self, pen: Pen, x0: float, y0: float, x1: float, y1: float) -> None:
        if self._on_mark or self._pictured or self._artwork.senses_colour:
            self._mark(Line(x0, y0, x1, y1, pen.size, pen.rgb, 1 - pen.transparency / 100))

    def pen_stamp(self, target: Target) -> None:
        self._grow(self._artwork.skin(target.data.index, target.costume), max(1.0, abs(target.size) / 100))
        self._mark(Stamp(look_of(target)))

    def pen_clear(self) -> None:
        self._mark(Clear())

    def _mark(self, mark: Mark) -> None:
        self._pen_used = True
        if self._pictured or self._artwork.senses_colour:
            self._pen_layer.apply(mark)
        if self._on_mark:
            self._on_mark(mark)

    def _grow(self, skin: Skin, scale: float) -> float:
        largest = self._largest_scales.get(skin, 0.0)
        if scale > largest:
            largest = self._largest_scales[skin] = scale
        return largest

    def _figure(self, target: Target) -> Figure | None:
        skin = self._artwork.skin(target.data.index, target.costume)
        level = skin.level_for(self._grow(skin, abs(target.size) / 100))
        return self._artwork.figure(target.data.index, target, level)

    def _near(self, target: Target, others: Iterable[Target]) -> Iterator[Target]:
        """The visible ones that could reach the target if both were turned the worst way."""
        skin = self._artwork.skin
        own_skin = skin(target.data.index, target.costume)
        # Scratch renders the one who asks at size 100, whatever it finds.
        self._grow(own_skin, 1.0)
        x, y = target.x, target.y
        own_reach = own_skin.radius * abs(target.size) / 100 + 2 * _ROUNDING_STEPS
        data, costume, size = None, 0, 0.0
        left = right = bottom = top = 0.0
        for other in others:
            # Clones are mostly alike.
            if other.size != size or other.costume != costume or other.data is not data:
                if not other.visible:
                    continue
                data, costume, size = other.data, other.costume, other.size
                reach = own_reach + skin(data.index, costume).radius * abs(size) / 100
                left, right, bottom, top = x - reach, x + reach, y - reach, y + reach
            if other.x < right and other.x > left and bottom < other.y < top and other.visible and other is not target:
                yield other

    def _asker(self, target: Target) -> tuple[Figure, Area] | None:
        """With the points of the stage at which it can touch."""
        self._grow(self._artwork.skin(target.data.index, target.costume), 1.0)
        if (met := self._meeting(target, STAGE_POINTS)) is None:
            return None
        left, top, right, bottom = met[1]
        return met if right - left > 1 and bottom - top > 1 else None

    def _meeting(self, target: Target, area: Area) -> tuple[Figure, Area] | None:
        """With the part of the area that its box covers."""
        placement = self._placement(target)
        shared = placement.area.shared_with(area)
        return (placement.figure, shared) if shared and placement.figure else None

    def _placement(self, t: Target) -> _Placement:
        speaks = t.bubble is not None and t.bubble.shown
        state = t.direction, t.size, t.costume, t.rotation_style, t.effects, t.visible, speaks
        known, scales = self._placements.get(t), self._largest_scales
        if known and known.state == state:
            x, y, _, skin, scale, outline, figure, _ = known
            if scale == scales.get(skin) and outline is self._outlines.get(t):
                if x == t.x and y == t.y:
                    return known
                x, y = t.x, t.y
                if figure and abs(x) + abs(y) < FURTHEST:  # it has only moved
                    figure = figure.at(x, y)
                    area = points_around(outline[2].box_at(figure.pose, x, y) if outline else figure.pose.box_at(x, y))
                    known = self._placements[t] = _Placement(x, y, state, skin, scale, outline, figure, area)
                    return known
        return self._place_anew(t, state)

    def _place_anew(self, t: Target, state: tuple[object, ...]) -> _Placement:
        if len(self._placements) >= _MOST_PLACEMENTS:
            self._placements.clear()
            self._last_touched.clear()
        skin, figure = self._artwork.skin(t.data.index, t.costume), self._figure(t)
        area = points_around(self._known_box(t, figure.pose)) if figure else STAGE_POINTS
        scale, outline = self._largest_scales.get(skin), self._outlines.get(t)
        placement = self._placements[t] = _Placement(t.x, t.y, state, skin, scale, outline, figure, area)
        return placement

    def _known_box(self, target: Target, pose: Pose) -> Box:
        # Placing a bubble finds the outline.
        speaks = target.bubble is not None and target.bubble.shown
        outline = self._find_outline(target, pose) if speaks else self._known_outline(target, pose)
        return outline.box_at(pose, target.x, target.y) if outline else pose.box_at(target.x, target.y)

    def _known_outline(self, target: Target, pose: Pose) -> Outline | None:
        if (known := self._outlines.get(target)) is None:
            return None
        skin, warp, outline = known
        if skin is pose.skin and target.visible and warp == split_effects(target.effects)[0]:
            return outline
        del self._outlines[target]
        return None

    def _find_outline(self, target: Target, pose: Pose) -> Outline | None:
        """None for a sprite that is hidden or draws nothing."""
        if outline := self._known_outline(target, pose):
            return outline
        if not target.visible or (figure := self._figure(target)) is None:
            return None
        if outline := self._artwork.raster.outlines.of(figure):
            if len(self._outlines) >= len(self._machine.targets) + _MOST_OUTLINES_BEFORE_TIDYING:
                self._outlines = {
                    live: self._outlines[live] for live in self._machine.targets if live in self._outlines
                }
            self._outlines[target] = pose.skin, figure.warp, outline
        return outline
