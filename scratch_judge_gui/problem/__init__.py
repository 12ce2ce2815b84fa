"""Test folders, the rules for input and output, and the comparison."""

from scratch_judge_gui.problem.plan import Plan
from scratch_judge_gui.problem.points import Point

__all__ = ["Plan", "Point"]
