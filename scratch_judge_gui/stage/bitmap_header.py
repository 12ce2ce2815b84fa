"""A bitmap's size and which way up it is, without decoding it."""

import struct
from contextlib import suppress

MOST_BITMAP_PIXELS = 4096 * 4096

_EXIF_WITHIN = 1 << 17
_ORIENTATION_TAG = 0x112
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def bitmap_size(content: bytes) -> tuple[str, int, int]:
    """The format, width and height. Raises ValueError for anything but an image."""
    try:
        kind, (width, height) = _read(content)
    except (struct.error, IndexError):
        raise ValueError("the image is cut short") from None
    if not (width and height):
        raise ValueError("the image has no size")
    return kind, abs(width), abs(height)


def orientation(content: bytes) -> int:
    """A photo's Exif orientation: 1 is upright, and from 5 to 8 its rows are columns."""
    start = content.find(b"Exif\0\0", 0, _EXIF_WITHIN) + 6
    if not content.startswith(b"\xff\xd8") or content[start - 10 : start - 8] != b"\xff\xe1":
        return 1
    order = "<" if content.startswith(b"II", start) else ">"
    with suppress(struct.error):
        table = start + struct.unpack_from(f"{order}I", content, start + 4)[0]
        for entry in range(struct.unpack_from(f"{order}H", content, table)[0]):
            tag, value = struct.unpack_from(f"{order}H6xH", content, table + 2 + 12 * entry)
            if tag == _ORIENTATION_TAG and 1 <= value <= 8:
                return int(value)
    return 1


def _read(content: bytes) -> tuple[str, tuple[int, ...]]:
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return "png", struct.unpack_from(">II", content, 16)
    if content.startswith(b"\xff\xd8"):
        return "jpeg", _jpeg_size(content)
    if content.startswith(b"GIF8"):
        return "gif", struct.unpack_from("<HH", content, 6)
    if content.startswith(b"BM"):
        return "bmp", struct.unpack_from("<HH" if content[14] == 12 else "<ii", content, 18)
    if content.startswith(b"RIFF") and content.startswith(b"WEBP", 8):
        return "webp", _webp_size(content)
    raise ValueError("it is not an image")


def _jpeg_size(content: bytes) -> tuple[int, ...]:
    at = 2
    while True:
        marker = content[at + 1]
        if content[at] != 0xFF or marker in (0x00, 0xFF):
            at += 1
        elif marker in _JPEG_FRAMES:
            return struct.unpack_from(">HH", content, at + 5)[::-1]
        else:
            at += 2 + struct.unpack_from(">H", content, at + 2)[0]


def _webp_size(content: bytes) -> tuple[int, ...]:
    if content.startswith(b"VP8X", 12):
        return int.from_bytes(content[24:27], "little") + 1, int.from_bytes(content[27:30], "little") + 1
    if content.startswith(b"VP8L", 12):
        (bits,) = struct.unpack_from("<I", content, 21)
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
    return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", content, 26))
