"""Speech and thought bubbles, at Scratch's sizes."""

import math
from functools import lru_cache

import pygame

from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH, Box
from scratch_judge_gui.engine.scene import BubbleLook
from scratch_judge_gui.stage.overlays.lettering import width_of, wrap, write
from scratch_judge_gui.stage.overlays.shapes import OUTLINE, WHITE, smooth

_TEXT_SIZE = 14
_LINE_HEIGHT = 16
_WIDEST_LINE = 170
_NARROWEST_LINE = 50
_PADDING = 10
_RIM = 2
_RADIUS = 16
_TAIL_HEIGHT = 12
# Measured from where the bottom edge meets the corner on the speaker's side: inwards, and down.
_SPEECH_TAIL = ((0.0, -2.0), (0.0, 2.0), (-3.0, 10.0), (4.0, 8.0), (11.0, 4.0), (16.0, -2.0))
_THOUGHT_DOTS = ((16.0, 0.0, 4.0), (9.0, 7.0, 2.25), (1.5, 9.5, 1.5))


def draw_bubble(surface: pygame.Surface, scale: float, bubble: BubbleLook, speaker_box: Box) -> None:
    if not all(map(math.isfinite, speaker_box)):
        return
    _, width, height = _layout(bubble.text)
    width, height = width + 2 * _RIM, height + 2 * _RIM + _TAIL_HEIGHT
    edge = STAGE_WIDTH / 2
    on_right = speaker_box.right + width <= edge or speaker_box.left - width <= -edge
    left = max(-edge, min(edge - width, speaker_box.right if on_right else speaker_box.left - width))
    top = min(STAGE_HEIGHT / 2, max(speaker_box.bottom + height, -STAGE_HEIGHT))
    picture = _picture(bubble.kind, bubble.text, on_right, scale)
    surface.blit(picture, (round((left + edge) * scale), round((STAGE_HEIGHT / 2 - top) * scale)))


@lru_cache(maxsize=128)
def _layout(text: str) -> tuple[list[str], float, float]:
    lines = wrap(text, _TEXT_SIZE, _WIDEST_LINE)[: STAGE_HEIGHT // _LINE_HEIGHT]
    widest = max(_NARROWEST_LINE, *(width_of(line, _TEXT_SIZE) for line in lines))
    return lines, widest + 2 * _PADDING, len(lines) * _LINE_HEIGHT + 2 * _PADDING


@lru_cache(maxsize=32)
def _picture(kind: str, text: str, on_right: bool, scale: float) -> pygame.Surface:
    lines, width, height = _layout(text)

    def draw(surface: pygame.Surface, unit: float) -> None:
        def beside_corner(inwards: float, down: float) -> tuple[float, float]:
            return (_RIM + _RADIUS + inwards) * unit, (_RIM + height + down) * unit

        tail = [beside_corner(*point) for point in _SPEECH_TAIL]
        for colour, grown in ((OUTLINE, _RIM), (WHITE, 0)):
            body = [side * unit for side in (_RIM - grown, _RIM - grown, width + 2 * grown, height + 2 * grown)]
            pygame.draw.rect(surface, colour, body, border_radius=round((_RADIUS + grown) * unit))
            if kind == "think":
                for inwards, down, radius in _THOUGHT_DOTS:
                    pygame.draw.circle(surface, colour, beside_corner(inwards, down), (radius + grown) * unit)
            else:
                for across, down in {(grown, 0), (-grown, 0), (0, grown), (-grown * 0.7, grown * 0.7)}:
                    pygame.draw.polygon(surface, colour, [(x + across * unit, y + down * unit) for x, y in tail])

    picture = smooth(width + 2 * _RIM, height + 2 * _RIM + _TAIL_HEIGHT, scale, draw)
    picture = pygame.transform.flip(picture, not on_right, False)
    for number, line in enumerate(lines):
        write(picture, scale, line, _RIM + _PADDING, _RIM + _PADDING + (number + 0.5) * _LINE_HEIGHT, _TEXT_SIZE)
    return picture
