"""How each verdict looks: its words, its shape and its colour."""

from typing import NamedTuple

from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Status
from scratch_judge_gui.judging.verdicts import cause_of
from scratch_judge_gui.messages import parts_of, sentences, tr, translated


class VerdictLook(NamedTuple):
    words: str
    icon: str
    tone: Tone


def look_of(status: Status) -> VerdictLook:
    match status:
        case Status.AC:
            return VerdictLook(tr("AC Accepted"), "accepted", Tone.GOOD)
        case Status.WA:
            return VerdictLook(tr("WA Wrong answer"), "wrong", Tone.BAD)
        case Status.TLE:
            return VerdictLook(tr("TLE Time limit exceeded"), "time", Tone.WARNING)
        case Status.MLE:
            return VerdictLook(tr("MLE Memory limit exceeded"), "memory", Tone.WARNING)
        case Status.RE:
            return VerdictLook(tr("RE Runtime error"), "warning", Tone.FAULT)


def reason_in(details: str) -> str:
    """A result's details, translated, for where "Wrong answer" is on show already."""
    return translated(sentences(*map(cause_of, parts_of(details))))


def look_without_verdict(still_judging: bool) -> VerdictLook:
    if still_judging:
        return VerdictLook(tr("Waiting"), "waiting", Tone.MUTED)
    return VerdictLook(tr("Not judged"), "skipped", Tone.MUTED)
