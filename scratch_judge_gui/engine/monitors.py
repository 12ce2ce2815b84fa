"""What the monitors on the stage show."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from scratch_judge_gui.engine.blocks import looks, motion, sensing
from scratch_judge_gui.engine.slots import Slot
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.engine.values import fixed_text, spelled_number, to_text
from scratch_judge_gui.messages import N_, tr
from scratch_judge_gui.project import ListVariable, Monitor, Project, Value, Variable

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine
    from scratch_judge_gui.engine.target import Target

# A list monitor as tall as the stage has no room for more.
MOST_ROWS = 16
_LONGEST_TEXT = 200


class Readout(NamedTuple):
    """A list has `length`, and its first items in `texts`. Anything else has one text."""

    monitor: Monitor
    label: str
    texts: tuple[str, ...]
    length: int = 0


def _reporter(opcode: str, choice: str) -> tuple[str, Callable[[Target], Value]] | None:
    reporters: dict[str, tuple[str, Callable[[Target], Value]]] = {
        "motion_xposition": (N_("x position"), motion.x_position),
        "motion_yposition": (N_("y position"), motion.y_position),
        "motion_direction": (N_("direction"), motion.direction),
        "looks_size": (N_("size"), looks.size),
        "looks_costumenumbername": (N_("costume {choice}"), lambda target: looks.costume(target, choice)),
        "looks_backdropnumbername": (N_("backdrop {choice}"), lambda target: looks.backdrop(target, choice)),
        "sound_volume": (N_("volume"), lambda target: target.volume),
        "sensing_answer": (N_("answer"), sensing.answer),
        "sensing_timer": (N_("timer"), sensing.timer),
        "sensing_loudness": (N_("loudness"), lambda target: -1.0),
        "sensing_username": (N_("username"), lambda target: ""),
        "sensing_current": ("{choice}", lambda target: sensing.date_part(target.machine.clock.now(), choice)),
        "music_getTempo": (N_("tempo"), lambda target: target.machine.tempo),
    }
    if opcode not in reporters:
        return None
    label, read = reporters[opcode]
    chosen = choice and tr(choice.lower().replace("dayofweek", "day of week"))  # The menus' words are in the catalogue.
    return tr(label, choice=chosen), read


def data_monitors(project: Project) -> Iterator[tuple[Monitor, Slot, str]]:
    """A monitor and its label for every variable and list. One that was never placed has an empty `mode`."""
    saved = {(monitor.sprite, monitor.id): monitor for monitor in project.monitors}
    for number, sprite in enumerate(project.sprites):
        owner = None if sprite.is_stage else sprite.name
        groups: dict[str, Sequence[Variable | ListVariable]]
        groups = {"data_variable": sprite.variables, "data_listcontents": sprite.lists}
        for opcode, group in groups.items():
            for index, data in enumerate(group):
                monitor = saved.get((owner, data.id))
                if monitor is None or monitor.opcode != opcode:
                    monitor = Monitor(data.id, opcode, mode="", sprite=owner)
                yield monitor, Slot(number, index), _label(owner, data.name)


def data_readout(monitor: Monitor, label: str, variables: list[Value], lists: list[list[Value]], index: int) -> Readout:
    if monitor.opcode == "data_variable":
        return Readout(monitor, label, (shown_text(variables[index]),))
    return Readout(monitor, label, tuple(map(shown_text, lists[index][:MOST_ROWS])), len(lists[index]))


def readouts(machine: Machine) -> tuple[Readout, ...]:
    shown = []
    for monitor, slot, label in data_monitors(machine.program.project):
        if monitor.id in machine.shown_monitors:
            owner = machine.originals[slot.sprite]
            shown.append(data_readout(monitor, label, owner.variables, owner.lists, slot.index))
    return (*shown, *reporter_readouts(machine))


def reporter_readouts(machine: Machine) -> Iterator[Readout]:
    """The monitors of blocks such as `timer` and `x position`."""
    for monitor in machine.program.project.monitors:
        if monitor.visible and (found := _reporter(monitor.opcode, next(iter(monitor.parameters.values()), ""))):
            owner = next((sprite for sprite in machine.originals if sprite.name == monitor.sprite), machine.stage)
            yield Readout(monitor, _label(monitor.sprite, found[0]), (shown_text(found[1](owner)),))


def shown_text(value: Value) -> str:
    """A monitor rounds a number to six decimals."""
    if isinstance(value, float) and math.isfinite(value) and not value.is_integer():
        value = spelled_number(fixed_text(value, 6))
    return from_units(to_text(value)[:_LONGEST_TEXT])


def _label(owner: str | None, name: str) -> str:
    return f"{owner}: {name}" if owner else name
