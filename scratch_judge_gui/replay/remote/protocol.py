"""Every message between a debugger and its worker.

The debugger sends an Opening, which is answered by Opened. Then each ReplayRequest is answered by one Moment.
Progress may come before either answer, and a Failure in its place ends the talk.
"""

import sys
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple, TypeAlias

from scratch_judge_gui.engine import Event
from scratch_judge_gui.judging.pool.protocol import JUDGING_TYPES
from scratch_judge_gui.replay import view
from scratch_judge_gui.replay.free_play import Action, FlagClick, StopClick, TypedAnswer
from scratch_judge_gui.replay.kinds import OpenPoint
from scratch_judge_gui.replay.pictures import ReplayPicture
from scratch_judge_gui.replay.view import BlockName, Overview, View
from scratch_judge_gui.workers.codec import register

PAGE_ROWS = 100


@dataclass(frozen=True, slots=True)
class OpenPlay:
    """With `content`, the file is only a name."""

    project_file: Path
    content: bytes | None = None


Opening: TypeAlias = OpenPoint | OpenPlay


@dataclass(frozen=True, slots=True)
class Seek:
    """None is the end, however far that has come."""

    position: int | None


class StepUnit(StrEnum):
    BLOCK = "block"
    FRAME = "frame"


@dataclass(frozen=True, slots=True)
class Step:
    """Backwards for a negative count. A `hurried` step gives up on its count when it is time for a new picture."""

    unit: StepUnit
    count: int
    hurried: bool = False


@dataclass(frozen=True, slots=True)
class StepOver:
    pass


@dataclass(frozen=True, slots=True)
class StepOut:
    pass


@dataclass(frozen=True, slots=True)
class GoToBreakpoint:
    backwards: bool


@dataclass(frozen=True, slots=True)
class GoToVariableChange:
    owner: int
    number: int


@dataclass(frozen=True, slots=True)
class GoToListChange:
    owner: int
    number: int
    item: int | None = None


@dataclass(frozen=True, slots=True)
class GoToOutputLine:
    line: int


@dataclass(frozen=True, slots=True)
class SetBreakpoints:
    blocks: tuple[BlockName, ...]


@dataclass(frozen=True, slots=True)
class Act:
    """In free play. It takes effect in the next new frame."""

    action: Action


@dataclass(frozen=True, slots=True)
class Load:
    """Puts another project in free play, which saves starting a worker for it."""

    project_content: bytes


Move: TypeAlias = (
    Seek | Step | StepOver | StepOut | GoToBreakpoint | GoToVariableChange | GoToListChange | GoToOutputLine
)
Command: TypeAlias = Move | SetBreakpoints | Act | Load


class ListName(NamedTuple):
    owner: int
    number: int


class Page(NamedTuple):
    """PAGE_ROWS rows of a list or, for None, of the output."""

    source: ListName | None
    number: int


@dataclass(frozen=True, slots=True)
class ViewRequest:
    """What the debugger shows. With no `scale` it shows no stage."""

    scale: float | None = None
    inspected: int | None = None
    pages: tuple[Page, ...] = ()
    playing: bool = False
    muted: bool = False


@dataclass(frozen=True, slots=True)
class ReplayRequest:
    """`serial` counts the commands and view requests so far, and comes back in the Moment."""

    serial: int
    commands: tuple[Command, ...]
    view_request: ViewRequest


@dataclass(frozen=True, slots=True)
class Progress:
    share: float


@dataclass(frozen=True, slots=True)
class Opened:
    """`input` and `expected` are None for a run that is not judged by its lines."""

    project_content: bytes
    input: list[str] | None = None
    expected: list[str] | None = None


@dataclass(frozen=True, slots=True)
class Moment:
    """`picture` and `overview` are None while the last ones hold. `in_vain` is a move that found nowhere to go.

    A `view` with no owners leaves the last one's owners and scripts standing.
    `frames` is how many free play has made so far. `played` has the input of those that are new, by their numbers.
    """

    serial: int
    view: View
    frames: int
    at_breakpoint: bool
    pages: dict[Page, list[str]]
    picture: ReplayPicture | None
    overview: Overview | None
    in_vain: Move | None
    played: dict[int, tuple[Action, ...]]


class Cause(StrEnum):
    BAD_FILE = "bad file"
    OWN_FAULT = "own fault"
    DIED = "died"
    HUNG = "hung"


@dataclass(frozen=True, slots=True)
class Failure:
    cause: Cause
    detail: str = ""


register(sys.modules[__name__], view, OpenPoint, ReplayPicture, Event, TypedAnswer, FlagClick, StopClick)
register(*JUDGING_TYPES)
