"""Runs Scratch projects: `compile_project` once, then a `Machine` for each run."""

from .bubbles import Speech
from .dice import DEFAULT_SEED
from .errors import OutOfMemory, UnknownBlock
from .feed import Feed
from .machine import Ending, Machine
from .memory import MemoryLimit
from .playback import Event, play
from .program import Program, compile_project
from .slots import Slot
from .snapshot import snapshot
from .survey import Survey, survey

__all__ = [
    "DEFAULT_SEED",
    "Ending",
    "Event",
    "Feed",
    "Machine",
    "MemoryLimit",
    "OutOfMemory",
    "Program",
    "Slot",
    "Speech",
    "Survey",
    "UnknownBlock",
    "compile_project",
    "play",
    "snapshot",
    "survey",
]
