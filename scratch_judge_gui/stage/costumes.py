"""A project's costumes, measured when first needed, and placed as a sprite wears them."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache

from scratch_judge_gui.engine.scene import Look
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.messages import Message
from scratch_judge_gui.project import Costume, Project
from scratch_judge_gui.stage.budget import Budget, BudgetSpent, TooCostly
from scratch_judge_gui.stage.effects import split_effects
from scratch_judge_gui.stage.figure import Figure
from scratch_judge_gui.stage.pose import Pose
from scratch_judge_gui.stage.skin import Skin, stand_in

_MOST_POSES = 4096
FURTHEST = 1e12


class Costumes:
    """Knows sizes and places, but no pixels. All decoding happens inside `with untimed():`, which is never nested."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.budget = Budget()
        self.untimed: Callable[[], AbstractContextManager[object]] = nullcontext
        self._skins: list[list[Skin | None]] = [[None] * max(1, len(sprite.costumes)) for sprite in project.sprites]
        self._pose = lru_cache(maxsize=_MOST_POSES)(Pose)

    def forget_poses(self) -> None:
        """Keeps only what was decoded, so that the next run does the same timed work as the first."""
        self._pose.cache_clear()

    def skin(self, sprite: int, costume: int) -> Skin:
        return self._skins[sprite][costume] or self._measure(sprite, costume)

    def pose(self, sprite: int, look: Look | Target) -> Pose:
        skin = self._skins[sprite][look.costume] or self._measure(sprite, look.costume)
        if sprite == 0:
            return self._pose(skin, 90.0, 100.0, False)
        if look.rotation_style == "all around":
            return self._pose(skin, look.direction if math.isfinite(look.direction) else 90.0, look.size, False)
        return self._pose(skin, 90.0, look.size, look.rotation_style == "left-right" and look.direction < 0)

    def figure(self, sprite: int, look: Look | Target, level: int | None = None) -> Figure | None:
        """None for a sprite that has no area or no place."""
        pose = self.pose(sprite, look)
        if not (pose.solid and abs(look.x) + abs(look.y) < FURTHEST):
            return None
        warp, tint = split_effects(look.effects)
        level = pose.skin.level_for(pose.scale) if level is None else level
        return Figure(pose, math.floor(look.x + 0.5), -math.floor(look.y + 0.5), warp, tint, level)

    def warn_of(self, costume: Costume, error: Exception) -> None:
        if isinstance(error, BudgetSpent):
            warning = Message(
                "costume.budget",
                "The project's costumes take too long to draw. Question marks stand in for the last of them.",
            )
        elif isinstance(error, TooCostly):
            warning = Message(
                "costume.costly",
                'The costume "{name}" takes too much time or memory to draw. A question mark stands in for it.',
                name=costume.name,
            )
        else:
            warning = Message(
                "costume.unreadable",
                'The costume "{name}" cannot be read. A question mark stands in for it.',
                name=costume.name,
            )
        if warning not in self.project.warnings:
            self.project.warnings.append(warning)

    def _measure(self, sprite: int, index: int) -> Skin:
        costumes = self.project.sprites[sprite].costumes
        costume = costumes[index] if costumes else Costume("", "svg", lambda: b"<svg/>")
        with self.untimed():
            try:
                skin = Skin(costume, self.budget)
            except (ValueError, ArithmeticError) as error:
                # The loader has already warned of a file that is missing.
                if isinstance(error, TooCostly) or costume.read() is not None:
                    self.warn_of(costume, error)
                skin = Skin(stand_in(costume), Budget())
        self._skins[sprite][index] = skin
        return skin
