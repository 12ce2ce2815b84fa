"""Squeak's sounds, turned into WAV."""

import struct
import sys
from array import array
from collections.abc import Iterator
from dataclasses import dataclass

from scratch_judge_gui.project.errors import MAX_ASSET_BYTES
from scratch_judge_gui.project.json_values import as_number
from scratch_judge_gui.project.sb1_objects import field

_ORIGINAL, _COMPRESSED_RATE, _COMPRESSED_BITS, _COMPRESSED = 1, 4, 5, 6
_SAMPLES, _RATE = 3, 4
_USUAL_RATE = 22050
_HIGHEST_RATE = 768_000

# IMA ADPCM's step sizes, and how a code's magnitude moves among them for each number of bits.
_STEPS = (
    *(7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97),
    *(107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796),
    *(876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428),
    *(4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350),
    *(22385, 24623, 27086, 29794, 32767),
)
_MOVES = {2: (-1, 2), 3: (-1, -1, 2, 4), 4: (*[-1] * 4, 2, 4, 6, 8), 5: (*[-1] * 8, 1, 2, 4, 6, 8, 10, 13, 16)}


@dataclass(frozen=True, slots=True)
class SoundChannel:
    """One channel: big-endian samples if `bits` is 16, and ADPCM codes otherwise."""

    content: bytes
    bits: int
    rate: int

    @property
    def sample_count(self) -> int:
        return len(self.content) * 8 // self.bits

    def wav(self) -> bytes:
        samples = array("h", self.content[: 2 * self.sample_count]) if self.bits == 16 else array("h", self._decoded())
        if self.bits == 16 or sys.byteorder == "big":
            samples.byteswap()
        data = samples.tobytes()
        layout = struct.pack("<4sIHHIIHH", b"fmt ", 16, 1, 1, self.rate, 2 * self.rate, 2, 16)
        body = b"WAVE" + layout + struct.pack("<4sI", b"data", len(data)) + data
        return struct.pack("<4sI", b"RIFF", len(body)) + body

    def _decoded(self) -> Iterator[int]:
        moves = _MOVES[self.bits]
        places = range(self.bits - 1)
        changes = [
            [
                (step >> len(places)) + sum(step >> place for place in places if magnitude >> places[-1] - place & 1)
                for magnitude in range(len(moves))
            ]
            for step in _STEPS
        ]
        sample = index = 0
        for code in self._codes():
            negative, magnitude = divmod(code, len(moves))
            change = changes[index][magnitude]
            sample = max(sample - change, -32768) if negative else min(sample + change, 32767)
            index = min(max(index + moves[magnitude], 0), len(_STEPS) - 1)
            yield sample

    def _codes(self) -> Iterator[int]:
        held = held_bits = 0
        for byte in self.content:
            held, held_bits = held << 8 | byte, held_bits + 8
            while held_bits >= self.bits:
                held_bits -= self.bits
                code, held = divmod(held, 1 << held_bits)
                yield code


def read_recording(media: object) -> SoundChannel | None:
    """None if the sound's data is absent, of an unknown kind or too large."""
    original = field(media, _ORIGINAL)
    samples, compressed = field(original, _SAMPLES), field(media, _COMPRESSED)
    saved_rate = field(original, _RATE) if samples else field(media, _COMPRESSED_RATE)
    rate = int(as_number(saved_rate, _USUAL_RATE))
    bits = int(as_number(field(media, _COMPRESSED_BITS)))
    if isinstance(compressed, bytes) and bits in _MOVES:
        recording = SoundChannel(compressed, bits, rate)
    elif isinstance(samples, bytes):
        recording = SoundChannel(samples, 16, rate)
    else:
        return None
    return recording if 0 < rate <= _HIGHEST_RATE and 2 * recording.sample_count <= MAX_ASSET_BYTES else None
