"""Smooth shapes. pygame draws hard edges, so they are drawn large and shrunk."""

from collections.abc import Callable
from functools import lru_cache

import pygame

Colour = tuple[int, int, int]
WHITE = (255, 255, 255)
OUTLINE = (205, 207, 212)

_OVERSAMPLING = 3


def smooth(width: float, height: float, scale: float, draw: Callable[[pygame.Surface, float], None]) -> pygame.Surface:
    """`draw` gets a clear surface and the scale to use on it."""
    size = max(1, round(width * scale)), max(1, round(height * scale))
    large = pygame.Surface((size[0] * _OVERSAMPLING, size[1] * _OVERSAMPLING), pygame.SRCALPHA)
    large.fill((*OUTLINE, 0))  # what the edges blend with
    draw(large, scale * _OVERSAMPLING)
    return pygame.transform.smoothscale(large, size)


@lru_cache(maxsize=128)
def _panel(width: float, height: float, radius: float, fill: Colour, edge: Colour, scale: float) -> pygame.Surface:
    def draw(surface: pygame.Surface, unit: float) -> None:
        whole = surface.get_rect()
        pygame.draw.rect(surface, edge, whole, border_radius=round(radius * unit))
        inside = whole.inflate(-2 * round(unit), -2 * round(unit))
        pygame.draw.rect(surface, fill, inside, border_radius=round((radius - 1) * unit))

    return smooth(width, height, scale, draw)


def draw_panel(
    surface: pygame.Surface,
    scale: float,
    box: tuple[float, float, float, float],
    fill: Colour,
    edge: Colour = OUTLINE,
    radius: float = 4,
) -> None:
    """`box` is left, top, width and height from the stage's top left corner."""
    left, top, width, height = box
    surface.blit(_panel(round(width), round(height), radius, fill, edge, scale), (left * scale, top * scale))
