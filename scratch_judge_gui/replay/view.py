"""What a debugger shows, as plain data. Texts are ready to show, and cut to LONGEST_TEXT characters."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

LONGEST_TEXT = 1000
MOST_CALLS = 200


class BlockName(NamedTuple):
    """`sprite` is an index into the project's sprites."""

    sprite: int
    id: str


class FaultKind(StrEnum):
    WRONG_LINE = "wrong line"
    MISSING_LINE = "missing line"
    EXTRA_LINE = "extra line"
    TIME = "time"
    MEMORY = "memory"
    ERROR = "error"
    REJECTED = "rejected"  # by the problem's checker
    CHECKER = "checker"  # it failed, so no block is at fault
    TEST = "test"  # a behaviour test has failed, and `message` says how


@dataclass(frozen=True, slots=True)
class Fault:
    """`block` is None if no block ever ran. `runs` is how often it did.

    `is_cause` means that a search for a failed test's cause led to the block, and away from the last with a part in it.
    """

    kind: FaultKind
    position: int
    block: BlockName | None
    runs: int = 0
    line: int | None = None
    expected: str | None = None
    got: str | None = None
    message: str = ""
    is_cause: bool = False


class TimelineMarker(NamedTuple):
    """A moment on the timeline. `kind` is "question" or "output", or that of an entry in a behaviour test's log."""

    position: int
    kind: str
    text: str = ""


@dataclass(frozen=True, slots=True)
class Overview:
    """The run as a whole. It opens at the fault, if there is one."""

    length: int
    frames: int
    marks: tuple[TimelineMarker, ...]
    counts: dict[BlockName, int]
    fault: Fault | None = None


class OwnerView(NamedTuple):
    """The stage, a sprite or a clone. `clone` counts the sprite's living clones from 1, and is 0 for the original."""

    owner: int
    sprite: int
    clone: int


class ThreadView(NamedTuple):
    thread: int
    owner: int
    hat: BlockName
    block: BlockName | None


class CallView(NamedTuple):
    call: BlockName | None
    definition: BlockName
    arguments: tuple[str, ...]


class VariableView(NamedTuple):
    owner: int
    number: int
    name: str
    text: str
    changed: bool


class PlaceView(NamedTuple):
    """Where a sprite or a clone stands."""

    owner: OwnerView
    x: float
    y: float
    direction: float
    visible: bool


class ListView(NamedTuple):
    """`changed_item` is the index that the last step wrote, if it wrote one."""

    owner: int
    number: int
    name: str
    length: int
    changed: bool
    changed_item: int | None


@dataclass(frozen=True, slots=True)
class View:
    """The moment after one step.

    block      the block that has just run; at a frame's end, the last that did
    owner      who ran it, and `thread` in which script
    calls      how that script got there, innermost first: MOST_CALLS of `depth` at most
    variables  the stage's and those of `inspected`, as are `lists`
    places     those of the sprites that a game's test is about, and of `inspected`
    """

    position: int
    length: int
    frame: int
    seconds: float
    at_frame_end: bool
    block: BlockName | None
    owner: int | None
    thread: int | None
    owners: tuple[OwnerView, ...]
    scripts: tuple[ThreadView, ...]
    calls: tuple[CallView, ...]
    depth: int
    inspected: int
    variables: tuple[VariableView, ...]
    lists: tuple[ListView, ...]
    input_used: int
    output_lines: int
    question: str | None
    places: tuple[PlaceView, ...] = ()
