"""Pictures of the stage, from plain data."""

from __future__ import annotations

import io
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.scene import Scene
from scratch_judge_gui.stage.artwork import Artwork
from scratch_judge_gui.stage.pen_layer import PenLayer

if TYPE_CHECKING:
    from pygame import Surface


class Picture:
    """An opaque image."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self.width, self.height = surface.get_size()

    def rgba(self) -> bytes:
        """Four bytes for each pixel, row by row from the top, with no padding."""
        from pygame import image

        return image.tobytes(self._surface, "RGBA")

    def png(self) -> bytes:
        from pygame import image

        file = io.BytesIO()
        image.save(self._surface, file, "png")
        return file.getvalue()


class Painter:
    def __init__(self, artwork: Artwork) -> None:
        self._artwork = artwork

    def paint(self, scene: Scene, pen_layer: PenLayer | None, scale: float = 1.0, monitors: bool = True) -> Picture:
        """`scale` is pixels for each step. Without `monitors`, the answer box is left out too."""
        from scratch_judge_gui.stage.scenes import paint_scene

        pen = pen_layer.surface() if pen_layer else None
        with self._artwork.budget.afresh():
            return Picture(paint_scene(self._artwork, scene, pen, scale, monitors))
