"""A sprite's pen. Hue, saturation, brightness and transparency each run from 0 to 100."""

import colorsys
import math
from dataclasses import dataclass

from scratch_judge_gui.engine.colours import Rgb


@dataclass(slots=True)
class Pen:
    down: bool = False
    size: float = 1.0
    hue: float = 66.66
    saturation: float = 100.0
    brightness: float = 100.0
    transparency: float = 0.0
    shade: float = 50.0  # for Scratch 2's blocks
    rgb: Rgb = (0, 0, 255)

    def mix(self) -> None:
        self.rgb = hsv_to_rgb(self.hue, self.saturation, self.brightness)

    def take_colour(self, red: float, green: float, blue: float) -> None:
        hue, saturation, brightness = colorsys.rgb_to_hsv(red / 255, green / 255, blue / 255)
        self.hue, self.saturation, self.brightness = 100 * hue, 100 * saturation, 100 * brightness
        self.mix()


def hsv_to_rgb(hue: float, saturation: float, brightness: float) -> Rgb:
    turn = hue / 100 % 1 if math.isfinite(hue) else 0.0
    red, green, blue = colorsys.hsv_to_rgb(turn, saturation / 100, brightness / 100)
    return int(red * 255), int(green * 255), int(blue * 255)
