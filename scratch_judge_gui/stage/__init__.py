"""Costumes as pixels: what sprites touch, and pictures of the stage.

Only `raster` and `overlays` use pygame, and they are imported when the first pixel is needed.
"""

import os

from .artwork import Artwork
from .marks import Clear, Line, Mark, Stamp
from .painter import Painter, Picture
from .pen_layer import PenLayer
from .stage import Stage

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = ["Artwork", "Clear", "Line", "Mark", "Painter", "PenLayer", "Picture", "Stage", "Stamp"]
