"""The words of each verdict. Their beginnings are those of the npm tool scratch-judge, which scripts rely on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scratch_judge_gui.judging.result import Result, RunError, Status
from scratch_judge_gui.problem import Difference, Point
from scratch_judge_gui.problem.settings.model import CheckSettings
from scratch_judge_gui.testing.record import Conclusion, Outcome

_OWN_FAULT = "Scratch Judge itself failed"
_MISHAPS = ("CheckerFailed", "WorkerDied", "WorkerFrozen", "UnreadableFile", "TestsNotLoaded", "TooLarge")


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    details: str
    line: int | None = None
    error: RunError | None = None

    def on(self, point: Point, seconds: float = 0.0, memory_bytes: float = 0.0, **more: Any) -> Result:
        time, memory = round(seconds * 1000, 3), round(memory_bytes / 1024, 3)
        if point.is_behaviour:
            more.setdefault("log", [])
        return Result(point.id, point.name, self.status, self.details, time, memory, self.line, self.error, **more)


ACCEPTED = Verdict(Status.AC, "Code Accepted. No error.")
OUT_OF_TIME = Verdict(Status.TLE, "Time Limit Exceeded")
OUT_OF_MEMORY = Verdict(Status.MLE, "Memory Limit Exceeded")


def wrong_answer(difference: Difference) -> Verdict:
    return Verdict(Status.WA, f"Wrong Answer in line {difference.line}: {difference.describe()}", line=difference.line)


def rejected_by_checker(message: str) -> Verdict:
    return Verdict(Status.WA, f"Wrong Answer: {message or 'the checker does not accept the output'}")


def checker_failed(check: CheckSettings, what_it_did: str) -> Verdict:
    name = Path(check.checker or check.program or "").name
    message = f"The problem is at fault, not the project. Its checker {name} {what_it_did.removesuffix('.')}."
    return runtime_error("CheckerFailed", message)


def runtime_error(name: str, message: str) -> Verdict:
    return Verdict(Status.RE, f"Runtime error: {message}", error=RunError(name, message))


def of_behaviour(outcome: Outcome) -> Verdict:
    match outcome.ending:
        case Conclusion.PASSED:
            return ACCEPTED
        case Conclusion.FAILED:
            return Verdict(Status.WA, f"Wrong Answer: {outcome.reason}")
        case Conclusion.RAISED:
            return runtime_error(outcome.error_name, outcome.reason)
        case Conclusion.OUT_OF_MEMORY:
            return OUT_OF_MEMORY
    return Verdict(Status.TLE, f"{OUT_OF_TIME.details}: {outcome.reason}")


def own_fault(error: Exception) -> Verdict:
    name = type(error).__name__
    return runtime_error(name, f"{_OWN_FAULT} ({name}: {error}). Check this point by hand.")


def is_mishap(result: Result) -> bool:
    """A failure of the judge, the computer or the checker says nothing of the project."""
    error = result.error
    return error is not None and (error.name in _MISHAPS or error.message.startswith(_OWN_FAULT))
