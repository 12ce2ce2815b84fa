"""assets/icon.svg in each system's format. Both .ico and .icns are lists of PNG files."""

import io
import struct
from pathlib import Path

import pygame
import resvg_py
from common import ROOT

SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_TYPES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg_path=str(ROOT / "assets" / "icon.svg"), width=size, height=size))


def ico() -> bytes:
    pictures = [png(size) for size in SIZES]
    directory, offset = struct.pack("<3H", 0, 1, len(SIZES)), 6 + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures)


def icns() -> bytes:
    return _chunk(b"icns", b"".join(_chunk(kind, png(size)) for kind, size in _ICNS_TYPES.items()))


def save_installer_picture(path: Path) -> None:
    """The strip beside the installer's last page, at twice its size for dense screens."""
    strip = pygame.Surface((328, 628), depth=24)
    strip.fill("#e7eaf8")
    strip.blit(pygame.image.load(io.BytesIO(png(192))), (68, 80))
    pygame.image.save(strip, path)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack(">I", 8 + len(data)) + data
