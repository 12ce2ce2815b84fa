"""Sound."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.arithmetic import clamp
from scratch_judge_gui.engine.blocks.registry import REPORTERS, LowerReporter, command, reporter
from scratch_judge_gui.engine.compiler.operation import Acts
from scratch_judge_gui.engine.values import WHITESPACE, ExactValue, to_text
from scratch_judge_gui.project import Sound

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

_EFFECT_LIMITS = {"pitch": 360.0, "pan": 100.0}
_LEADING_INTEGER = re.compile(r"[+-]?[0-9]{1,300}")


def _menu(field: str) -> LowerReporter:
    return lambda b, block: b.argument(block, field)


# Unlike other menus, these take a step.
REPORTERS["sound_sounds_menu"] = _menu("SOUND_MENU")
REPORTERS["sound_beats_menu"] = _menu("BEATS")
REPORTERS["sound_effects_menu"] = _menu("EFFECT")


def _find(target: Target, wanted: ExactValue) -> Sound | None:
    """By name, else by the position that the text begins with."""
    sounds = target.data.sprite.sounds
    if isinstance(wanted, str) and wanted in target.data.sound_indexes:
        return sounds[target.data.sound_indexes[wanted]]
    position = _LEADING_INTEGER.match(to_text(wanted).lstrip(WHITESPACE))
    return sounds[(int(position[0]) - 1) % len(sounds)] if sounds and position else None


@command("sound_play", "SOUND_MENU", acts=Acts.QUIETLY, timed=True)
def play(target: Target, wanted: ExactValue) -> None:
    if sound := _find(target, wanted):
        target.machine.sounds.play(target, sound)


@command("sound_playuntildone", "SOUND_MENU", acts=Acts.PARKS)
def play_until_done(target: Target, wanted: ExactValue) -> bool:
    if sound := _find(target, wanted):
        target.machine.sounds.play(target, sound, target.machine.scheduler.park())
    return sound is not None


@command("sound_stopallsounds", acts=Acts.QUIETLY)
def stop_all_sounds(target: Target) -> None:
    target.machine.sounds.stop_all()


def _wait_a_frame(target: Target) -> bool:
    """Changing the volume or an effect always does."""
    target.machine.scheduler.park()()
    return True


@command("sound_seteffectto", "EFFECT", "VALUE", acts=Acts.PARKS)
def set_effect(target: Target, name: str, value: float) -> bool:
    limit = _EFFECT_LIMITS.get(name.lower())
    if limit is None:
        return False
    target.sound_effects[name.lower()] = clamp(value, -limit, limit)
    return _wait_a_frame(target)


@command("sound_changeeffectby", "EFFECT", "VALUE", acts=Acts.PARKS)
def change_effect(target: Target, name: str, amount: float) -> bool:
    return set_effect(target, name, target.sound_effects.get(name.lower(), 0.0) + amount)


@command("sound_cleareffects", acts=Acts.QUIETLY)
def clear_effects(target: Target) -> None:
    target.sound_effects.update(pitch=0.0, pan=0.0)


@command("sound_setvolumeto", "VOLUME", acts=Acts.PARKS)
def set_volume(target: Target, volume: float) -> bool:
    target.volume = clamp(volume, 0.0, 100.0)
    return _wait_a_frame(target)


@command("sound_changevolumeby", "VOLUME", acts=Acts.PARKS)
def change_volume(target: Target, amount: float) -> bool:
    return set_volume(target, target.volume + amount)


@reporter("sound_volume")
def volume(target: Target) -> float:
    return target.volume
