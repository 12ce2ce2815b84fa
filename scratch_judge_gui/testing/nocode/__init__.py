"""Behaviour tests with no code: the model of a behaviour.toml, its file, and running it."""

from . import model
from .reading import read
from .recording import actions_from_recording
from .writing import write

__all__ = ["actions_from_recording", "model", "read", "write"]
