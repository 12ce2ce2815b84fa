"""Test folders, the rules for input and output, and the comparison."""

from scratch_judge_gui.problem.comparison import Difference
from scratch_judge_gui.problem.folder import find_points
from scratch_judge_gui.problem.output import KEPT_CHARACTERS, Output
from scratch_judge_gui.problem.plan import Plan
from scratch_judge_gui.problem.planner import choose_plan
from scratch_judge_gui.problem.points import Point
from scratch_judge_gui.problem.printable import printable

__all__ = ["KEPT_CHARACTERS", "Difference", "Output", "Plan", "Point", "choose_plan", "find_points", "printable"]
