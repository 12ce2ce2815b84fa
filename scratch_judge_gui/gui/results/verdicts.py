"""How each verdict looks: its words, its shape and its colour."""

from typing import NamedTuple

from PySide6.QtCore import QCoreApplication

from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Status


class VerdictLook(NamedTuple):
    words: str
    icon: str
    tone: Tone


def look_of(status: Status) -> VerdictLook:
    match status:
        case Status.AC:
            return VerdictLook(QCoreApplication.translate("Verdict", "AC Accepted"), "accepted", Tone.GOOD)
        case Status.WA:
            return VerdictLook(QCoreApplication.translate("Verdict", "WA Wrong answer"), "wrong", Tone.BAD)
        case Status.TLE:
            return VerdictLook(QCoreApplication.translate("Verdict", "TLE Time limit exceeded"), "time", Tone.WARNING)
        case Status.MLE:
            return VerdictLook(
                QCoreApplication.translate("Verdict", "MLE Memory limit exceeded"), "memory", Tone.WARNING
            )
        case Status.RE:
            return VerdictLook(QCoreApplication.translate("Verdict", "RE Runtime error"), "warning", Tone.FAULT)


def reason_in(details: str) -> str:
    """For where the verdict is on show already."""
    return details.removeprefix("Wrong Answer: ")


def look_without_verdict(still_judging: bool) -> VerdictLook:
    if still_judging:
        return VerdictLook(QCoreApplication.translate("Verdict", "Waiting"), "waiting", Tone.MUTED)
    return VerdictLook(QCoreApplication.translate("Verdict", "Not judged"), "skipped", Tone.MUTED)
