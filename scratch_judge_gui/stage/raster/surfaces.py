"""Small operations on whole surfaces."""

from collections.abc import Iterator, Sequence

import pygame
from pygame import Surface

WHITE = (255, 255, 255, 255)


def blank(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA, 32)


def bytes_in(surface: Surface) -> int:
    return 4 * surface.get_width() * surface.get_height()


def to_bgra(surface: Surface) -> bytes:
    """Not for a subsurface."""
    return surface.get_buffer().raw


def from_bgra(pixels: bytes | bytearray, size: tuple[int, int]) -> Surface:
    return pygame.image.frombuffer(bytearray(pixels), size, "BGRA")


def gather(source: Surface, columns: Sequence[int], rows: Sequence[int]) -> Surface:
    """Those columns and rows of the source. One that it lacks is transparent."""
    width, height = source.get_size()
    result = blank((len(columns), len(rows)))
    row_runs = list(_runs(rows, height))
    if not row_runs:
        return result
    top, bottom = min(first for _, first, _ in row_runs), max(first + count for _, first, count in row_runs)
    # Adding to nothing copies, where a plain blit would blend.
    add, strip = pygame.BLEND_RGBA_ADD, blank((len(columns), bottom - top))
    strip.blits(
        [(source, (at, 0), (first, top, count, bottom - top), add) for at, first, count in _runs(columns, width)], False
    )
    result.blits([(strip, (0, at), (0, first - top, len(columns), count), add) for at, first, count in row_runs], False)
    return result


def _runs(indexes: Sequence[int], limit: int) -> Iterator[tuple[int, int, int]]:
    """For each stretch of consecutive indexes below the limit: where it starts, its first index and its length."""
    start = first = count = 0
    for at, index in enumerate(indexes):
        if 0 <= index < limit:
            if index == first + count and at == start + count:
                count += 1
                continue
            if count:
                yield start, first, count
            start, first, count = at, index, 1
    if count:
        yield start, first, count
