"""The keyboard and the mouse."""

from __future__ import annotations

import math
from collections import deque
from functools import partial
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.arithmetic import clamp, round_nearest
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine
    from scratch_judge_gui.engine.target import Target

NAMED_KEYS = ("space", "left arrow", "up arrow", "right arrow", "down arrow", "enter")

_DRAG_STEPS = 3
_DRAG_MILLISECONDS = 400


class Keyboard:
    """`presses` has the latest keys, each with its time."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.held: set[str] = set()
        self.presses: deque[tuple[str, float]] = deque(maxlen=100)

    def set_key(self, key: str, down: bool) -> None:
        """`key` is one of NAMED_KEYS or a single character. Scratch ignores any other."""
        if key == " ":
            key = "space"
        elif len(key) == 1:
            key = key.upper()
        elif key not in NAMED_KEYS:
            return
        if down:
            self._machine.start_hats("event_whenkeypressed", key)
            self._machine.start_hats("event_whenkeypressed", "any")
            self.held.add(key)
            self.presses.append((key, self._machine.clock.now()))
        else:
            self.held.discard(key)


class Mouse:
    """`x` and `y` are what blocks report. `point` is the exact place, which may lie off the stage.

    As in Scratch's player, a press becomes a drag once the mouse has moved a little or been held for a moment.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.x = self.y = 0.0
        self.point = (0.0, 0.0)
        self.down = False
        self._presses = 0
        self._pressed_at: tuple[float, float] | None = None
        self._dragged: Target | None = None
        self._grip = (0.0, 0.0)

    def move(self, x: float, y: float) -> None:
        self.point = (x, y)
        self.x = round_nearest(clamp(float(x), -STAGE_WIDTH / 2, STAGE_WIDTH / 2))
        self.y = round_nearest(clamp(float(y), -STAGE_HEIGHT / 2, STAGE_HEIGHT / 2))
        if self._pressed_at and math.dist(self._pressed_at, self.point) > _DRAG_STEPS:
            self._start_drag(self._presses)
        if self._dragged and self._dragged in self._machine.targets:
            self._dragged.move_to(x + self._grip[0], y + self._grip[1], dragged=True)

    def set_button(self, down: bool) -> None:
        if down == self.down:
            return
        self.down, self._pressed_at = down, None
        if self._dragged:
            self._dragged.dragging, self._dragged = False, None
            return
        x, y = self.point
        if not (-STAGE_WIDTH / 2 <= x < STAGE_WIDTH / 2 and -STAGE_HEIGHT / 2 < y <= STAGE_HEIGHT / 2):
            return
        machine = self._machine
        if down:
            self._presses += 1
            self._pressed_at = self.point
            machine.timers.after(_DRAG_MILLISECONDS, partial(self._start_drag, self._presses))
        target = machine.pixels.pick(x, y) or machine.stage
        # A sprite that can be dragged is clicked when the button comes up.
        if down != target.draggable:
            machine.start_hats("event_whenthisspriteclicked", only=target)
            machine.start_hats("event_whenstageclicked", only=target)

    def _start_drag(self, press: int) -> None:
        if self._pressed_at is None or press != self._presses:
            return
        (x, y), self._pressed_at = self._pressed_at, None
        target = self._machine.pixels.pick(x, y)
        if target and target.draggable:
            self._machine.layers.shift(target, math.inf)
            self._dragged, self._grip = target, (target.x - x, target.y - y)
            target.dragging = True
