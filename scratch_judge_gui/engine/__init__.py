"""Runs Scratch projects: `compile_project` once, then a `Machine` for each run."""

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.snapshot import snapshot
from scratch_judge_gui.engine.survey import Survey, survey
from scratch_judge_gui.lazy import lazy_exports, names_in

if TYPE_CHECKING:
    from scratch_judge_gui.engine.bubbles import Speech
    from scratch_judge_gui.engine.dice import DEFAULT_SEED
    from scratch_judge_gui.engine.errors import OutOfMemory, UnknownBlock
    from scratch_judge_gui.engine.feed import Feed
    from scratch_judge_gui.engine.machine import MAX_CLONES, MAX_ITEMS, Ending, Machine, ScratchLimit
    from scratch_judge_gui.engine.memory import MemoryLimit
    from scratch_judge_gui.engine.playback import Event, play
    from scratch_judge_gui.engine.program import Program, compile_project
    from scratch_judge_gui.engine.slots import Slot
else:
    __getattr__ = lazy_exports(
        __name__,
        names_in(
            {
                ".bubbles": "Speech",
                ".dice": "DEFAULT_SEED",
                ".errors": "OutOfMemory UnknownBlock",
                ".feed": "Feed",
                ".machine": "MAX_CLONES MAX_ITEMS Ending Machine ScratchLimit",
                ".memory": "MemoryLimit",
                ".playback": "Event play",
                ".program": "Program compile_project",
                ".slots": "Slot",
            }
        ),
    )

__all__ = [
    "DEFAULT_SEED",
    "MAX_CLONES",
    "MAX_ITEMS",
    "Ending",
    "Event",
    "Feed",
    "Machine",
    "MemoryLimit",
    "OutOfMemory",
    "Program",
    "ScratchLimit",
    "Slot",
    "Speech",
    "Survey",
    "UnknownBlock",
    "compile_project",
    "play",
    "snapshot",
    "survey",
]
