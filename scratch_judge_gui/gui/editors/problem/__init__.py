"""The editor in which a teacher makes a problem: its inputs, expected outputs and problem.toml."""

from scratch_judge_gui.gui.editors.problem.window import ProblemEditor

__all__ = ["ProblemEditor"]
