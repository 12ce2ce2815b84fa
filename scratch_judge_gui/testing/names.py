"""Finds sprites, variables and lists in a project whose author may have named them a little differently."""

import re
from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias, TypeVar

from scratch_judge_gui.engine import Machine, Slot
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.testing.colours import colour_words
from scratch_judge_gui.testing.errors import Abort
from scratch_judge_gui.testing.record import filled

Names: TypeAlias = str | Sequence[str]
_Thing = TypeVar("_Thing")

AND, OR = Message("names.and", " and "), Message("names.or", " or ")

EDGE = "edge"
# Each with the way that leads to it.
SIDES = {"top edge": (0, 1), "bottom edge": (0, -1), "left edge": (-1, 0), "right edge": (1, 0)}
EDGES = (EDGE, *SIDES)
_EDGE_WORDS = {
    EDGE: Message("check.edge", "the edge"),
    "top edge": Message("check.top", "the top edge"),
    "bottom edge": Message("check.bottom", "the bottom edge"),
    "left edge": Message("check.left", "the left edge"),
    "right edge": Message("check.right", "the right edge"),
}
COLOUR = re.compile(r"#[0-9a-fA-F]{6}")

_MOST_LISTED = 30
_HAS_NO = {
    "sprite": Message("names.no-sprite", "The project has no sprite named {names}.", names=""),
    "variable": Message("names.no-variable", "The project has no variable named {names}.", names=""),
    "list": Message("names.no-list", "The project has no list named {names}.", names=""),
}
_OWNS_NO = {
    "variable": Message("names.no-variable", 'The sprite "{owner}" has no variable named {names}.', owner="", names=""),
    "list": Message("names.no-list", 'The sprite "{owner}" has no list named {names}.', owner="", names=""),
}
_HAS_THESE = {
    "sprite": Message("names.sprites", "Its sprites are {names}.", names=""),
    "variable": Message("names.variables", "Its variables are {names}.", names=""),
    "list": Message("names.lists", "Its lists are {names}.", names=""),
}
_HAS_NONE = {
    "sprite": Message("names.no-sprites", "It has no sprites."),
    "variable": Message("names.no-variables", "It has no variables."),
    "list": Message("names.no-lists", "It has no lists."),
}


class Roles(Protocol):
    def find(self, kind: str, names: Sequence[str]) -> Slot | None:
        """What plays the role of that name. None if there is no such role."""


class CastMachine(Machine):
    """A run in which names may be `roles`. `is_used` says whether any script uses a variable."""

    roles: Roles | None = None
    is_used: Callable[[Slot], bool]


def _player(machine: Machine, kind: str, names: Sequence[str]) -> Slot | None:
    return machine.roles.find(kind, names) if isinstance(machine, CastMachine) and machine.roles else None


def thing_words(name: str) -> str:
    """An edge or a colour as a sentence has it. Any other name is left as it is."""
    return colour_words(name) if COLOUR.fullmatch(name) else _EDGE_WORDS.get(name, name)


def find_colour(machine: Machine, colour: str) -> str:
    """The one that this project feels for in its place. A colour's slot holds its number."""
    return f"#{slot.index:06x}" if (slot := _player(machine, "colour", (colour,))) else colour.lower()


def as_names(*given: Names) -> tuple[str, ...]:
    names = tuple(name for some in given for name in (some if isinstance(some, list | tuple) else (some,)))
    if not names or not all(isinstance(name, str) for name in names):
        got = ", ".join(map(repr, given))
        raise TypeError(Message("names.type", "A name must be a text or a list of texts, but this is {got}.", got=got))
    return names


def match(names: Sequence[str], things: Sequence[tuple[str, _Thing]]) -> _Thing | None:
    """An earlier name wins, and then the exact spelling."""
    for wanted in names:
        if alike := [pair for pair in things if loosely(pair[0]) == loosely(wanted)]:
            return next((thing for name, thing in alike if name == wanted), alike[0][1])
    return None


def find_sprite(machine: Machine, names: Sequence[str]) -> Target:
    if slot := _player(machine, "sprite", names):
        return machine.originals[slot.sprite]
    return sprite_named(machine, names)


def sprite_named(machine: Machine, names: Sequence[str]) -> Target:
    """By the project's own names, whatever the roles."""
    return _find("sprite", names, [(sprite.name, sprite) for sprite in machine.originals[1:]])


def find_variable(machine: Machine, names: Sequence[str], owner: Target | None = None) -> Slot:
    """The stage's comes before a sprite's own. Of those that are spelled alike, one in use comes first."""
    if not owner and (slot := _player(machine, "variable", names)):
        return slot
    slots = [
        (variable.name, Slot(target.data.index, index))
        for target in ([owner] if owner else machine.originals)
        for index, variable in enumerate(target.data.sprite.variables)
    ]
    found = _find("variable", names, slots, owner)
    if not isinstance(machine, CastMachine):
        return found
    spelling = loosely(next(name for name, slot in slots if slot == found))
    alike = [slot for name, slot in slots if loosely(name) == spelling]
    if len(alike) == 1:
        return found
    return min(alike, key=lambda slot: (not machine.is_used(slot), slot.sprite > 0, slot != found))


def find_list(machine: Machine, names: Sequence[str], owner: Target | None = None) -> Slot:
    if not owner and (slot := _player(machine, "list", names)):
        return slot
    slots = [
        (items.name, Slot(target.data.index, index))
        for target in ([owner] if owner else machine.originals)
        for index, items in enumerate(target.data.sprite.lists)
    ]
    return _find("list", names, slots, owner)


def _find(noun: str, names: Sequence[str], things: Sequence[tuple[str, _Thing]], owner: Target | None = None) -> _Thing:
    if (found := match(names, things)) is not None:
        return found
    existing = [f'"{name}"' for name in dict.fromkeys(name for name, _ in things)]
    listed = ", ".join(existing[:_MOST_LISTED])
    if len(existing) > _MOST_LISTED:
        listed = Message("names.more", "{names} and more", names=listed)
    wanted = joined((f'"{name}"' for name in names), OR)
    missing = filled(_OWNS_NO[noun], owner=owner.name, names=wanted) if owner else filled(_HAS_NO[noun], names=wanted)
    raise Abort(joined((missing, filled(_HAS_THESE[noun], names=listed) if existing else _HAS_NONE[noun])))
