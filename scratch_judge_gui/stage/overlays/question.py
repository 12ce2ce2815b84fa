"""The box in which a question is answered."""

import pygame

from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.stage.overlays.lettering import wrap, write
from scratch_judge_gui.stage.overlays.shapes import WHITE, draw_panel, smooth

_BUTTON = (133, 92, 214)
_MARGIN = 8
_PADDING = 14
_FIELD_HEIGHT = 32
_TEXT_SIZE = 12
_LINE_HEIGHT = 18
_MOST_LINES = 8


def draw_question(surface: pygame.Surface, scale: float, question: str | None) -> None:
    if question is None:
        return
    left, width = _MARGIN + _PADDING, STAGE_WIDTH - 2 * (_MARGIN + _PADDING)
    lines = wrap(question[:1000], _TEXT_SIZE, width)[:_MOST_LINES] if question else []
    field_top = STAGE_HEIGHT - _MARGIN - _PADDING - _FIELD_HEIGHT
    top = field_top - _PADDING - len(lines) * _LINE_HEIGHT
    draw_panel(surface, scale, (_MARGIN, top, width + 2 * _PADDING, STAGE_HEIGHT - _MARGIN - top), WHITE, radius=8)
    for number, line in enumerate(lines):
        write(surface, scale, line, left, top + _PADDING + number * _LINE_HEIGHT + 3, _TEXT_SIZE)
    draw_panel(surface, scale, (left, field_top, width, _FIELD_HEIGHT), WHITE, _BUTTON, radius=_FIELD_HEIGHT / 2)
    surface.blit(smooth(24, 24, scale, _tick), ((left + width - 28) * scale, (field_top + 4) * scale))


def _tick(surface: pygame.Surface, unit: float) -> None:
    pygame.draw.circle(surface, _BUTTON, (12 * unit, 12 * unit), 12 * unit)
    stroke = [(x * unit, y * unit) for x, y in ((6.5, 12), (10.5, 16), (17.5, 8))]
    pygame.draw.lines(surface, WHITE, False, stroke, round(3 * unit))
