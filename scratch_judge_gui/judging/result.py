"""The verdict on one point."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.testing.record import LogEntry, RecordedInput


class Status(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    RE = "RE"

    def __repr__(self) -> str:
        return repr(self.value)


class RunError(Exception):
    """Why a point's run could not go on. `name` is the kind of fault, such as "UnknownBlock"."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(name, message)
        self.name = name
        self.message = message

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class Result:
    """Time is in CPU milliseconds and memory in kilobytes.

    `output` is what the project gave, for any verdict; it is empty if the worker had to be killed. `line` counts from
    1 in `output` and in `Point.read_expected()`, and lies past the end of one if a line is missing, extra or cut off.

    `log` is None for a pair of files. A behaviour test may also have a `picture`, as a PNG. `take` is for the debugger,
    and `defined` has the name and game seconds of each test that this one has added to the queue.

    `suggestion` is a change of settings under which the point was AC. A worker only has `guesses` at one, and
    `warnings` for the run. `unfinished` means that the project was stopped at the time limit, whatever the verdict.
    """

    id: int
    name: str
    status: Status
    details: str
    used_time: float = 0.0
    used_memory: float = 0.0
    line: int | None = None
    error: RunError | None = field(default=None, repr=False)
    output: list[str] = field(default_factory=list, repr=False)
    output_cut: bool = field(default=False, repr=False)
    steps: int = field(default=0, repr=False)
    killed: bool = field(default=False, repr=False)
    log: list[LogEntry] | None = field(default=None, repr=False)
    picture: bytes | None = field(default=None, repr=False)
    take: RecordedInput | None = field(default=None, repr=False)
    defined: tuple[tuple[str, float], ...] = field(default=(), repr=False)
    suggestion: Suggestion | None = field(default=None, repr=False)
    guesses: tuple[Suggestion, ...] = field(default=(), repr=False)
    warnings: tuple[str, ...] = field(default=(), repr=False)
    unfinished: bool = field(default=False, repr=False)

    @property
    def usedTime(self) -> float:
        return self.used_time

    @property
    def usedMemory(self) -> float:
        return self.used_memory

    @property
    def answer(self) -> list[str] | None:
        """The output of a wrong answer."""
        return self.output if self.status is Status.WA else None

    def with_sentence(self, sentence: str) -> Self:
        return replace(self, details=f"{self.details.removesuffix('.')}. {sentence}")

    def to_json(self) -> dict[str, Any]:
        """The object that `scj` prints, ready for `json.dumps`."""
        data: dict[str, Any] = {
            "id": self.id,
            "name": self.name,
            "status": self.status.value,
            "details": self.details,
            "usedTime": self.used_time,
            "usedMemory": self.used_memory,
        }
        if self.status is Status.WA:
            data |= {"answer": list(self.output), "line": self.line}
        if self.error is not None:
            data["error"] = {"name": self.error.name, "message": self.error.message}
        if self.suggestion is not None:
            data["suggestion"] = {"kind": self.suggestion.kind, "changes": dict(self.suggestion.changes)}
        if self.log is not None:
            data["log"] = [{"seconds": at, "kind": kind, "message": message} for at, kind, message, _ in self.log]
        return data
