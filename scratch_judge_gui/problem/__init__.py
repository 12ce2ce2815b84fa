"""Test folders, the rules for input and output, and the comparison."""

from typing import TYPE_CHECKING

from scratch_judge_gui.lazy import lazy_exports, names_in

if TYPE_CHECKING:
    from scratch_judge_gui.problem.compare.difference import Difference
    from scratch_judge_gui.problem.compare.output import KEPT_CHARACTERS, Output
    from scratch_judge_gui.problem.io.plan import Plan
    from scratch_judge_gui.problem.io.planner import choose_plan
    from scratch_judge_gui.problem.layouts.discovery import find_points
    from scratch_judge_gui.problem.opening import open_problem, problem_folder
    from scratch_judge_gui.problem.problem import Point, Problem
    from scratch_judge_gui.problem.settings.model import Settings
    from scratch_judge_gui.problem.settings.reading import read_settings
    from scratch_judge_gui.problem.settings.writing import write_settings
else:
    __getattr__ = lazy_exports(
        __name__,
        names_in(
            {
                ".compare.difference": "Difference",
                ".compare.output": "KEPT_CHARACTERS Output",
                ".io.plan": "Plan",
                ".io.planner": "choose_plan",
                ".layouts.discovery": "find_points",
                ".opening": "open_problem problem_folder",
                ".problem": "Point Problem",
                ".settings.model": "Settings",
                ".settings.reading": "read_settings",
                ".settings.writing": "write_settings",
            }
        ),
    )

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
    "problem_folder",
    "read_settings",
    "write_settings",
]
