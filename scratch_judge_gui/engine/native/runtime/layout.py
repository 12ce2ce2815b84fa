"""What lies where in WebAssembly's memory. Python reads and writes it by the same description.

Every value is a 64-bit float. What is no number is a NaN whose low half is the address of a `Text`. True, false and
the real NaN, whose low half is 0, have texts of their own at the very start, so comparisons need no cases for them.
"""

from __future__ import annotations

from enum import IntEnum

from scratch_judge_gui.engine.native.runtime.primitives import Boxed, Boxes, Ints, Long, Pointer, Units

BOX_TAG = 0x7FFC_0000_0000_0000


class Text(Pointer):
    """Its UTF-16 units never change. It may own some room on either side of them, which a `join` can take over."""

    number: float  # what it spells, or NaN, once it is `parsed`
    units: Units
    length: int
    room_before: int
    room_after: int
    hash: int  # 0 until the memory account needs it
    parsed: int


class ValueList(Pointer):
    items: Boxes
    length: int
    capacity: int  # never more than `most_items`, though a list may have been saved longer
    unedited: int  # how many of its first items are as Python has them
    entered: int  # how many of its first items are in its `table`, which searching.py keeps
    table: Ints
    table_size: int
    searched: int


class Memo(Pointer):
    """What Python gave for one number."""

    given: Long
    result: float
    errand: int


class Registers(Pointer):
    """Python sets the fields up to `solo` before each run, and reads those from `steps` to `bookmark` after it."""

    turn_end: Long
    toll: Long
    woke_at: Long
    frame_start: Long
    step_at_zero: Long
    frame_milliseconds: float
    checked_depth: int
    solo: bool

    steps: Long
    warp_end: Long
    toll_end: Long
    dice: Long
    changed: bool
    stopped_early: bool
    pause: int
    bookmark: int

    errand: int
    overfilled: bool
    first: Boxed
    second: Boxed
    third: Boxed

    text_bytes: Long
    longest_text: int
    most_items: int
    list_count: int
    record_width: int
    deepest: int  # a call past this depth pauses

    heap_start: int
    heap_top: int
    heap_end: int  # up to here, allocating needs no thought
    collect_at: int
    most_live: int
    crowded: bool
    too_large: bool  # more than `most_live` is in use
    recalled: bool  # Python wants a word at the next pause


class Pause(IntEnum):
    """Why a script has stopped and written down where it stands."""

    FINISHED = 0
    YIELD = 1
    PERFORM = 2  # Python must do what this block does
    LEAVE = 3  # Python must go on from here
    DEEPER = 4  # a call is too deep for WebAssembly's stack, or for the last memory account
    COLLECT = 5


class Errand(IntEnum):
    """What the runtime may ask of Python. A script's own reporters are numbered from `REPORTERS` up."""

    SPELL = 0
    TEXT = 1
    COMPARE = 2
    CONTAINS = 3
    SINE = 4
    COSINE = 5
    POWER_OF_TEN = 6
    REFUSE_TEXT = 7
    OVERFILL = 8
    RUN_OUT = 9
    REPORTERS = 10


TEXT_SIZE = Text.offset()
LIST_SIZE = ValueList.offset()
MEMO_SIZE = Memo.offset()

# The first three stand for values of other types, and the next three are those values as text.
FIXED_WORDS = ("NaN", "false", "true", "NaN", "false", "true", "", "last", "all", "random", "any")
NAN, FALSE, TRUE, FIRST_TEXT, _, _, BLANK, LAST, ALL, RANDOM, ANY, LETTERS = (
    Text(index * TEXT_SIZE) for index in range(len(FIXED_WORDS) + 1)
)
LETTER_COUNT = 256

REGISTERS = Registers(0x2800)
NUMBER_TEXTS = Ints(0x2C00)
NUMBER_TEXT_COUNT = 256
MEMOS = 0x3000
MEMO_COUNT = 2048
LOWER_CASE = Units(0xD000)  # of each unit, or 0 if its neighbours decide or it becomes two

# A row of lists. The memory account covers all but the first two.
LISTS = 0x2D000
STACK = ValueList(LISTS)  # a record for each custom block that has paused: its bookmark, arguments and counters
CONSTANTS = ValueList(LISTS + LIST_SIZE)
FIRST_COUNTED_LIST = 2
