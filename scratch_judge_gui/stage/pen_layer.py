"""The pen's marks on the stage."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.stage.artwork import Artwork
from scratch_judge_gui.stage.marks import Clear, Line, Mark, Stamp

if TYPE_CHECKING:
    from pygame import Surface

_MOST_WAITING_MARKS = 50_000


class PenLayer:
    """Marks wait in a queue until somebody looks, and those that are erased before then are never drawn."""

    def __init__(self, artwork: Artwork, pixels: bytes = b"") -> None:
        """`pixels` come from `to_bytes`. `version` is another object after each mark."""
        self.version = object()
        self._artwork = artwork
        self._waiting: list[Line | Stamp] = []
        self._surface: Surface | None = None
        if pixels:
            self._surface = artwork.raster.draw_marks(None, [])
            self._surface.get_buffer().write(pixels)
        self._surface_is_shared = False

    def apply(self, mark: Mark) -> None:
        self.version = object()
        if isinstance(mark, Clear):
            self._waiting.clear()
            self._surface = None
        else:
            self._waiting.append(mark)
            if len(self._waiting) >= _MOST_WAITING_MARKS:
                self.surface()

    def copy(self) -> PenLayer:
        """Draws nothing. The two layers share their pixels until one of them changes."""
        twin = PenLayer(self._artwork)
        twin._waiting, twin._surface = self._waiting.copy(), self._surface
        twin._surface_is_shared = self._surface_is_shared = True
        return twin

    def to_bytes(self) -> bytes:
        surface = self.surface()
        return surface.get_buffer().raw if surface else b""

    def surface(self) -> Surface | None:
        """For this package: one premultiplied pixel for each step of the stage, or None if there is no mark."""
        if self._waiting:
            if self._surface and self._surface_is_shared:
                self._surface = self._surface.copy()
            self._surface_is_shared = False
            self._surface = self._artwork.raster.draw_marks(self._surface, self._waiting)
            self._waiting.clear()
        return self._surface
