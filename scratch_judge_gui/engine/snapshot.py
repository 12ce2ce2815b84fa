"""A run's state as plain data, in the form that `scj run --json` prints."""

import math
from typing import Any

from .machine import Machine
from .slots import Slot
from .target import Target


def snapshot(machine: Machine) -> dict[str, Any]:
    sprites = list(enumerate(machine.program.project.sprites))
    return {
        "variables": {
            sprite.name: {data.name: machine.read_variable(Slot(n, i)) for i, data in enumerate(sprite.variables)}
            for n, sprite in sprites
        },
        "lists": {
            sprite.name: {data.name: machine.read_list(Slot(n, i)) for i, data in enumerate(sprite.lists)}
            for n, sprite in sprites
        },
        "sprites": [_describe(target) for target in machine.layers.drawn if isinstance(target, Target)],
        "backdrop": _costume(machine.stage),
    }


def _describe(target: Target) -> dict[str, Any]:
    return {
        "name": target.name,
        "clone": target.is_clone,
        "x": _json_number(target.x),
        "y": _json_number(target.y),
        "direction": _json_number(target.direction),
        "size": _json_number(target.size),
        "costume": _costume(target),
        "visible": target.visible,
    }


def _costume(target: Target) -> str:
    return target.data.sprite.costumes[target.costume].name


def _json_number(number: float) -> float | None:
    if not math.isfinite(number):
        return None
    return int(number) if number == int(number) and abs(number) < 2**53 else number
