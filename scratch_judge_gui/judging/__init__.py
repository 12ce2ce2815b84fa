"""Points in, results out: workers, limits, verdicts and events."""

from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.judging.result import Result, RunError, Status
from scratch_judge_gui.judging.run import Run, judge
from scratch_judge_gui.problem import Plan, Point

__all__ = ["Options", "Plan", "Point", "Result", "Run", "RunError", "Status", "judge"]
