"""Behaviour tests with no code: the model of a behaviour.toml, its file, and running it."""

from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.drawing import sameDrawing
from scratch_judge_gui.testing.nocode.reading import read
from scratch_judge_gui.testing.nocode.recording import actions_from_recording
from scratch_judge_gui.testing.nocode.running import define_tests
from scratch_judge_gui.testing.nocode.writing import write

__all__ = ["actions_from_recording", "define_tests", "model", "read", "sameDrawing", "write"]
