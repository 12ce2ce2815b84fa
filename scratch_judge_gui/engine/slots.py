"""Where a variable or a list lives."""

from typing import NamedTuple

from scratch_judge_gui.project import Field, Project


class Slot(NamedTuple):
    """`project.sprites[sprite].variables[index]`, or `.lists[index]`. Sprite 0 is the stage."""

    sprite: int
    index: int  # type: ignore[assignment]


class Scope:
    """The variables and lists that one sprite's blocks can name: its own first, then the stage's."""

    def __init__(self, project: Project, sprite: int) -> None:
        owners = [(owner, project.sprites[owner]) for owner in (0, sprite)]
        self._variables = {data.id: Slot(n, i) for n, owner in owners for i, data in enumerate(owner.variables)}
        self._lists = {data.id: Slot(n, i) for n, owner in owners for i, data in enumerate(owner.lists)}

    def variable(self, field: Field) -> Slot:
        return self._variables[field.id or ""]

    def list(self, field: Field) -> Slot:
        return self._lists[field.id or ""]
