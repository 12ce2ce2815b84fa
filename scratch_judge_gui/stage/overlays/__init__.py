"""What Scratch draws over the sprites. `scale` is pixels for each step of the stage."""

from .bubbles import draw_bubble
from .monitors import draw_monitors
from .question import draw_question

__all__ = ["draw_bubble", "draw_monitors", "draw_question"]
