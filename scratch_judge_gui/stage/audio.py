"""Lets a run's sounds be heard. The run never depends on it, so with no audio device there is just silence."""

import io
import wave
from collections.abc import Mapping
from functools import lru_cache

import pygame
import pygame.mixer

from scratch_judge_gui.engine.sounds import Playing
from scratch_judge_gui.project import Sound

_RATE = 44100
_CHANNELS = 32
_PITCH_PER_OCTAVE = 120


class Speaker:
    """The device is opened when the first sound starts."""

    def __init__(self) -> None:
        self._has_device: bool | None = None
        self._started: dict[Sound, Playing] = {}
        self._channels: dict[Sound, pygame.mixer.Channel] = {}

    @property
    def sounding(self) -> dict[Sound, float]:
        """What has not ended yet, with its loudness from 0 to 1."""
        return {sound: channel.get_volume() for sound, channel in self._channels.items() if channel.get_busy()}

    def follow(self, playing: Mapping[Sound, Playing], paused: bool = False, muted: bool = False) -> None:
        for sound, channel in list(self._channels.items()):
            if playing.get(sound) is not self._started[sound] or not channel.get_busy():
                channel.stop()
                del self._channels[sound]
        for sound, play in playing.items():
            if self._started.get(sound) is not play:
                self._start(sound, play)
        self._started = dict(playing)
        for sound, channel in self._channels.items():
            _set_loudness(channel, playing[sound], muted)
            (channel.pause if paused else channel.unpause)()

    def _start(self, sound: Sound, play: Playing) -> None:
        if self._has_device is None:
            self._has_device = _open_device()
        samples = self._has_device and _samples(sound, round(play.player.sound_effects.get("pitch", 0)))
        if samples and (channel := pygame.mixer.find_channel()):
            # A sound that has ended this very moment must not keep a claim to the channel.
            self._channels = {other: held for other, held in self._channels.items() if held.get_busy()}
            channel.play(samples)
            channel.pause()  # Until its loudness is set.
            self._channels[sound] = channel


def _open_device() -> bool:
    try:
        pygame.mixer.init(_RATE, size=-16, channels=2, buffer=1024, allowedchanges=0)
        pygame.mixer.set_num_channels(_CHANNELS)
    except (pygame.error, NotImplementedError):
        return False
    return True


def _set_loudness(channel: pygame.mixer.Channel, play: Playing, muted: bool) -> None:
    volume = 0.0 if muted else play.player.volume / 100
    if pan := play.player.sound_effects.get("pan", 0.0) / 100:
        channel.set_volume(volume * min(1, 1 - pan), volume * min(1, 1 + pan))
    else:
        channel.set_volume(volume)


@lru_cache(maxsize=32)
def _samples(sound: Sound, pitch: int) -> pygame.mixer.Sound | None:
    """None for a sound that is missing or damaged."""
    if pitch:
        plain = _samples(sound, 0)
        content = plain and _at_rate(plain.get_raw(), _RATE * 2 ** (pitch / _PITCH_PER_OCTAVE))
    else:
        content = sound.read()
    try:
        return pygame.mixer.Sound(file=io.BytesIO(content)) if content else None
    except pygame.error:
        return None


def _at_rate(frames: bytes, rate: float) -> bytes:
    """Scratch changes the pitch by playing faster. The mixer does that for a file that claims another rate."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, round(rate), 0, "NONE", ""))
        writer.writeframes(frames)
    return file.getvalue()
