"""A run's state as plain data, in the form that `scj run --json` prints."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.values import to_text

if TYPE_CHECKING:
    from scratch_judge_gui.engine.bubbles import Speech
    from scratch_judge_gui.engine.machine import Ending, Machine


def snapshot(machine: Machine, ending: Ending | None, said: Iterable[Speech]) -> dict[str, Any]:
    """Values stay in UTF-16 units, which JSON writes just as JavaScript does, half pairs included."""
    return {
        "ended": str(ending or "timeout"),
        "frames": machine.frames,
        "said": [{"sprite": sprite, "kind": kind, "text": text, "frame": frame} for sprite, kind, text, frame in said],
        "variables": {
            target.name: {
                saved.name: to_text(value)
                for saved, value in zip(target.data.sprite.variables, target.variables, strict=True)
            }
            for target in machine.originals
        },
        "lists": {
            target.name: {
                saved.name: list(map(to_text, items))
                for saved, items in zip(target.data.sprite.lists, target.lists, strict=True)
            }
            for target in machine.originals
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
