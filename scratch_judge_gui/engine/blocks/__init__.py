"""What each block does, in one file for each category."""

from scratch_judge_gui.engine.blocks import (
    comparisons,
    control,
    custom,
    data,
    devices,
    events,
    functions,
    looks,
    motion,
    music,
    operators,
    pen,
    sensing,
    sound,
)
from scratch_judge_gui.engine.blocks.registry import COMMANDS, HATS, REPORTERS

__all__ = [
    "COMMANDS",
    "HATS",
    "REPORTERS",
    "comparisons",
    "control",
    "custom",
    "data",
    "devices",
    "events",
    "functions",
    "looks",
    "motion",
    "music",
    "operators",
    "pen",
    "sensing",
    "sound",
]
