"""Finds sprites, variables and lists in a project whose author may have named them a little differently."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, TypeVar

from scratch_judge_gui.engine import Machine, Slot
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.project.names import loosely
from scratch_judge_gui.testing.errors import Abort

Names: TypeAlias = str | Sequence[str]
_Thing = TypeVar("_Thing")

_MOST_LISTED = 30


def as_names(*given: Names) -> tuple[str, ...]:
    names = tuple(name for some in given for name in (some if isinstance(some, list | tuple) else (some,)))
    if not names or not all(isinstance(name, str) for name in names):
        raise TypeError(f"A name must be a text or a list of texts, but this is {', '.join(map(repr, given))}.")
    return names


def match(names: Sequence[str], things: Sequence[tuple[str, _Thing]]) -> _Thing | None:
    """An earlier name wins, and then the exact spelling."""
    for wanted in names:
        if alike := [pair for pair in things if loosely(pair[0]) == loosely(wanted)]:
            return next((thing for name, thing in alike if name == wanted), alike[0][1])
    return None


def find_sprite(machine: Machine, names: Sequence[str]) -> Target:
    return _find("sprite", names, [(sprite.name, sprite) for sprite in machine.originals[1:]])


def find_variable(machine: Machine, names: Sequence[str], owner: Target | None = None) -> Slot:
    """The stage's comes before a sprite's own."""
    slots = [
        (variable.name, Slot(target.data.index, index))
        for target in ([owner] if owner else machine.originals)
        for index, variable in enumerate(target.data.sprite.variables)
    ]
    return _find("variable", names, slots, owner)


def find_list(machine: Machine, names: Sequence[str], owner: Target | None = None) -> Slot:
    slots = [
        (items.name, Slot(target.data.index, index))
        for target in ([owner] if owner else machine.originals)
        for index, items in enumerate(target.data.sprite.lists)
    ]
    return _find("list", names, slots, owner)


def _find(noun: str, names: Sequence[str], things: Sequence[tuple[str, _Thing]], owner: Target | None = None) -> _Thing:
    if (found := match(names, things)) is not None:
        return found
    holder = f'The sprite "{owner.name}"' if owner else "The project"
    existing = list(dict.fromkeys(name for name, _ in things))
    listed = _quoted(existing[:_MOST_LISTED], ", ") + (" and more" if len(existing) > _MOST_LISTED else "")
    others = f"Its {noun}s are {listed}." if existing else f"It has no {noun}s."
    raise Abort(f"{holder} has no {noun} named {_quoted(names, ' or ')}. {others}")


def _quoted(names: Iterable[str], between: str) -> str:
    return between.join(f'"{name}"' for name in names)
