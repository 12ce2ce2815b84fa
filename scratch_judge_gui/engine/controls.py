"""The keyboard and the mouse."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from .arithmetic import clamp, round_nearest
from .pixels import STAGE_HEIGHT, STAGE_WIDTH

if TYPE_CHECKING:
    from .machine import Machine

NAMED_KEYS = ("space", "left arrow", "up arrow", "right arrow", "down arrow", "enter")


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
    """`x` and `y` are what blocks report. `point` is the exact place, which may lie off the stage."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.x = self.y = 0.0
        self.point = (0.0, 0.0)
        self.down = False

    def move(self, x: float, y: float) -> None:
        self.point = (x, y)
        self.x = round_nearest(clamp(float(x), -STAGE_WIDTH / 2, STAGE_WIDTH / 2))
        self.y = round_nearest(clamp(float(y), -STAGE_HEIGHT / 2, STAGE_HEIGHT / 2))

    def set_button(self, down: bool) -> None:
        if down == self.down:
            return
        self.down = down
        x, y = self.point
        if not (-STAGE_WIDTH / 2 <= x < STAGE_WIDTH / 2 and -STAGE_HEIGHT / 2 < y <= STAGE_HEIGHT / 2):
            return
        machine = self._machine
        target = machine.pixels.pick(x, y) or machine.stage
        # A sprite that can be dragged is clicked when the button comes up.
        if down != target.draggable:
            machine.start_hats("event_whenthisspriteclicked", only=target)
            machine.start_hats("event_whenstageclicked", only=target)
