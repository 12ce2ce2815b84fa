"""What Scratch draws over the sprites. `scale` is pixels for each step of the stage."""

from scratch_judge_gui.stage.overlays.bubbles import draw_bubble
from scratch_judge_gui.stage.overlays.monitors import draw_monitors, draw_question

__all__ = ["draw_bubble", "draw_monitors", "draw_question"]
