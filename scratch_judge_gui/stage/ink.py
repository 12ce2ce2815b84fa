"""Compares what two pens have drawn."""

from dataclasses import dataclass

import pygame

from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.stage.painter import Picture
from scratch_judge_gui.stage.pen_layer import PenLayer

_SIZE = (STAGE_WIDTH, STAGE_HEIGHT)
# A thin line between two rows of pixels is faint in both.
_FAINTEST_INK = 24
_GREY, _RED, _BLUE = "#b4b4b4", "#d7191c", "#1f5fd6"

Ink = pygame.mask.Mask


def ink_of(layer: PenLayer) -> Ink:
    surface = layer.surface()
    return pygame.mask.from_surface(surface, _FAINTEST_INK) if surface else Ink(_SIZE)


@dataclass(frozen=True)
class InkDifference:
    expected: Ink
    drawn: Ink
    missing: Ink
    extra: Ink

    def __bool__(self) -> bool:
        return bool(self.missing.count() or self.extra.count())

    def png(self) -> bytes:
        picture = pygame.Surface(_SIZE, depth=32)
        picture.fill("white")
        for ink, colour in ((self.expected, _GREY), (self.drawn, _GREY), (self.missing, _RED), (self.extra, _BLUE)):
            ink.to_surface(picture, setcolor=pygame.Color(colour), unsetcolor=None)
        return Picture(picture).png()


def compare(expected: Ink, drawn: Ink, tolerance: float) -> InkDifference:
    return InkDifference(expected, drawn, _far_from(expected, drawn, tolerance), _far_from(drawn, expected, tolerance))


def _far_from(ink: Ink, other: Ink, distance: float) -> Ink:
    far, reach = ink.copy(), range(-int(distance), int(distance) + 1)
    for x in reach:
        for y in reach:
            if x * x + y * y <= distance * distance:
                far.erase(other, (x, y))
    return far
