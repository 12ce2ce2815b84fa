"""Motion."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from scratch_judge_gui.engine.arithmetic import degrees, radians, round_nearest
from scratch_judge_gui.engine.blocks.registry import always_reports, command, does_nothing, reporter
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.kinds import FINITE
from scratch_judge_gui.engine.compiler.operation import Acts, operation
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.engine.threads import BUSY, POLL, Waiting

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

_LEAST_REBOUND = 0.2

does_nothing("motion_scroll_right", "motion_scroll_up", "motion_align_scene")
always_reports("undefined", "motion_xscroll", "motion_yscroll")


def place_of(target: Target, name: str) -> tuple[float, float] | None:
    """Where the mouse or the sprite of that name is."""
    machine = target.machine
    other = machine.mouse if name == "_mouse_" else machine.sprites_by_name.get(name)
    return (other.x, other.y) if other else None


def _destination(target: Target, name: str) -> tuple[float, float] | None:
    if name != "_random_":
        return place_of(target, name)
    roll = target.machine.dice.roll
    return round_nearest(STAGE_WIDTH * (roll() - 0.5)), round_nearest(STAGE_HEIGHT * (roll() - 0.5))


@command("motion_movesteps", "STEPS", acts=Acts.QUIETLY)
def move(target: Target, steps: float) -> None:
    angle = radians(90 - target.direction)
    target.move_to(target.x + steps * math.cos(angle), target.y + steps * math.sin(angle))


@command("motion_gotoxy", "X", "Y", acts=Acts.QUIETLY)
def go_to_point(target: Target, x: float, y: float) -> None:
    target.move_to(x, y)


@command("motion_goto", "TO", acts=Acts.QUIETLY)
def go_to(target: Target, name: str) -> None:
    if place := _destination(target, name):
        target.move_to(*place)


@command("motion_changexby", "DX", acts=Acts.QUIETLY)
def change_x(target: Target, amount: float) -> None:
    target.move_to(target.x + amount, target.y)


@command("motion_changeyby", "DY", acts=Acts.QUIETLY)
def change_y(target: Target, amount: float) -> None:
    target.move_to(target.x, target.y + amount)


@command("motion_setx", "X", acts=Acts.QUIETLY)
def set_x(target: Target, x: float) -> None:
    target.move_to(x, target.y)


@command("motion_sety", "Y", acts=Acts.QUIETLY)
def set_y(target: Target, y: float) -> None:
    target.move_to(target.x, y)


@command("motion_glidesecstoxy", "SECS", "X", "Y", acts=Acts.WAITS)
def glide_to_point(target: Target, seconds: float, x: float, y: float) -> Waiting:
    if seconds > 0:
        clock = target.machine.clock
        began, from_x, from_y = clock.watch(), target.x, target.y
        yield BUSY
        while (elapsed := clock.watch() - began) < seconds * 1000:
            done = elapsed / (seconds * 1000)
            _glide_on(target, from_x + done * (x - from_x), from_y + done * (y - from_y))
            yield POLL
    _glide_on(target, x, y)


def _glide_on(target: Target, x: float, y: float) -> None:
    if target.held_in_frame != target.machine.frames:
        target.move_to(x, y)


def _draws_for(name: str) -> float:
    return 2.0 if name == "_random_" else 0.0


def _glide_draws(seconds: ir.Expression, name: ir.Expression) -> ir.Expression:
    return ir.Apply(operation(_draws_for), [name])


@command("motion_glideto", "SECS", "TO", acts=Acts.WAITS, draws=_glide_draws)
def glide_to(target: Target, seconds: float, name: str) -> Waiting:
    place = _destination(target, name)
    return glide_to_point(target, seconds, *place) if place else iter(())


@command("motion_turnright", "DEGREES", acts=Acts.QUIETLY)
def turn_right(target: Target, angle: float) -> None:
    target.point(target.direction + angle)


@command("motion_turnleft", "DEGREES", acts=Acts.QUIETLY)
def turn_left(target: Target, angle: float) -> None:
    target.point(target.direction - angle)


@command("motion_pointindirection", "DIRECTION", acts=Acts.QUIETLY)
def point(target: Target, direction: float) -> None:
    target.point(direction)


@command("motion_pointtowards", "TOWARDS", acts=Acts.QUIETLY)
def point_towards(target: Target, name: str) -> None:
    if name == "_random_":
        target.point(round_nearest(target.machine.dice.roll() * 360) - 180)
    elif place := place_of(target, name):
        target.point(90 - degrees(math.atan2(place[1] - target.y, place[0] - target.x)))


@command("motion_setrotationstyle", "STYLE", acts=Acts.QUIETLY)
def set_rotation_style(target: Target, style: str) -> None:
    target.set_rotation_style(style)


@command("motion_ifonedgebounce", acts=Acts.QUIETLY)
def bounce(target: Target) -> None:
    right, top = STAGE_WIDTH / 2, STAGE_HEIGHT / 2
    box = target.machine.pixels.bounds(target)
    angle = radians(90 - target.direction)
    across, down = math.cos(angle), -math.sin(angle)
    if box.left <= -right:
        across = max(_LEAST_REBOUND, abs(across))
    elif box.top >= top:
        down = max(_LEAST_REBOUND, abs(down))
    elif box.right >= right:
        across = -max(_LEAST_REBOUND, abs(across))
    elif box.bottom <= -top:
        down = -max(_LEAST_REBOUND, abs(down))
    else:
        return
    target.point(degrees(math.atan2(down, across)) + 90)
    box = target.machine.pixels.bounds(target)
    target.move_to(
        target.x + (max(0.0, -right - box.left) + min(0.0, right - box.right)),
        target.y + (min(0.0, top - box.top) + max(0.0, -top - box.bottom)),
    )


def _without_dust(coordinate: float) -> float:
    whole = round_nearest(coordinate)
    return whole if abs(coordinate - whole) < 1e-9 else coordinate


@reporter("motion_xposition")
def x_position(target: Target) -> float:
    return _without_dust(target.x)


@reporter("motion_yposition")
def y_position(target: Target) -> float:
    return _without_dust(target.y)


@reporter("motion_direction", gives=FINITE)
def direction(target: Target) -> float:
    return target.direction
