"""Costumes as pixels: what sprites touch, and pictures of the stage.

The modules that use pygame are imported when the first pixel is needed.
"""

import os
from typing import TYPE_CHECKING

from scratch_judge_gui.lazy import lazy_exports, names_in

if TYPE_CHECKING:
    from scratch_judge_gui.stage.artwork import Artwork
    from scratch_judge_gui.stage.marks import Clear, Line, Mark, Stamp
    from scratch_judge_gui.stage.painter import Painter, Picture
    from scratch_judge_gui.stage.pen_layer import PenLayer
    from scratch_judge_gui.stage.stage import Stage
else:
    __getattr__ = lazy_exports(
        __name__,
        names_in(
            {
                ".artwork": "Artwork",
                ".marks": "Clear Line Mark Stamp",
                ".painter": "Painter Picture",
                ".pen_layer": "PenLayer",
                ".stage": "Stage",
            }
        ),
    )

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = ["Artwork", "Clear", "Line", "Mark", "Painter", "PenLayer", "Picture", "Stage", "Stamp"]
