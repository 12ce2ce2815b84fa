"""A result in a child's words, with none of a contest's verdicts."""

from scratch_judge_gui.judging import Result
from scratch_judge_gui.messages import Joined, Message, Reader, find, parts_of, tr, translated
from scratch_judge_gui.problem.problem import IO

_VERDICTS_WITH_A_CAUSE = ("verdict.wa", "verdict.ac-because", "verdict.tle-because", "verdict.re")


def to_pupil(text: str) -> str:
    return translated(text, Reader.PUPIL)


def plain_words(result: Result) -> str:
    """Why a point passed or failed. An exercise's input and answers are left to the table beside it."""
    return " ".join(filter(None, (_as_sentence(_reworded(part, result)) for part in parts_of(result.details))))


def _as_sentence(text: str) -> str:
    if not (words := to_pupil(text).strip()):
        return ""
    if _starts_with_our_words(text):
        words = words[0].upper() + words[1:]
    return words if words.rstrip('"”»')[-1:] in ".!?。！？" else tr("{sentence}.", sentence=words)


def _starts_with_our_words(text: str) -> bool:
    """A sprite's name and a teacher's own words keep their small first letter."""
    if isinstance(text, Joined):
        return bool(text.parts) and _starts_with_our_words(text.parts[0])
    return isinstance(text, Message) and not text.wording.text.startswith("{")


def _reworded(text: str, result: Result) -> str:
    if isinstance(text, Joined):
        return Joined((_reworded(part, result) for part in text.parts), text.separator)
    if not isinstance(text, Message):
        return text
    match text.code:
        case "verdict.ac" | "cause.where":  # Places and directions in figures only crowd a child's page.
            return ""
        case "verdict.wa-in-line":
            return _difference(text)
        case "verdict.tle" | "verdict.tle-because" if result.kind == IO or "cause" not in text.values:
            return tr("Your project took too long. Look for a loop that never ends, or does more than it needs to.")
        case "verdict.mle":
            return tr("Your project ran out of room. Look for a list or a text that keeps growing.")
        case "verdict.re":
            return tr("Your project could not go on. {cause}", cause=_as_sentence(_cause(text)))
    return _reworded(_cause(text), result) if text.code in _VERDICTS_WITH_A_CAUSE else text


def _cause(verdict: Message) -> str:
    cause = verdict.values["cause"]
    return cause if isinstance(cause, str) else str(cause)


def _difference(verdict: Message) -> str:
    if find(verdict, "difference.no-output") or find(verdict, "difference.no-answer"):
        return tr("Your project did not give an answer.")
    if find(verdict, "difference.ended") or find(verdict, "difference.too-few"):
        return tr("Your project stopped before it had given all the answers.")
    if find(verdict, "difference.extra"):
        return tr("Your project gave more answers than it should.")
    return tr("Your project gave a different answer.")
