"""The editor in which a teacher makes the tests of a behaviour.toml without writing code."""

from scratch_judge_gui.gui.editors.game.window import EditorWindow

__all__ = ["EditorWindow"]
