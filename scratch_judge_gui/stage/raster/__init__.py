"""All that needs pygame. Surfaces have 32 bits for each pixel, and none needs a display."""

from scratch_judge_gui.stage.raster.raster import Raster

__all__ = ["Raster"]
