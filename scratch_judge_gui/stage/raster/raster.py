"""One artwork's pixels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from pygame import Surface

from ...engine.colours import Rgb
from ...engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from ..figure import Area, Figure
from ..marks import Line, Stamp
from .colour_sensing import ColourSensor, Layer
from .outlines import Outlines
from .silhouettes import Silhouettes
from .sprites import Sprites
from .strokes import Strokes
from .surfaces import blank
from .textures import Textures

if TYPE_CHECKING:
    from ..artwork import Artwork


class Raster:
    def __init__(self, artwork: Artwork) -> None:
        self._artwork = artwork
        textures = Textures(artwork)
        self.silhouettes = Silhouettes(textures)
        self.outlines = Outlines(textures, artwork)
        self.sprites = Sprites(textures)
        self._strokes = Strokes()
        self._sensor = ColourSensor(self.silhouettes, self.sprites)

    def forget_poses(self) -> None:
        for part in (self.silhouettes, self.outlines, self.sprites, self._strokes):
            part.forget()

    def touches_colour(
        self, figure: Figure, area: Area, layers: Sequence[Layer], colour: Rgb, own_colour: Rgb | None
    ) -> bool:
        return self._sensor.touches(figure, area, layers, colour, own_colour)

    def draw_marks(self, pen: Surface | None, marks: Iterable[Line | Stamp]) -> Surface:
        pen = pen or blank((STAGE_WIDTH, STAGE_HEIGHT))
        for mark in marks:
            if isinstance(mark, Line):
                self._strokes.draw(pen, mark)
            elif figure := self._artwork.figure(mark.look.sprite, mark.look):
                self.sprites.draw(pen, (STAGE_WIDTH // 2, STAGE_HEIGHT // 2), figure)
        return pen
