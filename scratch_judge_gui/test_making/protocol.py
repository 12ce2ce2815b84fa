"""What passes between the test maker and its workers. A request has many inputs, since most runs are very short."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from scratch_judge_gui.judging.pool.protocol import Reply, Request
from scratch_judge_gui.judging.result import Result
from scratch_judge_gui.problem.settings.model import Settings
from scratch_judge_gui.testing.record import RecordedInput
from scratch_judge_gui.workers.codec import register

# Effort is counted in steps, so that a search ends at the same place on every computer. This is about a second.
SECOND = 12_000_000
_STEPS_A_RUN = 6000
_STEPS_A_LINE = 200


class InputTrial(NamedTuple):
    """An input and the solution's output, which took it `steps`."""

    input: str
    expected: str = ""
    steps: int = 0

    @property
    def effort(self) -> int:
        return effort_of(self.input, self.steps)


def effort_of(text: str, steps: int) -> int:
    return _STEPS_A_RUN + _STEPS_A_LINE * text.count("\n") + steps


class Footprint(NamedTuple):
    """What the solution did on one input. `runs` counts each block that ran, by `block_key`.

    `outcomes` has the signs that each comparison met, and `gaps` how near its two sides came.
    `questions` are the keys of the first blocks that asked. It took `answered` pieces of the input and left `unread`.
    It is `starved` if the input ran out at any question but its first, with which it would only start again.
    """

    steps: int
    has_ended: bool
    runs: dict[str, int]
    outcomes: dict[int, str]
    gaps: dict[int, float]
    questions: list[str]
    answered: int = 0
    unread: int = 0
    starved: bool = False


def block_key(sprite: int, block_id: str) -> str:
    return f"{sprite}:{block_id}"


class Solved(NamedTuple):
    """The solution's output for one input. If `failure` has words, it is not fit to be expected of anyone."""

    text: str
    failure: str = ""
    steps: int = 0


class Judged(NamedTuple):
    """The effort of one trial, and its result if it failed."""

    effort: int
    failure: Result | None
    steps: int = 0


class Played(NamedTuple):
    """A hash of all that could be seen in a game, and the keys of the blocks that ran."""

    digest: str
    runs: list[str]


@dataclass(frozen=True, slots=True)
class TrialRequest(Request):
    """Asks for one finding for each trial, until `most_effort` is spent. The limits in `problem` are those in force.

    The `anchors` are tests that are run too, where one reading must hold for all.
    """

    folder: Path
    problem: Settings
    corrections: dict[str, Any] = field(default_factory=dict)
    anchors: tuple[InputTrial, ...] = ()
    trials: tuple[Any, ...] = ()
    most_effort: float = float("inf")


@dataclass(frozen=True, slots=True)
class TraceRequest(TrialRequest):
    """Asks for a `Footprint` of each. A run is cut short after `most_steps`, since probes make it slow."""

    most_steps: int = 300_000


@dataclass(frozen=True, slots=True)
class SolveRequest(TrialRequest):
    """Asks for each to be `Solved`. Unless it `goes_on`, the first failure is the last finding."""

    goes_on: bool = False


@dataclass(frozen=True, slots=True)
class JudgeRequest(TrialRequest):
    """Asks for each to be `Judged`, until `enough` have failed or one has not ended.

    A project with a planted fault is given up as endless when it takes many times the solution's steps.
    """

    enough: int = 1
    is_planted: bool = False


@dataclass(frozen=True, slots=True)
class PlayRequest(TrialRequest):
    """Asks for a game to be `Played` with each `RecordedInput`."""

    trials: tuple[RecordedInput, ...] = ()


@dataclass(frozen=True, slots=True)
class TrialReply(Reply):
    """`refusal` says why the project does not suit the problem."""

    findings: list[Any] = field(default_factory=list)
    refusal: str = ""


register(
    InputTrial, Footprint, Solved, Judged, Played, TraceRequest, SolveRequest, JudgeRequest, PlayRequest, TrialReply
)
