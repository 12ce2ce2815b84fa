"""Measures letters, in the bundled fonts and in those of Scratch that they stand in for."""

from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

import pygame.freetype

from scratch_judge_gui.stage.svg.fonts import Font
from scratch_judge_gui.stage.svg.letter_boxes import FIRST_LETTER, LETTER_BOXES, UNITS_IN_AN_EM

_SIZE = 1000
# pygame reads a variable font at its regular weight only.
_WIDENING = {400: 1.0, 500: 1.018}


class LetterBox(NamedTuple):
    """In ems, from the letter's place on the base line, with y growing upwards. `advance` leads to the next place."""

    left: float
    right: float
    bottom: float
    top: float
    advance: float


NO_LETTER = LetterBox(0, 0, 0, 0, 1)


class Fit(NamedTuple):
    """How a stand-in's letter is set so that it fills the original's box. All are in ems of the original.

    `size` is its font size and `width` the advance that it is squeezed to. It is set `right` and `up` of its place.
    """

    advance: float
    size: float
    width: float
    right: float = 0.0
    up: float = 0.0


@lru_cache(maxsize=4096)
def fit_of(letter: str, font: Font) -> Fit:
    """An accented letter whose size is not known is fitted as the plain one is."""
    boxes = _original_boxes(font.stands_for)
    plain = letter if letter in boxes else normalize("NFD", letter)[0]
    if (wanted := boxes.get(plain)) is None:
        advance = box_of(letter, font.path).advance * font.zoom * _WIDENING[font.weight]
        return Fit(advance, font.zoom, advance)
    own = box_of(plain, font.path)
    if not (own.right > own.left and own.top > own.bottom and wanted.top > wanted.bottom):
        return Fit(wanted.advance, font.zoom, wanted.advance)
    across = (wanted.right - wanted.left) / (own.right - own.left)
    size = (wanted.top - wanted.bottom) / (own.top - own.bottom)
    return Fit(
        wanted.advance, size, own.advance * across, wanted.left - own.left * across, wanted.bottom - own.bottom * size
    )


def span_of(letter: str, font: Font) -> tuple[float, float]:
    """From where to where it takes room, in ems. A slanted letter hangs over its neighbours' places."""
    box = _original_boxes(font.stands_for).get(letter, NO_LETTER)
    return min(0.0, box.left), max(fit_of(letter, font).advance, box.right)


def box_of(letter: str, path: str) -> LetterBox:
    """One that the font lacks is an em wide."""
    if not (metrics := _face(path).get_metrics(letter)[0]):
        return NO_LETTER
    # pygame gives a negative edge as an unsigned number.
    left, right, bottom, top = (((edge + 2**31) % 2**32 - 2**31) / _SIZE for edge in metrics[:4])
    return LetterBox(left, right, bottom, top, metrics[4] / _SIZE)


@cache
def _original_boxes(family: str) -> dict[str, LetterBox]:
    return {
        chr(code): LetterBox(*(int(number) / UNITS_IN_AN_EM for number in box.split(",")))
        for code, box in enumerate(LETTER_BOXES.get(family, "").split(), FIRST_LETTER)
        if box != "-"
    }


@cache
def _face(path: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, _SIZE)
