"""What a debugger is asked to open, and its headline: which run it is, and what went wrong."""

from dataclasses import dataclass, replace
from pathlib import Path

from scratch_judge_gui.gui.results import difference, verdicts
from scratch_judge_gui.gui.results.verdicts import VerdictLook
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.replay import Fault, FaultKind
from scratch_judge_gui.replay.kinds import REPLAYS, OpenPoint, has_lines
from scratch_judge_gui.replay.remote.protocol import Opening, OpenPlay


@dataclass(frozen=True)
class DebugRequest:
    """`heading` names the run, `look` is its verdict, and `remark` is shown for as long as the run has no fault.

    `caveat` is shown beside the fault.
    """

    project_name: str
    heading: str
    look: VerdictLook
    remark: str
    opening: Opening
    caveat: str = ""


def can_debug(result: Result | None) -> bool:
    """Whether there is a run to step through, which not every kind of point has."""
    return result is not None and result.kind in REPLAYS


def point_request(job: Job, point: Point, result: Result) -> DebugRequest:
    if has_lines(point):
        heading = tr("Test {name}", name=plain_text.shorten(point.name, 30))
        changed = tr("The test’s files have changed since it was judged. Run again.")
        remark = tr("The output is as expected.") if result.status is Status.AC else changed
    else:
        heading, remark = plain_text.shorten(result.name, 40).replace("\n", " "), tr("Every check passed.")
    look = verdicts.look_of_review() if result.review else verdicts.look_of(result.status)
    opening, caveat = OpenPoint.of(job, point, result).to_step_through()
    return DebugRequest(Path(job.options.project_file).name, heading, look, remark, opening, translated(caveat))


def smallest_request(job: Job, point: Point, result: Result) -> DebugRequest:
    return replace(point_request(job, point, result), heading=tr("Smallest input"))


def play_request(project: Path) -> DebugRequest:
    heading = tr("Free play")
    remark = tr("Play with the keyboard and the mouse. Pause to step back.")
    return DebugRequest(project.name, heading, VerdictLook(heading, "flag", Tone.ACCENT), remark, OpenPlay(project))


_QUOTED = 48
_QUOTED_BEFORE_DIFFERENCE = 20


def what_went_wrong(fault: Fault) -> str:
    expected, got = fault.expected or "", fault.got or ""
    values = {"line": fault.line, "expected": _quote(expected, got), "got": _quote(got, expected)}
    match fault.kind:
        case FaultKind.WRONG_LINE if expected == got:
            return tr("Line {line} starts as expected, but goes wrong far along.", **values)
        case FaultKind.WRONG_LINE:
            return tr("Line {line} should be {expected}, but it is {got}.", **values)
        case FaultKind.MISSING_LINE:
            return tr("Line {line} should be {expected}, but the project ended without it.", **values)
        case FaultKind.EXTRA_LINE:
            return tr("Line {line}, {got}, is extra: the output should end before it.", **values)
        case FaultKind.TIME:
            return tr("The project did not finish in time.")
        case FaultKind.MEMORY:
            return tr("The project ran out of memory.")
    return verdicts.reason_in(fault.message)


def _quote(line: str, other: str) -> str:
    """A long line is quoted from just before it parts from the other."""
    if not line:
        return tr("an empty line")
    before, differing, after = difference.mark(line, other)
    if len(before + differing) > _QUOTED and len(before) > _QUOTED_BEFORE_DIFFERENCE:
        before = "…" + before[-_QUOTED_BEFORE_DIFFERENCE:]
    return f"“{plain_text.shorten(before + differing + after, _QUOTED)}”"
