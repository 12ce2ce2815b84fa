"""A rubric as data."""

from dataclasses import dataclass
from typing import TypeAlias

FORMAT_VERSION = 1


@dataclass(frozen=True, slots=True)
class Has:
    """Counts a feature. With neither bound it asks for one, and with only `at_most` for none."""

    feature: str
    at_least: int | None = None
    at_most: int | None = None

    @property
    def least(self) -> int:
        return int(self.at_most is None) if self.at_least is None else self.at_least


@dataclass(frozen=True, slots=True)
class Keeps:
    """The starter's scripts are unchanged."""


@dataclass(frozen=True, slots=True)
class Thinking:
    """Adds up the levels of some skills. `at_least` is the sum that earns full credit, by default the highest."""

    skills: tuple[str, ...]
    at_least: int | None = None


@dataclass(frozen=True, slots=True)
class ByEye:
    """`levels` run from no credit to full, in equal steps."""

    levels: tuple[str, ...]


Criterion: TypeAlias = Has | Keeps | Thinking | ByEye


@dataclass(frozen=True, slots=True)
class Item:
    """`sprite` limits a rule to one role, named as in the solution or the starter."""

    name: str
    criterion: Criterion
    worth: float = 1
    sprite: str | None = None

    @property
    def levels(self) -> tuple[str, ...]:
        """Empty for a rule."""
        return self.criterion.levels if isinstance(self.criterion, ByEye) else ()

    @property
    def rule(self) -> Has | Keeps | Thinking | None:
        return None if isinstance(self.criterion, ByEye) else self.criterion


@dataclass(frozen=True, slots=True)
class Rubric:
    """`starter` and `solution` are paths from the rubric's folder."""

    items: tuple[Item, ...] = ()
    starter: str | None = None
    solution: str | None = None
