"""Looks."""

from __future__ import annotations

import math
from math import inf

from scratch_judge_gui.engine.arithmetic import clamp, round_nearest
from scratch_judge_gui.engine.blocks.registry import command, does_nothing, reporter
from scratch_judge_gui.engine.bubbles import refresh_bubble, set_bubble
from scratch_judge_gui.engine.compiler.operation import Acts
from scratch_judge_gui.engine.target import EFFECTS, NO_EFFECTS, Target
from scratch_judge_gui.engine.threads import FRAME_LOST, Thread, Waiting
from scratch_judge_gui.engine.values import ExactValue, spelled_number, to_text
from scratch_judge_gui.project import Value

_EFFECT_RANGES = {"ghost": (0.0, 100.0), "brightness": (-100.0, 100.0)}

does_nothing("looks_hideallsprites", "looks_changestretchby", "looks_setstretchto")


def _speak(target: Target, kind: str, message: Value) -> None:
    target.machine.spoke(target, kind, message)
    set_bubble(target, kind, message)


def _speak_for(target: Target, kind: str, message: Value, seconds: float) -> bool:
    machine = target.machine
    machine.spoke(target, kind, message)
    bubble = set_bubble(target, kind, message)
    version, wake = bubble.version, machine.scheduler.park()

    def finish() -> None:
        if bubble.version == version:
            set_bubble(target, kind, "")
        wake()

    machine.timers.after(1000 * seconds, finish)
    return True


@command("looks_say", "MESSAGE")
def say(target: Target, message: Value) -> None:
    _speak(target, "say", message)


@command("looks_think", "MESSAGE")
def think(target: Target, message: Value) -> None:
    _speak(target, "think", message)


@command("looks_sayforsecs", "MESSAGE", "SECS", acts=Acts.PARKS)
def say_for(target: Target, message: Value, seconds: float) -> bool:
    return _speak_for(target, "say", message, seconds)


@command("looks_thinkforsecs", "MESSAGE", "SECS", acts=Acts.PARKS)
def think_for(target: Target, message: Value, seconds: float) -> bool:
    return _speak_for(target, "think", message, seconds)


@command("looks_show", acts=Acts.QUIETLY)
def show(target: Target) -> None:
    target.set_visible(True)
    refresh_bubble(target)


@command("looks_hide", acts=Acts.QUIETLY)
def hide(target: Target) -> None:
    target.set_visible(False)
    refresh_bubble(target)


def _switch(target: Target, wanted: ExactValue, noun: str) -> None:
    """A number is a position. A text is a name, else one of the menu's words, else a position."""
    if isinstance(wanted, float):
        target.wear(wanted - 1)
    elif (index := target.data.costume_indexes.get(to_text(wanted))) is not None:
        target.wear(float(index))
    elif wanted == f"next {noun}":
        target.wear(target.costume + 1.0)
    elif wanted == f"previous {noun}":
        target.wear(target.costume - 1.0)
    elif wanted == "random backdrop" and noun == "backdrop":
        if others := len(target.data.costume_names) - 1:
            index = int(target.machine.dice.roll() * others)
            target.wear(float(index + (index >= target.costume)))
    elif not math.isnan(number := spelled_number(wanted)):
        target.wear(number - 1)


def _announce_backdrop(stage: Target) -> list[Thread]:
    return stage.machine.start_hats("event_whenbackdropswitchesto", stage.costume_name)


@command("looks_switchcostumeto", "COSTUME", acts=Acts.QUIETLY)
def switch_costume(target: Target, wanted: ExactValue) -> None:
    _switch(target, wanted, "costume")


@command("looks_nextcostume", acts=Acts.QUIETLY)
def next_costume(target: Target) -> None:
    target.wear(target.costume + 1.0)


@command("looks_switchbackdropto", "BACKDROP", acts=Acts.QUIETLY)
def switch_backdrop(target: Target, wanted: ExactValue) -> None:
    _switch(target.machine.stage, wanted, "backdrop")
    _announce_backdrop(target.machine.stage)


@command("looks_switchbackdroptoandwait", "BACKDROP", acts=Acts.WAITS)
def switch_backdrop_and_wait(target: Target, wanted: ExactValue) -> Waiting:
    """Scratch throws an error once this has started a script, and takes the block up again in the next frame."""
    machine, clock = target.machine, target.machine.clock
    _switch(machine.stage, wanted, "backdrop")
    if started := _announce_backdrop(machine.stage):
        warp_left, then = clock.warp_end - clock.steps, clock.now()
        yield FRAME_LOST
        if clock.warp_end:  # the error also keeps the warp time from beginning anew
            clock.warp_end = clock.steps + warp_left - round((clock.now() - then) * 1000)
        yield from machine.scheduler.wait_for(started)


@command("looks_nextbackdrop", acts=Acts.QUIETLY)
def next_backdrop(target: Target) -> None:
    next_costume(target.machine.stage)
    _announce_backdrop(target.machine.stage)


@reporter("looks_costumenumbername", "NUMBER_NAME")
def costume(target: Target, form: str) -> Value:
    return target.costume + 1.0 if form == "number" else target.costume_name


@reporter("looks_backdropnumbername", "NUMBER_NAME")
def backdrop(target: Target, form: str) -> Value:
    return costume(target.machine.stage, form)


@command("looks_seteffectto", "EFFECT", "VALUE", acts=Acts.QUIETLY)
def set_effect(target: Target, name: str, value: float) -> None:
    name = name.lower()
    if name in EFFECTS:
        effects = list(target.effects)
        effects[EFFECTS.index(name)] = clamp(value, *_EFFECT_RANGES.get(name, (-inf, inf)))
        target.set_effects(tuple(effects))


@command("looks_changeeffectby", "EFFECT", "CHANGE", acts=Acts.QUIETLY)
def change_effect(target: Target, name: str, amount: float) -> None:
    if name.lower() in EFFECTS:
        set_effect(target, name, target.effects[EFFECTS.index(name.lower())] + amount)


@command("looks_cleargraphiceffects", acts=Acts.QUIETLY)
def clear_effects(target: Target) -> None:
    target.set_effects(NO_EFFECTS)


@command("looks_setsizeto", "SIZE", acts=Acts.QUIETLY)
def set_size(target: Target, size: float) -> None:
    target.resize(size)


@command("looks_changesizeby", "CHANGE", acts=Acts.QUIETLY)
def change_size(target: Target, amount: float) -> None:
    target.resize(target.size + amount)


@reporter("looks_size")
def size(target: Target) -> float:
    return round_nearest(target.size)


def _shift(target: Target, layers: float) -> None:
    if not target.is_stage and target.machine.layers.shift(target, layers):
        target.machine.clock.changed = True


@command("looks_gotofrontback", "FRONT_BACK", acts=Acts.QUIETLY)
def go_to_layer(target: Target, where: str) -> None:
    _shift(target, inf if where == "front" else -inf)


@command("looks_goforwardbackwardlayers", "FORWARD_BACKWARD", "NUM", acts=Acts.QUIETLY)
def shift_layers(target: Target, way: str, layers: float) -> None:
    _shift(target, layers if way == "forward" else -layers)
