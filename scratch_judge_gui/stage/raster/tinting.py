"""The colour, brightness and ghost effects, done on whole surfaces at once."""

import pygame
from pygame import BLEND_RGB_ADD, BLEND_RGB_MAX, BLEND_RGB_MIN, BLEND_RGB_SUB, Surface

from scratch_judge_gui.stage.effects import Tint
from scratch_judge_gui.stage.raster.surfaces import blank, from_bgra, to_bgra

# The colour effect first gives black and the greys a little red, so that it shows on them.
_DARKEST = 14
_PALEST = 0.09


def recoloured(surface: Surface, tint: Tint) -> Surface:
    """For straight alpha. The surface itself is left as it is."""
    if tint.hue is not None:
        surface = _hue_turned(_tinged(surface), tint.hue)
    if amount := round(abs(tint.brightness) * 255):
        mode = BLEND_RGB_ADD if tint.brightness > 0 else BLEND_RGB_SUB
        surface = _blend(surface, _filled(surface, (amount, amount, amount, 255)), mode)
    return surface


def with_opacity(surface: Surface, tint: Tint) -> Surface:
    """For premultiplied alpha."""
    if tint.opacity == 1:
        return surface
    share = round(tint.opacity * 255)
    return _blend(surface, _filled(surface, (share, share, share, share)), pygame.BLEND_RGBA_MULT)


def _tinged(surface: Surface) -> Surface:
    most, least = _extremes(surface)
    palest = _mapped(most, [round(value * (1 - _PALEST)) for value in range(256)])
    is_grey = _mapped(_blend(least, palest, BLEND_RGB_SUB), [0] + [255] * 255)
    reddened = _blend(palest, _blend(most, _filled(most, (255, 0, 0, 255)), BLEND_RGB_MIN), BLEND_RGB_MAX)
    is_dark = _mapped(most, [255 if value <= _DARKEST else 0 for value in range(256)])
    return _replaced(_replaced(surface, is_grey, reddened), is_dark, _filled(most, (_DARKEST, 0, 0, 255)))


def _hue_turned(surface: Surface, turns: float) -> Surface:
    """A third of a turn swaps the channels. The rest moves each channel between the colour's least and its most."""
    thirds, sixths = divmod(turns * 6, 2)
    for _ in range(2 * int(thirds) % 3):
        surface = _next_channels(surface)
    most, least = _extremes(surface)
    chroma = _blend(most, least, BLEND_RGB_SUB)
    for share in filter(None, (min(sixths, 1.0), max(sixths - 1, 0.0))):
        way, following = _mapped(chroma, [round(value * share) for value in range(256)]), _next_channels(surface)
        rise = _blend(way, _blend(following, least, BLEND_RGB_SUB), BLEND_RGB_SUB)
        fall = _blend(way, _blend(most, following, BLEND_RGB_SUB), BLEND_RGB_SUB)
        fall = _blend(fall, _blend(surface, least, BLEND_RGB_SUB), BLEND_RGB_MIN)
        surface = _blend(_blend(_blend(surface, rise, BLEND_RGB_ADD), most, BLEND_RGB_MIN), fall, BLEND_RGB_SUB)
    return surface


def _extremes(surface: Surface) -> tuple[Surface, Surface]:
    """Each pixel's largest and smallest channel, as greys."""
    second = _next_channels(surface)
    third = _next_channels(second)
    return (
        _blend(_blend(surface, second, BLEND_RGB_MAX), third, BLEND_RGB_MAX),
        _blend(_blend(surface, second, BLEND_RGB_MIN), third, BLEND_RGB_MIN),
    )


def _next_channels(surface: Surface) -> Surface:
    """Red takes green's value, green blue's and blue red's."""
    old = to_bgra(surface)
    new = bytearray(old)
    new[2::4], new[1::4], new[0::4] = old[1::4], old[0::4], old[2::4]
    return from_bgra(new, surface.get_size())


def _mapped(surface: Surface, table: list[int]) -> Surface:
    return from_bgra(to_bgra(surface).translate(bytes(table)), surface.get_size())


def _replaced(surface: Surface, where: Surface, other: Surface) -> Surface:
    return _blend(_blend(surface, where, BLEND_RGB_SUB), _blend(other, where, BLEND_RGB_MIN), BLEND_RGB_ADD)


def _filled(like: Surface, colour: tuple[int, int, int, int]) -> Surface:
    surface = blank(like.get_size())
    surface.fill(colour)
    return surface


def _blend(surface: Surface, other: Surface, mode: int) -> Surface:
    result = surface.copy()
    result.blit(other, (0, 0), special_flags=mode)
    return result
