"""Speech and thought bubbles."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.engine.values import fixed_text, to_text
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

_LONGEST_TEXT = 330


class Speech(NamedTuple):
    """What a say or think block was given: unlike the bubble, neither rounded nor cut."""

    sprite: str
    kind: str
    units: str
    frame: int

    @property
    def text(self) -> str:
        return from_units(self.units)


@dataclass(slots=True, eq=False)
class Bubble:
    """`version` grows with each new text. `shown` holds while the bubble is among the layers."""

    speaker: Target
    kind: str = "say"
    value: Value = ""
    version: int = 0
    shown: bool = False
    on_right: bool = True

    @property
    def text(self) -> str:
        value = self.value
        if isinstance(value, float) and math.isfinite(value) and abs(value) >= 0.01 and not value.is_integer():
            return fixed_text(value, 2)
        return from_units(to_text(value)[:_LONGEST_TEXT])


def set_bubble(target: Target, kind: str, value: Value) -> Bubble:
    bubble = target.bubble = target.bubble or Bubble(target)
    bubble.kind, bubble.value = kind, value
    bubble.version += 1
    target.machine.dice.skip_id()
    refresh_bubble(target)
    return bubble


def drop_bubble(target: Target) -> None:
    if target.bubble:
        target.bubble.value = ""
        refresh_bubble(target)


def refresh_bubble(target: Target) -> None:
    """A hidden sprite keeps its text, and shows it when it comes back."""
    bubble, machine = target.bubble, target.machine
    if bubble is None:
        return
    wanted = target.visible and bubble.value != ""
    if wanted or bubble.shown:
        machine.scheduler.request_redraw()
    if wanted and not bubble.shown:
        machine.layers.drawn.append(bubble)
    elif bubble.shown and not wanted:
        machine.layers.drawn.remove(bubble)
    bubble.shown = wanted
