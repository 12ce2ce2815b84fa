"""The names in the teacher's solution, from which the editors' lists are filled."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from scratch_judge_gui.project import load_project


@dataclass(frozen=True)
class Vocabulary:
    """`costumes` has each sprite's, by the sprite's name."""

    costumes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    backdrops: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()

    @property
    def sprites(self) -> tuple[str, ...]:
        return tuple(self.costumes)


def read_vocabulary(solution: Path) -> Vocabulary:
    project = load_project(solution)
    return Vocabulary(
        {sprite.name: _distinct(each.name for each in sprite.costumes) for sprite in project.sprites[1:]},
        _distinct(each.name for each in project.stage.costumes),
        _distinct(each.name for sprite in project.sprites for each in sprite.variables),
        _distinct(each.name for sprite in project.sprites for each in sprite.lists),
        _distinct(project.messages.values()),
    )


def _distinct(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names))
