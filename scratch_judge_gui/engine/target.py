"""The stage, a sprite or a clone, while the project runs."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.arithmetic import clamp, divide, round_nearest, wrap
from scratch_judge_gui.engine.pen import Pen
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.engine.threads import Entry, Thread
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.bubbles import Bubble
    from scratch_judge_gui.engine.machine import Machine
    from scratch_judge_gui.engine.program import SpriteData

EFFECTS = ("color", "fisheye", "whirl", "pixelate", "mosaic", "brightness", "ghost")
ROTATION_STYLES = ("all around", "left-right", "don't rotate")
NO_EFFECTS = (0.0,) * len(EFFECTS)

_SMALLEST_SIDE = 5
_LARGEST_IN_STAGES = 1.5


class Target:
    """`effects` holds a number for each name in EFFECTS. `data` is shared by a sprite and its clones."""

    __slots__ = (
        "bubble",
        "costume",
        "data",
        "direction",
        "draggable",
        "dragging",
        "effects",
        "hat_conditions",
        "held_in_frame",
        "is_clone",
        "is_stage",
        "lists",
        "machine",
        "pen",
        "rotation_style",
        "size",
        "sound_effects",
        "threads",
        "variables",
        "visible",
        "volume",
        "x",
        "y",
    )

    def __init__(self, machine: Machine, data: SpriteData, parent: Target | None = None) -> None:
        saved = data.sprite
        like = parent or saved
        self.machine = machine
        self.data = data
        self.is_stage = saved.is_stage
        self.is_clone = parent is not None
        self.x: float = like.x
        self.y: float = like.y
        self.size: float = like.size
        self.direction: float = wrap(like.direction, -179, 180)
        self.costume: int = like.costume
        self.visible: bool = like.visible
        self.draggable: bool = like.draggable
        self.rotation_style: str = like.rotation_style
        self.dragging = False
        self.held_in_frame = -1  # A game test keeps it in place, so in that frame no glide moves it.
        self.bubble: Bubble | None = None
        self.threads: dict[Entry, Thread] = {}
        self.variables: list[Value] = list((parent or data).variables)
        self.lists: list[list[Value]] = [list(items) for items in (parent or data).lists]
        self.effects: tuple[float, ...] = parent.effects if parent else NO_EFFECTS
        self.hat_conditions: dict[Entry, bool] = dict(parent.hat_conditions) if parent else {}
        self.volume = 100.0 if parent else saved.volume
        # Scratch takes these two from the original sprite, even for a clone's clone.
        original = machine.originals[data.index] if parent else None
        self.pen: Pen = replace(original.pen) if original else Pen()
        self.sound_effects: dict[str, float] = dict(original.sound_effects) if original else {"pitch": 0.0, "pan": 0.0}

    @property
    def name(self) -> str:
        return self.data.sprite.name

    @property
    def costume_name(self) -> str:
        """As a block reports it."""
        return self.data.costume_names[self.costume]

    def move_to(self, x: float, y: float, *, dragged: bool = False) -> None:
        if self.is_stage or (self.dragging and not dragged):
            return
        machine = self.machine
        old_x, old_y = self.x, self.y
        self.x, self.y = machine.pixels.fence(self, x, y)
        self._show_change(self.x != old_x or self.y != old_y)
        if self.pen.down and not dragged:
            machine.pixels.pen_line(self.pen, old_x, old_y, self.x, self.y)
            machine.drew()

    def point(self, direction: float) -> None:
        if not self.is_stage and math.isfinite(direction):
            old, self.direction = self.direction, wrap(direction, -179, 180)
            self._show_change(old != self.direction)

    def resize(self, size: float) -> None:
        if self.is_stage:
            return
        width, height = self.machine.pixels.costume_size(self)
        smallest = min(1.0, max(divide(_SMALLEST_SIDE, width), divide(_SMALLEST_SIDE, height)))
        largest = min(
            divide(_LARGEST_IN_STAGES * STAGE_WIDTH, width), divide(_LARGEST_IN_STAGES * STAGE_HEIGHT, height)
        )
        old, self.size = self.size, clamp(size / 100, smallest, largest) * 100
        self._show_change(old != self.size)

    def wear(self, index: float) -> None:
        """`index` counts from 0 and wraps round."""
        count = len(self.data.costume_names)
        whole = int(wrap(round_nearest(index), 0, count - 1)) if math.isfinite(index) else 0
        old, self.costume = self.costume, whole % count
        self._show_change(old != self.costume)

    def set_visible(self, visible: bool) -> None:
        if not self.is_stage:
            old, self.visible = self.visible, visible
            self._show_change(old != visible)

    def set_effects(self, effects: tuple[float, ...]) -> None:
        old, self.effects = self.effects, effects
        self._show_change(old != effects)

    def set_rotation_style(self, style: str) -> None:
        old = self.rotation_style
        if style in ROTATION_STYLES:
            self.rotation_style = style
        self._show_change(old != self.rotation_style)

    def _show_change(self, differs: bool) -> None:
        """Scratch redraws for a visible sprite even when the new value is the old one."""
        if differs:
            self.machine.clock.changed = True
        if self.visible:
            self.machine.scheduler.request_redraw()
