"""What each block does, in one file for each category."""

from . import control, custom, data, devices, events, looks, motion, music, operators, pen, sensing, sound
from .registry import COMMANDS, HATS, REPORTERS

__all__ = [
    "COMMANDS",
    "HATS",
    "REPORTERS",
    "control",
    "custom",
    "data",
    "devices",
    "events",
    "looks",
    "motion",
    "music",
    "operators",
    "pen",
    "sensing",
    "sound",
]
