"""Scores as the teacher reads and types them: out of 100, or out of what a rubric or weighted tests are worth."""

import math

from scratch_judge_gui.classroom.model import ClassProblem, Mark
from scratch_judge_gui.gui.classroom.wording import score_text
from scratch_judge_gui.judging.kinds.rubric import MANUAL, RULE
from scratch_judge_gui.messages import JudgeError, tr

PERCENT = 100.0


def full_score(problem: ClassProblem, mark: Mark) -> float:
    """What a score is shown out of. Tests that all count the same have no total of the teacher's choosing."""
    has_total = any(point.worth != 1 or point.kind in (RULE, MANUAL) for point in problem.points)
    return mark.worth if has_total and mark.worth else PERCENT


def share_text(score: float, full: float) -> str:
    """A score from 0 to 100 as "26 of 32"."""
    return tr("{earned} of {worth}", earned=score_text(score * full / PERCENT), worth=score_text(full))


def mark_text(problem: ClassProblem, mark: Mark) -> str:
    if mark.excused:
        return tr("excused")
    if mark.is_pending:
        return tr("pending")
    if mark.score is None or (full := full_score(problem, mark)) == PERCENT:
        return score_text(mark.score)
    return share_text(mark.score, full)


def typed_score(typed: str, full: float) -> float | None:
    """From 0 to 100, for "17", "17/20" or "85%". A bare number is out of `full`. Raises `JudgeError`."""
    if not (text := typed.strip().replace(",", ".")):
        return None
    earned, slash, out_of = (text[:-1], "/", "100") if text.endswith("%") else text.partition("/")
    try:
        whole = float(out_of) if slash else full
        score = round(float(earned) * PERCENT / whole, 9)
    except (ValueError, ZeroDivisionError):
        score = whole = math.nan
    if not (0 <= score <= PERCENT and 0 < whole < math.inf):
        why = tr(
            "“{typed}” is not a score. Type a number from 0 to {full}, or a share such as 17/20.",
            typed=typed.strip(),
            full=score_text(full),
        )
        raise JudgeError(why)
    return score
