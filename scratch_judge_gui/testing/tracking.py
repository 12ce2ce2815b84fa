"""Follows how sprites move from frame to frame. What a test puts between two frames is no move of theirs."""

import math
from collections import Counter
from typing import TypeAlias

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.project import Value

Vector: TypeAlias = tuple[float, float]

LEAP_STEPS = 70
# Setting up may take a few moves. More than that is motion.
MOVES_OF_MOTION = 5
_DUST = 0.01


class Tracker:
    """The counters go by sprite, with its clones, and count frames.

    `steps` has the latest frame's moves. `chosen` has the clone or sprite that the test last put somewhere.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._before: list[tuple[Target, float, float, float]] = []
        self.steps: dict[Target, Vector] = {}
        self.moves: Counter[int] = Counter()
        self.turns: Counter[int] = Counter()
        self.vanishings: Counter[int] = Counter()
        self.chosen: dict[int, Target] = {}
        self.earlier_variables: list[list[Value]] = [list(target.variables) for target in machine.originals]

    def begin_frame(self) -> None:
        machine = self._machine
        self._before = [(each, each.x, each.y, each.direction) for each in machine.targets if each.visible]
        self.earlier_variables = [list(target.variables) for target in machine.originals]

    def end_frame(self) -> None:
        self.steps = {}
        alive, moved, turned = set(self._machine.targets), set(), set()
        for target, x, y, direction in self._before:
            sprite, distance = target.data.index, math.hypot(target.x - x, target.y - y)
            is_there = target.visible and target in alive
            if (distance > LEAP_STEPS or not is_there) and self.chosen.get(sprite, target) is target:
                self.vanishings[sprite] += 1
            if is_there and distance > _DUST:
                moved.add(sprite)
                if distance <= LEAP_STEPS:
                    self.steps[target] = target.x - x, target.y - y
            if is_there and target.direction != direction:
                turned.add(sprite)
        self.moves.update(moved)
        self.turns.update(turned)

    def lead(self, sprite: int) -> Target:
        """The one that stands for a sprite and its clones: the one last put, else one that moves, else one shown."""
        family = self._machine.families[sprite]
        if (chosen := self.chosen.get(sprite)) and chosen.visible and chosen in family:
            return chosen
        shown = [target for target in family if target.visible] or family
        return next((target for target in shown if target in self.steps), shown[0])
