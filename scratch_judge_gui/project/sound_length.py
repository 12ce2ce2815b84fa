"""How long a sound lasts. The editor decodes the file and pays no heed to the length in project.json."""

import struct
from collections.abc import Callable

# The editor's stand-in is one silent sample.
STAND_IN_SECONDS = 1 / 22050

_HEAD_BYTES = 8192
_LONGEST_TAG = 1024 * 1024
_IMA_ADPCM = 17
_UNCOMPRESSED = (1, 3, 6, 7, 0xFFFE)
# Ogg, FLAC, WebM and big WAV files, which a browser decodes whatever they are called.
_OTHER_SIGNATURES = (b"OggS", b"fLaC", b"\x1aE\xdf\xa3", b"RF64")
_MPEG1_KILOBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0)
_MPEG2_KILOBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0)


def sound_seconds(read_head: Callable[[int], bytes], size: int, saved_seconds: float) -> float | None:
    """None for what is no sound. Only the start of the file is read, so that loading stays quick."""
    head = read_head(_HEAD_BYTES)
    if head.startswith(b"RIFF") and head[8:12] == b"WAVE":
        return _wav_seconds(head, size, saved_seconds)
    if head.startswith(b"ID3") or head.lstrip(b"\0").startswith(b"\xff"):
        # Only decoding gives an MP3's exact length, and the editor saves what it decoded.
        return saved_seconds or _mp3_seconds(head, read_head, size)
    if head.startswith(_OTHER_SIGNATURES) or head[4:8] == b"ftyp":
        return saved_seconds
    return None


def _wav_seconds(head: bytes, size: int, saved_seconds: float) -> float | None:
    encoding = rate = block = 0
    position = 12
    while position + 8 <= len(head):
        kind, length = struct.unpack_from("<4sI", head, position)
        position += 8
        if kind == b"fmt " and position + 14 <= len(head):
            encoding, _, rate, _, block = struct.unpack_from("<HHIIH", head, position)
        elif kind == b"data":
            if not rate or not block:
                return None
            data_bytes: int = min(length or size, size - position)
            if encoding == _IMA_ADPCM:
                return _adpcm_samples(data_bytes, block) / rate if block > 4 else None
            return data_bytes // block / rate if encoding in _UNCOMPRESSED else saved_seconds
        position += length + length % 2
    return saved_seconds if position < size and len(head) < size else None


def _adpcm_samples(data_bytes: int, block: int) -> int:
    """The editor counts two samples a byte after each block's header, and the header's own sample only once."""
    whole, rest = divmod(data_bytes, block)
    return 1 + whole * 2 * (block - 4) + (2 * max(rest - 4, 0) + 1 if rest else 0)


def _mp3_seconds(head: bytes, read_head: Callable[[int], bytes], size: int) -> float | None:
    """From the count of frames if the encoder left one, or else from the first frame's bit rate."""
    start = 0
    if head.startswith(b"ID3"):
        start = 10 + sum((byte & 127) << 7 * place for place, byte in enumerate(reversed(head[6:10])))
        head = read_head(min(start, _LONGEST_TAG) + _HEAD_BYTES)
    start = head.find(b"\xff", start)
    frame = head[start : start + 64]
    if start < 0 or len(frame) < 64 or frame[1] & 0xE6 != 0xE2 or frame[2] & 12 == 12:
        return None
    version = frame[1] >> 3 & 3
    rate = (44100, 48000, 32000)[frame[2] >> 2 & 3] / {3: 1, 2: 2}.get(version, 4)
    summary = max(frame.find(b"Xing", 0, 40), frame.find(b"Info", 0, 40))
    if summary > 0 and frame[summary + 7] & 1:
        return int.from_bytes(frame[summary + 8 : summary + 12]) * (1152 if version == 3 else 576) / rate
    kilobits = (_MPEG1_KILOBITS if version == 3 else _MPEG2_KILOBITS)[frame[2] >> 4]
    return (size - start) * 8 / (kilobits * 1000) if kilobits else None
