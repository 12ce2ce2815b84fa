"""A project's costumes with their pixels, which are decoded when first needed."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from scratch_judge_gui.engine import survey
from scratch_judge_gui.stage.costumes import Costumes

if TYPE_CHECKING:
    from scratch_judge_gui.stage.raster.raster import Raster

_COLOUR_SENSING = {"sensing_touchingcolor", "sensing_coloristouchingcolor"}


class Artwork(Costumes):
    """Any number of runs may share one, from one thread. What it remembers changes their speed and nothing else."""

    @cached_property
    def raster(self) -> Raster:
        with self.untimed():
            from scratch_judge_gui.stage.raster.raster import Raster

            return Raster(self)

    @cached_property
    def senses_colour(self) -> bool:
        with self.untimed():
            return not _COLOUR_SENSING.isdisjoint(survey(self.project).opcodes)

    def forget_poses(self) -> None:
        super().forget_poses()
        if "raster" in vars(self):
            self.raster.forget_poses()
