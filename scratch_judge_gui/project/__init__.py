"""Project files, read into one typed model."""

from scratch_judge_gui.project.errors import ProjectError
from scratch_judge_gui.project.load import load_project, parse_project, read_project_file
from scratch_judge_gui.project.model import (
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
