"""Sound, on SDL's dummy device."""

import io
import wave
from types import SimpleNamespace

import pygame
import pytest

from scratch_judge_gui.engine.sounds import Playing
from scratch_judge_gui.project import Sound
from scratch_judge_gui.stage import audio


def silence(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, 8000, 0, "NONE", ""))
        writer.writeframes(bytes(16000 * seconds))
    return Sound("hush", "wav", file.getvalue, seconds)


def playing(volume=100.0, **effects):
    return Playing(SimpleNamespace(volume=volume, sound_effects=effects), None)


@pytest.fixture
def speaker():
    yield audio.Speaker()
    audio._samples.cache_clear()
    pygame.mixer.quit()


def test_a_sound_is_heard_at_its_sprites_volume_until_it_is_muted_or_stopped(speaker):
    sound = silence(60)
    now = {sound: playing(volume=50.0)}
    speaker.follow(now)
    assert speaker.sounding == {sound: 0.5}
    speaker.follow(now, muted=True)
    assert speaker.sounding == {sound: 0.0}
    speaker.follow({})
    assert not pygame.mixer.get_busy()


def test_a_sound_that_has_ended_starts_again_only_when_it_is_played_again(speaker):
    sound = silence(60)
    now = {sound: playing()}
    speaker.follow(now)
    pygame.mixer.stop()
    speaker.follow(now)
    assert not speaker.sounding
    speaker.follow({sound: playing()})
    assert sound in speaker.sounding


def test_an_octave_up_is_twice_as_fast(speaker):
    speaker.follow({silence(60): playing(pitch=120.0)}, paused=True)
    assert pygame.mixer.Channel(0).get_sound().get_length() == pytest.approx(30, abs=0.1)


def test_missing_and_damaged_sounds_are_silent(speaker):
    speaker.follow({Sound("a", "wav", lambda: None): playing(), Sound("b", "mp3", lambda: b"junk"): playing(pitch=5)})
    assert not speaker.sounding


def test_no_device_is_no_error(speaker, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    speaker.follow({silence(1): playing()})
    assert (speaker.sounding, pygame.mixer.get_init()) == ({}, None)
