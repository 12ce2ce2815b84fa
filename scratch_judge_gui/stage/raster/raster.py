"""One artwork's pixels."""

from __future__ import annotations

from collections.abc import Iterable

from pygame import Surface

from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.stage.costumes import Costumes
from scratch_judge_gui.stage.marks import Line, Stamp
from scratch_judge_gui.stage.raster.colour_sensing import ColourSensor
from scratch_judge_gui.stage.raster.outlines import Outlines
from scratch_judge_gui.stage.raster.silhouettes import Silhouettes
from scratch_judge_gui.stage.raster.sprites import Sprites
from scratch_judge_gui.stage.raster.strokes import Strokes
from scratch_judge_gui.stage.raster.surfaces import blank
from scratch_judge_gui.stage.raster.textures import Textures


class Raster:
    def __init__(self, costumes: Costumes) -> None:
        self._costumes = costumes
        textures = self._textures = Textures(costumes)
        self.silhouettes = Silhouettes(textures)
        self.outlines = Outlines(textures, costumes)
        self.sprites = Sprites(textures)
        self._strokes = Strokes()
        self.colour_sensor = ColourSensor(self.silhouettes, self.sprites)

    def forget_poses(self) -> None:
        for part in (self._textures, self.silhouettes, self.outlines, self.sprites, self._strokes, self.colour_sensor):
            part.forget()

    def draw_marks(self, pen: Surface | None, marks: Iterable[Line | Stamp]) -> Surface:
        pen = pen or blank((STAGE_WIDTH, STAGE_HEIGHT))
        for mark in marks:
            if isinstance(mark, Line):
                self._strokes.draw(pen, mark)
            elif figure := self._costumes.figure(mark.look.sprite, mark.look):
                self.sprites.draw(pen, (STAGE_WIDTH // 2, STAGE_HEIGHT // 2), figure)
        return pen
