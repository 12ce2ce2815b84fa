"""The verdict on one point."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Self

from scratch_judge_gui.messages import parts_of, sentences
from scratch_judge_gui.problem.answers.reading import Reading
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.testing.record import LogEntry, RecordedInput


class Status(StrEnum):
    AC = "AC"
    WA = "WA"
    TLE = "TLE"
    MLE = "MLE"
    RE = "RE"
    PENDING = "PENDING"  # An item that the teacher has yet to mark by eye.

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
    """The verdict on one point, with what it took: time in CPU milliseconds, and memory in kilobytes.

    `details` is made of `messages`. `review` says what a teacher should look at, where the judge is unsure.
    With `compare = "answer"`, `reading` says how the project was read, and `output` is the answer that was found.

    `output` is what the project gave, for any verdict; it is empty if the worker had to be killed. `line` counts from
    1 in `output` and in `Point.read_expected()`, and lies past the end of one if a line is missing, extra or cut off.
    A behaviour test has a `log`, `recorded_input` for the debugger, and perhaps a `picture` as a PNG.

    `suggestion` is a change of settings under which the point was AC, and `warnings` came up during the run.
    `unfinished` means that the project was stopped at the time limit, whatever the verdict.
    `busy_steps` are the `steps` that count against a limit. `facts` are for its kind alone, in JSON's types.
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
    recorded_input: RecordedInput | None = field(default=None, repr=False)
    suggestion: Suggestion | None = field(default=None, repr=False)
    warnings: tuple[str, ...] = field(default=(), repr=False)
    unfinished: bool = field(default=False, repr=False)
    kind: str = field(default=IO, repr=False)
    partial_credit: float = field(default=0.0, repr=False)
    review: str | None = field(default=None, repr=False)
    reading: Reading | None = field(default=None, repr=False)
    busy_steps: int = field(default=0, repr=False)
    facts: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def credit(self) -> float:
        """How much of the point's worth is earned, from 0 to 1."""
        return 1.0 if self.status is Status.AC else self.partial_credit

    @property
    def failed(self) -> bool:
        """A point that is pending has neither passed nor failed."""
        return self.status not in (Status.AC, Status.PENDING)

    @property
    def messages(self) -> tuple[str, ...]:
        return parts_of(self.details)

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

    def with_message(self, message: str) -> Self:
        return replace(self, details=sentences(self.details, message))

    def to_json(self) -> dict[str, Any]:
        """The object that `scj` prints, ready for `json.dumps`."""
        data: dict[str, Any] = {
            "id": self.id,
            "name": self.name,
            "status": self.status.value,
            "details": self.details,
            "usedTime": self.used_time,
            "usedMemory": self.used_memory,
            "kind": self.kind,
            "credit": self.credit,
        }
        if self.review is not None:
            data["review"] = self.review
        if self.reading is not None:
            data["reading"] = self.reading.description
        if self.status is Status.WA:
            data |= {"answer": list(self.output), "line": self.line}
        if self.error is not None:
            data["error"] = {"name": self.error.name, "message": self.error.message}
        if self.suggestion is not None:
            data["suggestion"] = {"kind": self.suggestion.kind, "changes": dict(self.suggestion.changes)}
        if self.log is not None:
            data["log"] = [{"seconds": at, "kind": kind, "message": message} for at, kind, message, _ in self.log]
        return data
