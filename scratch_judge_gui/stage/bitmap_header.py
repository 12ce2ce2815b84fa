"""A bitmap's size, without decoding it."""

import struct

MOST_BITMAP_PIXELS = 4096 * 4096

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
