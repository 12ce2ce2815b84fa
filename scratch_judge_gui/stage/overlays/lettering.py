"""Measures, wraps and draws text. Sizes and widths are in steps of the stage."""

import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from itertools import count

import pygame
import pygame.font
import pygame.freetype

INK = (87, 94, 117)

_MEASURING_SIZE = 100
# Noto Sans has Latin, Greek and Cyrillic. For other scripts, the first of these that the system has and that fits.
# pygame knows a font by its family on Windows and Linux, and by its file's name on macOS.
_SYSTEM_FONTS = (
    "microsoftyahei", "microsoftjhenghei", "yugothic", "malgungothic", "simsun", "nirmalaui", "leelawadeeui", "segoeui",
    "hiraginosansgb", "stheitilight", "applesdgothicneo", "arialunicode", "arialunicodems",
    "notosanscjksc", "notosanssc", "sourcehansanssc", "sourcehansanscn", "wenquanyimicrohei", "wenquanyizenhei",
    "droidsansfallback", "notosansarabic", "notosanshebrew", "notosansthai", "dejavusans",
)  # fmt: skip
_IDEOGRAPHIC = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_IDEOGRAPHS = re.compile(f"([{_IDEOGRAPHIC}]+)")
_KANA = re.compile("[\u3040-\u30ff]")
_OPENING, _CLOSING = "（《「『【“", "，。、！？：；）》」』】”…"
# A line may end after any ideograph, but punctuation stays with its word.
_BREAKS = re.compile(rf"[{_OPENING}]*(?:[{_IDEOGRAPHIC}]|[^\s{_IDEOGRAPHIC}-]+)[{_CLOSING}]*[ -]*|[ -]+|\s")
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff]")


@cache
def _bundled_font() -> str:
    pygame.font.init()
    pygame.freetype.init()
    return str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf")


@cache
def _system_fonts() -> list[str]:
    paths = []
    for path in filter(None, map(pygame.font.match_font, _SYSTEM_FONTS)):
        with suppress(OSError):
            _glyphs(path)
            paths.append(path)
    return paths


@cache
def _glyphs(path: str, face: int = 0) -> pygame.freetype.Font:
    return pygame.freetype.Font(path, _MEASURING_SIZE, font_index=face)


@cache
def _chinese_face(path: str) -> pygame.freetype.Font:
    """A file may hold a face for each country, and Noto's first has the Japanese shapes."""
    with suppress(OSError):
        return next(glyphs for face in count() if (glyphs := _glyphs(path, face)).name.endswith(" SC"))
    return _glyphs(path)


@lru_cache(maxsize=64)
def _font(path: str, pixels: int) -> pygame.font.Font:
    return pygame.font.Font(path, max(pixels, 1))


@lru_cache(maxsize=4096)
def _font_for(text: str) -> str:
    bundled = _bundled_font()
    if text.isascii() or None not in _glyphs(bundled).get_metrics(text):
        return bundled
    paths = [bundled, *_system_fonts()]
    return min(paths, key=lambda path: sum(glyph is None for glyph in _glyphs(path).get_metrics(text)))


def _runs(text: str) -> list[str]:
    """Ideographs are set apart, since their fonts may lack the accents of the words between them."""
    return list(filter(None, _IDEOGRAPHS.split(unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text)))))


def width_of(text: str, size: float) -> float:
    return sum(_font(_font_for(run), _MEASURING_SIZE).size(run)[0] for run in _runs(text)) * size / _MEASURING_SIZE


def wrap(text: str, size: float, width: float) -> list[str]:
    lines = []
    for paragraph in unicodedata.normalize("NFC", text).split("\n"):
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
    pixels, across = max(round(size * scale), 1), round(left * scale)
    latin = _font(_bundled_font(), pixels)
    baseline = round(middle * scale - latin.get_height() / 2) + latin.get_ascent()
    for run in _runs(text):
        if width := _font(_font_for(run), pixels).size(run)[0]:
            picture, indent, ascent = _rendered(run, pixels, colour, bool(_KANA.search(text)))
            surface.blit(picture, (across + indent, baseline - ascent))
            across += width


@lru_cache(maxsize=512)
def _rendered(
    run: str, pixels: int, colour: tuple[int, int, int], is_japanese: bool
) -> tuple[pygame.Surface, int, int]:
    """The picture, how far to the right it begins, and how far above the baseline."""
    path = _font_for(run)
    # Only pygame.freetype can choose a face, and only pygame.font can join letters.
    if _IDEOGRAPHS.match(run) and not is_japanese and path != _bundled_font():
        picture, box = _chinese_face(path).render(run, colour, size=pixels)
        return picture, box.x, box.y
    font = _font(path, pixels)
    return font.render(run, True, colour), 0, font.get_ascent()
