"""Who is in front of whom."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar

from scratch_judge_gui.engine.arithmetic import clamp

if TYPE_CHECKING:
    from scratch_judge_gui.engine.bubbles import Bubble
    from scratch_judge_gui.engine.target import Target

_Item = TypeVar("_Item")


class Layers:
    """Scratch keeps two orders, both from back to front, and they can drift apart because a bubble takes up a layer.

    drawn     sprites, clones and bubbles as they are painted
    starting  the stage, sprites and clones; hats start from its end
    """

    def __init__(self, stage: Target, sprites: list[Target]) -> None:
        self.drawn: list[Target | Bubble] = list(sprites)
        self.starting = [stage, *sprites]

    def add_behind(self, clone: Target, parent: Target) -> None:
        self.drawn.insert(self.drawn.index(parent), clone)
        self.starting.insert(max(1, self.starting.index(parent)), clone)

    def remove(self, clone: Target) -> None:
        self.drawn.remove(clone)
        self.starting.remove(clone)

    def shift(self, sprite: Target, layers: float) -> bool:
        """Moves a sprite forwards, or backwards for a negative number. Returns whether it moved."""
        if sprite not in self.starting:
            return False
        return _shift(self.drawn, sprite, layers, 0) | _shift(self.starting, sprite, layers, 1)


def _shift(order: list[_Item], item: _Item, places: float, lowest: int) -> bool:
    old = order.index(item)
    new = int(clamp(old + places, lowest, len(order) - 1))
    order.insert(new, order.pop(old))
    return new != old
