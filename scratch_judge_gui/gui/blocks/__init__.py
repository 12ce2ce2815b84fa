"""A sprite's scripts, drawn as Scratch blocks."""

from scratch_judge_gui.gui.blocks.view import ScriptView

__all__ = ["ScriptView"]
