"""How each verdict looks: its words, its shape and its colour. Also what a panel must do to show one."""

from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.verdicts import cause_of
from scratch_judge_gui.messages import parts_of, sentences, tr, translated


class VerdictLook(NamedTuple):
    words: str
    icon: str
    tone: Tone


class KindPanel(QWidget):
    """Shows one point of one kind. `point_panel.PANELS` has the panel for each."""

    def show_point(self, job: Job, point: Point, result: Result | None, look: VerdictLook) -> None:
        raise NotImplementedError

    def clear(self) -> None:
        """Forgets the point, so that it is not seen while the next is being read."""

    def shut_down(self) -> None:
        """Returns when its work in the background is over."""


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
        case Status.PENDING:
            return VerdictLook(tr("Pending"), "eye", Tone.MUTED)


def look_of_review() -> VerdictLook:
    return VerdictLook(tr("Needs your eye"), "eye", Tone.ACCENT)


def reason_in(details: str) -> str:
    """A result's details, translated, for where "Wrong answer" is on show already."""
    return translated(sentences(*map(cause_of, parts_of(details))))


def look_without_verdict(still_judging: bool) -> VerdictLook:
    if still_judging:
        return VerdictLook(tr("Waiting"), "waiting", Tone.MUTED)
    return VerdictLook(tr("Not judged"), "skipped", Tone.MUTED)
