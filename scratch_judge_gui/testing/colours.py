"""Colours as tests write them, such as "#ff0000", and as teachers call them."""

from colorsys import rgb_to_hsv

from scratch_judge_gui.engine.colours import Rgb
from scratch_judge_gui.messages import Message

_RED, _ORANGE = Message("colour.red", "red"), Message("colour.orange", "orange")
# Each up to that many degrees on the colour wheel.
_HUES = (
    (15, _RED),
    (44, _ORANGE),
    (70, Message("colour.yellow", "yellow")),
    (170, Message("colour.green", "green")),
    (255, Message("colour.blue", "blue")),
    (295, Message("colour.purple", "purple")),
    (340, Message("colour.pink", "pink")),
    (360, _RED),
)


def colour_of(text: str) -> Rgb:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue


def colour_words(text: str) -> Message:
    """A noun, as in "touches brown"."""
    hue, saturation, brightness = rgb_to_hsv(*(part / 255 for part in colour_of(text)))
    if brightness < 0.18:
        return Message("colour.black", "black")
    if saturation < 0.12:
        return Message("colour.white", "white") if brightness > 0.9 else Message("colour.grey", "grey")
    words = next(words for most, words in _HUES if hue * 360 <= most)
    return Message("colour.brown", "brown") if words is _ORANGE and brightness < 0.7 else words
