"""Sensing."""

from __future__ import annotations

import math
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.blocks.motion import place_of
from scratch_judge_gui.engine.blocks.registry import REPORTERS, always_reports, applying, command, reporter
from scratch_judge_gui.engine.colours import to_colour
from scratch_judge_gui.engine.compiler.kinds import FINITE
from scratch_judge_gui.engine.compiler.operation import Acts, operation
from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.engine.values import ExactValue, to_text
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

START_DATE = datetime(2024, 1, 1, tzinfo=UTC)
_MILLISECONDS_A_DAY = 24 * 60 * 60 * 1000
_DAYS_FROM_2000 = (START_DATE - datetime(2000, 1, 1, tzinfo=UTC)).days
_FAR_AWAY = 10000.0
_KEY_CODES: dict[float, str] = {32: "space", 37: "left arrow", 38: "up arrow", 39: "right arrow", 40: "down arrow"}

always_reports(-1.0, "sensing_loudness")
always_reports(False, "sensing_loud", "sensing_online")
always_reports("", "sensing_username")
always_reports("undefined", "sensing_userid")


@reporter("sensing_touchingobject", "TOUCHINGOBJECTMENU")
def touching(target: Target, name: str) -> bool:
    machine = target.machine
    if name == "_mouse_":
        return machine.pixels.touches_point(target, *machine.mouse.point)
    if name == "_edge_":
        box = machine.pixels.bounds(target)
        return max(-box.left, box.right) > STAGE_WIDTH / 2 or max(-box.bottom, box.top) > STAGE_HEIGHT / 2
    other = machine.sprites_by_name.get(name)
    return other is not None and machine.pixels.touches_sprites(target, machine.families[other.data.index])


@reporter("sensing_touchingcolor", "COLOR")
def touching_colour(target: Target, colour: Value) -> bool:
    return target.machine.pixels.touches_colour(target, to_colour(colour)[:3], None)


@reporter("sensing_coloristouchingcolor", "COLOR", "COLOR2")
def colour_touching_colour(target: Target, own: Value, other: Value) -> bool:
    return target.machine.pixels.touches_colour(target, to_colour(other)[:3], to_colour(own)[:3])


@reporter("sensing_distanceto", "DISTANCETOMENU")
def distance(target: Target, name: str) -> float:
    place = place_of(target, name)
    if target.is_stage or place is None:
        return _FAR_AWAY
    across, up = target.x - place[0], target.y - place[1]
    return math.sqrt(across * across + up * up)


@command("sensing_askandwait", "QUESTION", acts=Acts.PARKS)
def ask(target: Target, question: str) -> bool:
    target.machine.questions.ask(target, question, target.machine.scheduler.park())
    return True


def answer(target: Target) -> Value:
    return target.machine.questions.answer


ANSWER = operation(answer, inline=lambda w: "t.machine.questions.answer", steady=True)
REPORTERS["sensing_answer"] = applying(ANSWER)


def _key_name(key: ExactValue) -> str:
    if isinstance(key, float) and 48 <= key <= 90:
        return chr(int(key))
    if isinstance(key, float) and key in _KEY_CODES:
        return _KEY_CODES[key]
    text = to_text(key)
    return text if text in NAMED_KEYS else "space" if text.startswith(" ") else text[:1].upper()


@reporter("sensing_keypressed", "KEY_OPTION", steady=True)
def key_pressed(target: Target, key: ExactValue) -> bool:
    held = target.machine.keyboard.held
    return bool(held) and (key == "any" or _key_name(key) in held)


@reporter("sensing_mousedown", steady=True)
def mouse_down(target: Target) -> bool:
    return target.machine.mouse.down


@reporter("sensing_mousex", gives=FINITE, steady=True)
def mouse_x(target: Target) -> float:
    return target.machine.mouse.x


@reporter("sensing_mousey", gives=FINITE, steady=True)
def mouse_y(target: Target) -> float:
    return target.machine.mouse.y


@command("sensing_setdragmode", "DRAG_MODE", acts=Acts.QUIETLY)
def set_drag_mode(target: Target, mode: str) -> None:
    target.draggable = mode == "draggable" and not target.is_stage


@reporter("sensing_timer", gives=FINITE, steady=True)
def timer(target: Target) -> float:
    return (target.machine.clock.frame_milliseconds - target.machine.timer_start) / 1000


@command("sensing_resettimer", acts=Acts.QUIETLY)
def reset_timer(target: Target) -> None:
    machine = target.machine
    if machine.timer_start != machine.clock.frame_milliseconds:
        machine.timer_start = machine.clock.frame_milliseconds
        machine.scheduler.interrupt()


@reporter("sensing_current", "CURRENTMENU", gives=FINITE, timed=True)
def current(target: Target, part: str) -> float:
    return date_part(target.machine.clock.watch(), part)


def date_part(milliseconds: float, part: str) -> float:
    now = START_DATE + timedelta(milliseconds=milliseconds)
    parts = {
        "year": now.year,
        "month": now.month,
        "date": now.day,
        "dayofweek": now.isoweekday() % 7 + 1,
        "hour": now.hour,
        "minute": now.minute,
        "second": now.second,
    }
    return float(parts.get(part.lower(), 0))


@reporter("sensing_dayssince2000", gives=FINITE, timed=True)
def days_since_2000(target: Target) -> float:
    return (_DAYS_FROM_2000 * _MILLISECONDS_A_DAY + target.machine.clock.watch()) / _MILLISECONDS_A_DAY


def attribute(target: Target, name: str, owner_name: str) -> Value:
    machine = target.machine
    owner = machine.stage if owner_name == "_stage_" else machine.sprites_by_name.get(owner_name)
    if owner is None:
        return 0.0
    match owner.is_stage, name:
        case _, "volume":
            return owner.volume
        case (True, "background #" | "backdrop #") | (False, "costume #"):
            return owner.costume + 1.0
        case (True, "backdrop name") | (False, "costume name"):
            return owner.costume_name
        case False, "x position":
            return owner.x
        case False, "y position":
            return owner.y
        case False, "direction":
            return owner.direction
        case False, "size":
            return owner.size
    index = owner.data.variable_indexes.get(name)
    return 0.0 if index is None else owner.variables[index]


ATTRIBUTE = operation(attribute)
REPORTERS["sensing_of"] = applying(ATTRIBUTE, "PROPERTY", "OBJECT")
