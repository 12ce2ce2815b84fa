"""What is on the stage at one moment, apart from the pen's marks, as plain data that outlives the run."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from scratch_judge_gui.engine.monitors import Readout, readouts
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.text import from_units

if TYPE_CHECKING:
    from scratch_judge_gui.engine.machine import Machine


class Look(NamedTuple):
    """`sprite` and `costume` are indexes into the project. `effects` follows `target.EFFECTS`."""

    sprite: int
    costume: int
    x: float
    y: float
    direction: float
    size: float
    rotation_style: str
    effects: tuple[float, ...]
    visible: bool


class BubbleLook(NamedTuple):
    speaker: Look
    kind: str
    text: str


class Scene(NamedTuple):
    """`layers` runs from back to front. `question` is the text above the answer box, or None if there is no box."""

    backdrop: Look
    layers: tuple[Look | BubbleLook, ...]
    monitors: tuple[Readout, ...] = ()
    question: str | None = None


def look_of(target: Target) -> Look:
    return Look(
        target.data.index,
        target.costume,
        target.x,
        target.y,
        target.direction,
        target.size,
        target.rotation_style,
        target.effects,
        target.visible,
    )


def scene_of(machine: Machine) -> Scene:
    question = machine.questions.open
    return Scene(
        look_of(machine.stage),
        tuple(
            look_of(layer) if isinstance(layer, Target) else BubbleLook(look_of(layer.speaker), layer.kind, layer.text)
            for layer in machine.layers.drawn
        ),
        readouts(machine),
        None if question is None else "" if question.in_bubble else from_units(question.text),
    )
