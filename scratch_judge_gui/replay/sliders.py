"""Lets the mouse drag a variable's slider in free play."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine import Event, Machine, Slot
from scratch_judge_gui.engine.arithmetic import clamp
from scratch_judge_gui.engine.monitors import data_monitors, data_readout
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.engine.values import to_text
from scratch_judge_gui.project import Monitor, Project

if TYPE_CHECKING:
    from scratch_judge_gui.stage.overlays.monitors import Track


def sliders_of(project: Project) -> list[tuple[Monitor, Slot, str]]:
    found = data_monitors(project)
    return [each for each in found if each[0].opcode == "data_variable" and each[0].mode == "slider"]


class Sliders:
    """Those of one run, whose program must be compiled to be fed their variables."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._sliders = sliders_of(machine.program.project)
        self._held: tuple[Monitor, Slot, Track] | None = None

    def takes(self, event: Event) -> bool:
        """Whether the event belongs to a slider, which it then moves. The project hears nothing of it."""
        if event.mouse is None:
            return False
        x, y = event.mouse[0] + STAGE_WIDTH / 2, STAGE_HEIGHT / 2 - event.mouse[1]
        if event.down:
            self._held = self._slider_at(x, y)
        if self._held is None:
            return False
        monitor, slot, track = self._held
        self._machine.write_variable(slot, to_text(_value_at(monitor, track.share_at(x))))
        if event.down is False:
            self._held = None
        return True

    def _slider_at(self, x: float, y: float) -> tuple[Monitor, Slot, Track] | None:
        from scratch_judge_gui.stage.overlays.monitors import slider_track  # It loads pygame, unlike this package.

        for monitor, slot, label in reversed(self._sliders):  # The last is drawn on top.
            if monitor.id in self._machine.shown_monitors:
                owner = self._machine.originals[slot.sprite]
                track = slider_track(data_readout(monitor, label, owner.variables, owner.lists, slot.index))
                if track.holds(x, y):
                    return monitor, slot, track
        return None


def _value_at(monitor: Monitor, share: float) -> float:
    """Scratch's sliders go in whole steps from their least value, or in hundredths."""
    least, span = monitor.slider_min, clamp(monitor.slider_max - monitor.slider_min, 0, 1e300)
    steps = round(share * span, 0 if monitor.slider_is_whole else 2)
    return round(least + min(steps, span), 10)
