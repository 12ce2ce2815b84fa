"""Costumes as pixels: what sprites touch, and pictures of the stage.

The modules that use pygame are imported when the first pixel is needed.
"""

import os

from scratch_judge_gui.stage.artwork import Artwork
from scratch_judge_gui.stage.marks import Clear, Line, Mark, Stamp
from scratch_judge_gui.stage.painter import Painter, Picture
from scratch_judge_gui.stage.pen_layer import PenLayer
from scratch_judge_gui.stage.stage import Stage

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = ["Artwork", "Clear", "Line", "Mark", "Painter", "PenLayer", "Picture", "Stage", "Stamp"]
