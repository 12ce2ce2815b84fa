"""Runs a project unattended, with keys and mouse moves from a list."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from scratch_judge_gui.engine.machine import Ending, Machine


@dataclass(frozen=True, slots=True)
class Event:
    """A key going down or up, or the mouse moving and perhaps its button going down or up. Frames count from 1."""

    frame: int
    key: str | None = None
    mouse: tuple[float, float] | None = None
    down: bool | None = None

    def apply(self, machine: Machine) -> None:
        if self.key is not None:
            machine.keyboard.set_key(self.key, bool(self.down))
        elif self.mouse is not None:
            machine.mouse.move(*self.mouse)
            if self.down is not None:
                machine.mouse.set_button(self.down)


def play(machine: Machine, seconds: float, events: Iterable[Event] = ()) -> Ending | None:
    """From the green flag until the run ends with no event left, or else (None) for that much game time."""
    pending = deque(sorted(events, key=lambda event: event.frame))

    def act() -> None:
        while pending and pending[0].frame <= machine.frames:
            pending.popleft().apply(machine)

    machine.green_flag()
    while pending:
        ending = machine.step_frame(act)
        if ending is Ending.INPUT or (ending and not pending):
            return ending
        if machine.seconds >= seconds:
            return None
    return machine.run(lambda: machine.seconds < seconds)
