"""The pen extension."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.arithmetic import clamp, remainder, wrap
from scratch_judge_gui.engine.blocks.registry import command
from scratch_judge_gui.engine.colours import to_colour
from scratch_judge_gui.engine.compiler.operation import Acts
from scratch_judge_gui.engine.pen import Pen, hsv_to_rgb
from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

_PARAMETERS = {"color": "hue", "saturation": "saturation", "brightness": "brightness", "transparency": "transparency"}


@command("pen_clear")
def erase_all(target: Target) -> None:
    target.machine.pixels.pen_clear()
    target.machine.drew()


@command("pen_stamp")
def stamp(target: Target) -> None:
    target.machine.pixels.pen_stamp(target)
    target.machine.drew()


@command("pen_penDown")
def pen_down(target: Target) -> None:
    target.pen.down = True
    target.machine.pixels.pen_line(target.pen, target.x, target.y, target.x, target.y)
    target.machine.drew()


@command("pen_penUp", acts=Acts.QUIETLY)
def pen_up(target: Target) -> None:
    target.machine.clock.changed |= target.pen.down
    target.pen.down = False


@command("pen_setPenColorToColor", "COLOR")
def set_colour(target: Target, colour: Value) -> None:
    red, green, blue, alpha = to_colour(colour)
    target.pen.take_colour(red, green, blue)
    target.pen.transparency = 100 * (1 - alpha / 255)
    target.pen.shade = target.pen.brightness / 2


@command("pen_setPenColorParamTo", "COLOR_PARAM", "VALUE")
def set_parameter(target: Target, name: str, value: float) -> None:
    if name in _PARAMETERS:
        setattr(target.pen, _PARAMETERS[name], wrap(value, 0, 100) if name == "color" else clamp(value, 0.0, 100.0))
    target.pen.mix()


@command("pen_changePenColorParamBy", "COLOR_PARAM", "VALUE")
def change_parameter(target: Target, name: str, amount: float) -> None:
    set_parameter(target, name, amount + getattr(target.pen, _PARAMETERS.get(name, "hue")))


@command("pen_setPenSizeTo", "SIZE")
def set_size(target: Target, size: float) -> None:
    target.pen.size = clamp(size, 1.0, 1200.0)


@command("pen_changePenSizeBy", "SIZE")
def change_size(target: Target, amount: float) -> None:
    set_size(target, target.pen.size + amount)


def _apply_shade(pen: Pen) -> None:
    """Scratch 2's shade runs from nearly black through the pure hue, at 50, to nearly white, and back by 200."""
    pure = hsv_to_rgb(pen.hue, 100, 100)
    shade = 200 - pen.shade if pen.shade > 100 else pen.shade
    if shade < 50:
        pen.take_colour(*[part * (10 + shade) / 60 for part in pure])
    else:
        white = (shade - 50) / 60
        pen.take_colour(*[(1 - white) * part + white * 255 for part in pure])


@command("pen_setPenHueToNumber", "HUE")
def set_hue(target: Target, hue: float) -> None:
    target.pen.hue, target.pen.transparency = wrap(hue / 2, 0, 100), 0.0
    _apply_shade(target.pen)


@command("pen_changePenHueBy", "HUE")
def change_hue(target: Target, amount: float) -> None:
    target.pen.hue = wrap(target.pen.hue + amount / 2, 0, 100)
    _apply_shade(target.pen)


@command("pen_setPenShadeToNumber", "SHADE")
def set_shade(target: Target, shade: float) -> None:
    rest = remainder(shade, 200)
    target.pen.shade = rest % 200 if rest == rest else 0.0
    _apply_shade(target.pen)


@command("pen_changePenShadeBy", "SHADE")
def change_shade(target: Target, amount: float) -> None:
    set_shade(target, target.pen.shade + amount)
