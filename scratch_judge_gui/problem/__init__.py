"""Test folders, the rules for input and output, and the comparison."""

from scratch_judge_gui.problem.difference import Difference
from scratch_judge_gui.problem.folder import find_points
from scratch_judge_gui.problem.opening import open_problem, problem_folder
from scratch_judge_gui.problem.output import KEPT_CHARACTERS, Output
from scratch_judge_gui.problem.plan import Plan
from scratch_judge_gui.problem.planner import choose_plan
from scratch_judge_gui.problem.points import Point
from scratch_judge_gui.problem.printable import printable
from scratch_judge_gui.problem.problem import Problem
from scratch_judge_gui.problem.settings import Settings
from scratch_judge_gui.problem.settings_reading import read_settings
from scratch_judge_gui.problem.settings_writing import write_settings

__all__ = [
    "KEPT_CHARACTERS",
    "Difference",
    "Output",
    "Plan",
    "Point",
    "Problem",
    "Settings",
    "choose_plan",
    "find_points",
    "open_problem",
    "printable",
    "problem_folder",
    "read_settings",
    "write_settings",
]
