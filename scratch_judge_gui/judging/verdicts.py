"""The words of each verdict. Their beginnings are those of the npm tool scratch-judge, which scripts rely on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scratch_judge_gui.judging.result import Result, RunError, Status
from scratch_judge_gui.messages import Message, find, joined, sentences
from scratch_judge_gui.problem import Difference, Point
from scratch_judge_gui.problem.compare.difference import quote
from scratch_judge_gui.problem.settings.model import CheckSettings
from scratch_judge_gui.testing.record import Conclusion, Outcome

_OWN_FAULT = "verdict.own-fault"
_STILL_ASKING = Message("verdict.still-asking", "The project was still asking when the input ran out.")
_MISHAPS = ("CheckerFailed", "WorkerDied", "WorkerFrozen", "UnreadableFile", "TestsNotLoaded", "TooLarge")


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Status
    details: Message
    line: int | None = None
    error: RunError | None = None

    def on(self, point: Point, seconds: float = 0.0, memory_bytes: float = 0.0, **more: Any) -> Result:
        """This verdict as a point's result. `more` are further fields of `Result`."""
        used = round(seconds * 1000, 3), round(memory_bytes / 1024, 3)
        more |= {"line": self.line, "error": self.error, "kind": point.kind}
        return Result(point.id, point.name, self.status, self.details, *used, **more)


def runtime_error(name: str, cause: str) -> Verdict:
    details = Message("verdict.re", "Runtime error: {cause}", cause=cause)
    return Verdict(Status.RE, details, error=RunError(name, cause))


ACCEPTED = Verdict(Status.AC, Message("verdict.ac", "Code Accepted. No error."))
OUT_OF_TIME = Verdict(Status.TLE, Message("verdict.tle", "Time Limit Exceeded"))
OUT_OF_MEMORY = Verdict(Status.MLE, Message("verdict.mle", "Memory Limit Exceeded"))
PENDING = Verdict(
    Status.PENDING,
    Message("verdict.pending", "Pending: this is marked by eye.")
    .plainly("Not marked yet.")
    .to_pupil("Your teacher has not marked this yet."),
)
TOO_LARGE = runtime_error(
    "TooLarge", Message("verdict.too-large", "The project or this test is too large to be judged.")
)
TOO_LARGE_TO_LOAD = runtime_error(
    "TooLarge", Message("verdict.too-large-to-load", "Loading the project takes too much time or memory.")
)
FROZEN = runtime_error(
    "WorkerFrozen",
    Message("verdict.frozen", "The process that ran this point stopped responding.")
    .plainly("The process that ran this test stopped responding.")
    .advising("Judge the project again."),
)


def wrong_answer(difference: Difference, unanswered: str | None = None) -> Verdict:
    """`unanswered` is the question at which the run stopped, if the input had no line left for it."""
    details = Message(
        "verdict.wa-in-line", "Wrong Answer in line {line}: {cause}", line=difference.line, cause=difference.describe()
    )
    if unanswered is not None and difference.got is None:
        stopped = Message(
            "verdict.unanswered",
            "The project was still asking {question} when the input ran out.",
            question=quote(unanswered),
        )
        details = sentences(details, stopped if unanswered else _STILL_ASKING)
    return Verdict(Status.WA, details, line=difference.line)


def out_of_steps(limit: int) -> Verdict:
    cause = Message("verdict.steps", "it had not ended after running {limit:,} blocks", limit=limit)
    return Verdict(Status.TLE, Message("verdict.tle-because", "Time Limit Exceeded: {cause}", cause=cause))


def rejected(cause: str) -> Verdict:
    """A wrong answer that no one line of the output is to blame for."""
    return Verdict(Status.WA, Message("verdict.wa", "Wrong Answer: {cause}", cause=cause))


def accepted(cause: str) -> Verdict:
    """A pass that says what went well."""
    details = Message("verdict.ac-because", "Code Accepted. {cause}", cause=cause)
    return Verdict(Status.AC, details.plainly("{cause}"))


def cause_of(message: str) -> str:
    """The cause that `rejected` was given. Any other message is left as it is."""
    cause = message.values["cause"] if isinstance(message, Message) and message.code == "verdict.wa" else None
    return cause if isinstance(cause, str) else message


def rejected_by_checker(words: str) -> Verdict:
    return rejected(words or Message("checker.rejects", "the checker does not accept the output"))


def checker_failed(check: CheckSettings, what_it_did: Message) -> Verdict:
    """`what_it_did` is a sentence whose value `name` is filled in here."""
    values = dict(what_it_did.values)
    if what_it_did.endswith(".."):  # The checker's own words come last, and the sentence has its full stop.
        values["words"] = str(values["words"]).removesuffix(".")
    values["name"] = Path(check.checker or check.program or "").name
    blame = Message("checker.failed", "The problem is at fault, not the project.").plainly(
        "The assignment is at fault, not the project."
    )
    return runtime_error("CheckerFailed", joined((blame, Message(what_it_did.code, what_it_did.wording, **values))))


def worker_died(exit_status: int | None) -> Verdict:
    cause = Message(
        "verdict.died", "The process that ran this point ended unexpectedly (exit status {status}).", status=exit_status
    ).plainly("The process that ran this test ended unexpectedly (exit status {status}).")
    return runtime_error("WorkerDied", cause.advising("Judge the project again."))


def of_behaviour(outcome: Outcome) -> Verdict:
    match outcome.ending:
        case Conclusion.PASSED:
            return ACCEPTED
        case Conclusion.FAILED:
            return rejected(outcome.reason)
        case Conclusion.RAISED:
            return runtime_error(outcome.error_name, outcome.reason)
        case Conclusion.OUT_OF_MEMORY:
            return OUT_OF_MEMORY
    return Verdict(Status.TLE, Message("verdict.tle-because", "Time Limit Exceeded: {cause}", cause=outcome.reason))


def own_fault(error: Exception) -> Verdict:
    name = type(error).__name__
    cause = Message(_OWN_FAULT, "Scratch Judge itself failed ({name}: {error}).", name=name, error=error)
    return runtime_error(
        name,
        cause.advising(Message("verdict.by-hand", "Check this point by hand.").plainly("Check this test by hand.")),
    )


def is_too_large(result: Result) -> bool:
    """Whether the project could not be loaded within the budget, so that nothing else should try."""
    return find(result.details, "verdict.too-large-to-load") is not None


def is_mishap(result: Result) -> bool:
    """Whether it was the judge, the computer or the checker that failed, which says nothing of the project."""
    error = result.error
    return error is not None and (error.name in _MISHAPS or find(error.message, _OWN_FAULT) is not None)
