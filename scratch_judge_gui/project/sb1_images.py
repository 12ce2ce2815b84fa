"""Squeak's forms, turned into PNG."""

import io
import struct
import zlib
from functools import cache

from scratch_judge_gui.project.errors import MAX_FORM_PIXELS
from scratch_judge_gui.project.json_values import as_list, as_number
from scratch_judge_gui.project.sb1_objects import Colour, Words, field

_WIDTH, _HEIGHT, _DEPTH, PIXELS, _PALETTE = 0, 1, 2, 4, 5
_CLEAR = Colour(0, 0, 0, 0)


def form_shape(form: object) -> tuple[int, int, int]:
    """Width, height and bits for each pixel."""
    width, height, depth = (int(as_number(field(form, index))) for index in (_WIDTH, _HEIGHT, _DEPTH))
    return width, height, depth


def is_drawable(form: object) -> bool:
    width, height, depth = form_shape(form)
    has_pixels = isinstance(field(form, PIXELS), bytes | Words)
    return has_pixels and depth in (1, 2, 4, 8, 16, 32) and min(width, height) > 0 and width * height <= MAX_FORM_PIXELS


def form_to_png(form: object) -> bytes:
    """The form must be drawable. Pixels that its data does not reach count as 0."""
    width, height, depth = form_shape(form)
    row_bytes = (width * depth + 31) // 32 * 4
    size = row_bytes * height
    saved = field(form, PIXELS)
    packed = (saved.content if isinstance(saved, Words) else _expand(saved, size))[:size].ljust(size, b"\0")
    used_bytes = (width * depth + 7) // 8
    rows = [packed[start : start + used_bytes] for start in range(0, size, row_bytes)]
    if depth == 32:
        return _png(width, height, _from_32_bits(b"".join(rows)))
    if depth == 16:
        colours = _colours_of_16_bits()
        return _png(width, height, b"".join(colours[pixel] for (pixel,) in struct.iter_unpack(">H", b"".join(rows))))
    spread = [bytes(byte >> shift & (1 << depth) - 1 for shift in range(8 - depth, -1, -depth)) for byte in range(256)]
    indexes = b"".join(b"".join(map(spread.__getitem__, row))[:width] for row in rows)
    return _png(width, height, _from_palette(indexes, _palette(form, depth)))


def _expand(compressed: bytes, size: int) -> bytes:
    """Runs of 32-bit words: of zeros, of one byte, of one word, or of words as they are."""
    stream = io.BytesIO(compressed)

    def number() -> int:
        first = int.from_bytes(stream.read(1))
        if first < 224:
            return first
        return int.from_bytes(stream.read(4)) if first == 255 else (first - 224) * 256 + int.from_bytes(stream.read(1))

    size = min(size, 4 * number())
    words = bytearray()
    while len(words) < size:
        length, code = divmod(number(), 4)
        length = min(length, (size - len(words) + 3) // 4)
        if code == 0:
            run = bytes(4 * length)
        elif code == 1:
            run = stream.read(1) * 4 * length
        elif code == 2:
            run = stream.read(4) * length
        else:
            run = stream.read(4 * length)
        if not run:
            break
        words += run
    return bytes(words)


def _from_32_bits(argb: bytes) -> bytes:
    """The saved alpha is not used: a pixel is clear if all its bits are 0, and solid otherwise."""
    rgba = bytearray(argb[1:] + b"\0")
    any_bits = 0
    for channel in range(4):
        any_bits |= int.from_bytes(argb[channel::4])
    rgba[3::4] = any_bits.to_bytes(len(argb) // 4).translate(b"\0" + b"\xff" * 255)
    return bytes(rgba)


@cache
def _colours_of_16_bits() -> list[bytes]:
    return [bytes((bits >> 7 & 248, bits >> 2 & 248, bits << 3 & 248, 255 if bits else 0)) for bits in range(65536)]


def _from_palette(indexes: bytes, palette: list[Colour]) -> bytes:
    channels = zip(*((colour.red, colour.green, colour.blue, colour.alpha) for colour in palette), strict=True)
    rgba = bytearray(4 * len(indexes))
    for place, levels in enumerate(channels):
        rgba[place::4] = indexes.translate(bytes(levels).ljust(256, b"\0"))
    return bytes(rgba)


def _palette(form: object, depth: int) -> list[Colour]:
    own = as_list(field(form, _PALETTE))[:256]
    if own:
        return [colour if isinstance(colour, Colour) else _CLEAR for colour in own]
    return [_grey(255), _grey(0)] if depth == 1 else _squeak_palette()


def _grey(level: int) -> Colour:
    return Colour(level, level, level, 255)


def _squeak_palette() -> list[Colour]:
    pure = [(1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 1, 1), (1, 1, 0), (1, 0, 1)]
    levels = range(0, 256, 51)
    eighths = [4, 8, 12, 20, 24, 28]
    greys = eighths + [step for step in range(32) if step % 4]
    return [
        _CLEAR,
        *map(_grey, (0, 255, 128)),
        *(Colour(255 * red, 255 * green, 255 * blue, 255) for red, green, blue in pure),
        *(_grey(round(step * 255 / 32)) for step in greys),
        *(Colour(red, green, blue, 255) for red in levels for blue in levels for green in levels),
    ]


def _png(width: int, height: int, rgba: bytes) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return len(body).to_bytes(4) + kind + body + zlib.crc32(kind + body).to_bytes(4)

    lines = b"".join(b"\0" + rgba[start : start + 4 * width] for start in range(0, len(rgba), 4 * width))
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(lines, 1)) + chunk(b"IEND", b"")
