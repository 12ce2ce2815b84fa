"""Project files, read into one typed model."""

from .errors import ProjectError
from .load import load_project, parse_project, read_project_file
from .model import (
    Block,
    Costume,
    Field,
    ListVariable,
    Monitor,
    Project,
    Script,
    Signature,
    Sound,
    Sprite,
    Value,
    Variable,
)

__all__ = [
    "Block",
    "Costume",
    "Field",
    "ListVariable",
    "Monitor",
    "Project",
    "ProjectError",
    "Script",
    "Signature",
    "Sound",
    "Sprite",
    "Value",
    "Variable",
    "load_project",
    "parse_project",
    "read_project_file",
]
