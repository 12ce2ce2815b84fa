"""Measures, wraps and draws text. Sizes and widths are in steps of the stage."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import pygame
import pygame.font
import pygame.freetype

INK = (87, 94, 117)

_MEASURING_SIZE = 100
# Noto Sans has Latin, Greek and Cyrillic. For other scripts, the first of these that the system has and that fits.
_SYSTEM_FONTS = (
    "microsoftyahei",
    "microsoftjhenghei",
    "yugothic",
    "malgungothic",
    "nirmalaui",
    "leelawadeeui",
    "segoeui",
    "pingfangsc",
    "arialunicodems",
    "notosanscjksc",
    "notosansarabic",
    "notosanshebrew",
    "notosansthai",
    "dejavusans",
)
_BREAKS = re.compile(r"[^\s-]*[ -]+|[^\s-]+|\s")
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")


@cache
def _bundled_font() -> str:
    pygame.font.init()
    pygame.freetype.init()
    return str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf")


@cache
def _glyphs(path: str) -> pygame.freetype.Font:
    return pygame.freetype.Font(path, _MEASURING_SIZE)


@lru_cache(maxsize=64)
def _font(path: str, pixels: int) -> pygame.font.Font:
    return pygame.font.Font(path, max(pixels, 1))


@lru_cache(maxsize=4096)
def _font_for(text: str) -> str:
    bundled = _bundled_font()
    if text.isascii() or None not in _glyphs(bundled).get_metrics(text):
        return bundled
    paths = [bundled, *filter(None, map(pygame.font.match_font, _SYSTEM_FONTS))]
    return min(paths, key=lambda path: sum(glyph is None for glyph in _glyphs(path).get_metrics(text)))


def width_of(text: str, size: float) -> float:
    text = _UNPRINTABLE.sub(" ", text)
    return _font(_font_for(text), _MEASURING_SIZE).size(text)[0] * size / _MEASURING_SIZE


def wrap(text: str, size: float, width: float) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in _BREAKS.findall(paragraph):
            for piece in [word] if width_of(word.rstrip(), size) <= width else list(word):
                if lines[-1] and width_of((lines[-1] + piece).rstrip(), size) > width:
                    lines.append("")
                lines[-1] += piece
    return [line.rstrip() for line in lines]


def shorten(text: str, size: float, width: float) -> str:
    if width_of(text, size) <= width:
        return text
    return wrap(text.replace(" ", "\xa0").replace("-", "\u2011"), size, width - size)[0] + "…"


def write(
    surface: pygame.Surface,
    scale: float,
    text: str,
    left: float,
    middle: float,
    size: float,
    colour: tuple[int, int, int] = INK,
) -> None:
    if picture := _rendered(_UNPRINTABLE.sub(" ", text), round(size * scale), colour):
        surface.blit(picture, (round(left * scale), round(middle * scale - picture.get_height() / 2)))


@lru_cache(maxsize=512)
def _rendered(text: str, pixels: int, colour: tuple[int, int, int]) -> pygame.Surface | None:
    font = _font(_font_for(text), pixels)
    return font.render(text, True, colour) if font.size(text)[0] else None
