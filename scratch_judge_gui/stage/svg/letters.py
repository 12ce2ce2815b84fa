"""Measures text in the bundled fonts."""

from functools import cache

import pygame.freetype

from scratch_judge_gui.stage.svg.fonts import Font

_SIZE = 1000
_MISSING_LETTER_WIDTH = _SIZE
# pygame reads a variable font at its regular weight only.
_WIDENING = {400: 1.0, 500: 1.018}


def text_width(text: str, font: Font) -> float:
    """In ems."""
    letters = _face(font).get_metrics(text)
    width = sum(letter[4] if letter else _MISSING_LETTER_WIDTH for letter in letters)
    return float(width) / _SIZE * font.zoom * _WIDENING[font.weight]


@cache
def _face(font: Font) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(font.path, _SIZE)
