"""What a debugger is asked to open."""

from dataclasses import dataclass
from pathlib import Path

from scratch_judge_gui.gui.results import verdicts
from scratch_judge_gui.gui.results.verdicts import VerdictLook
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.problem import BEHAVIOUR
from scratch_judge_gui.replay.remote.protocol import Opening, OpenPlay, OpenPoint, OpenTest


@dataclass(frozen=True)
class DebugRequest:
    """`heading` names the run, `look` is its verdict, and `remark` is shown for as long as the run has no fault."""

    project_name: str
    heading: str
    look: VerdictLook
    remark: str
    opening: Opening


def point_request(job: Job, point: Point, result: Result) -> DebugRequest:
    if point.kind == BEHAVIOUR:
        return _behaviour_request(job, result)
    heading = tr("Point {name}", name=plain_text.shorten(point.name, 30))
    look = verdicts.look_of(result.status)
    accepted = tr("The output is as expected.")
    changed = tr("The test’s files have changed since it was judged. Run again.")
    opening = OpenPoint(job.project_content, job.run_settings(point), point, result)
    remark = accepted if look.tone is Tone.GOOD else changed
    return DebugRequest(Path(job.options.project_file).name, heading, look, remark, opening)


def _behaviour_request(job: Job, result: Result) -> DebugRequest:
    remark = tr("Every check passed.")
    opening = OpenTest(job.project_content, job.run_settings(), result)
    heading, look = plain_text.shorten(result.name, 40).replace("\n", " "), verdicts.look_of(result.status)
    return DebugRequest(Path(job.options.project_file).name, heading, look, remark, opening)


def play_request(project: Path) -> DebugRequest:
    heading = tr("Free play")
    remark = tr("Play with the keyboard and the mouse. Pause to step back.")
    return DebugRequest(project.name, heading, VerdictLook(heading, "flag", Tone.ACCENT), remark, OpenPlay(project))
