"""Behaviour tests with no code: the model of a behaviour.toml, its file, and running it."""

from . import model
from .drawing import sameDrawing
from .reading import read
from .recording import actions_from_recording
from .running import define_tests
from .writing import write

__all__ = ["actions_from_recording", "define_tests", "model", "read", "sameDrawing", "write"]
