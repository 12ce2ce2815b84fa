"""The log of a run.

An event is a site's number, for a block that runs, or a tuple that starts with one of the kinds below. Blocks and
the ends of frames are the *steps* of a replay, and position N is the moment just after step N. Sprites and clones
are *owners*, numbered as they come: the stage is 0, and a sprite has its number in the project. Events hold only
what `marshal` can pack.
"""

from typing import Any, TypeAlias

Event: TypeAlias = Any

# What follows one of these is no longer the doing of the step before.
FRAME = 0  # (frame, tick); a step
PAUSE = 1
SWITCH = 2  # (thread, owner, the block id of its hat)
ENTER = 3  # (site of the definition, arguments)
LEAVE = 4
LAST_BOUNDARY = LEAVE

SET = 5  # (owner, variable, value), or (owner, variable, added text, whether it goes at the end)
REPLACE = 6  # (owner, list, index, value)
INSERT = 7  # (owner, list, index, value)
DELETE = 8  # (owner, list, index)
CLEAR = 9  # (owner, list)
LAST_WRITE = CLEAR

LOOK = 10  # (owner, the fields of a Look)
BUBBLE = 11  # (owner, kind, text)
BORN = 12  # (owner, sprite, variables, lists)
GONE = 13  # (owner)
THREADS = 14  # (a tuple of (thread, owner, the block id of its hat))
NOTE = 15  # (the name of an attribute of State, its value)
PEN = 16  # (a mark)
