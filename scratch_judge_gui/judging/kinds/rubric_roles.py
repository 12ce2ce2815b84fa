"""Finds the pupil's sprite for a rule that is limited to one role. The project is only read, never run."""

import hashlib
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.engine.blocks import HATS
from scratch_judge_gui.project import Project
from scratch_judge_gui.project.model import Sprite, loosely
from scratch_judge_gui.rubric.opening import OpenRubric
from scratch_judge_gui.rubric.rules import Inspection
from scratch_judge_gui.testing.playing.casting import Cast, Part, Troupe
from scratch_judge_gui.testing.scripts import DEFINITION, EDGE_BOUNCE

_MOVES = {
    *("motion_movesteps", "motion_changexby", "motion_changeyby", "motion_setx", "motion_sety"),
    *("motion_goto", "motion_glideto", "motion_glidesecstoxy"),
}
_CONTROLS = {"event_whenkeypressed", "sensing_keypressed", "sensing_mousex", "sensing_mousey"}


class Candidates(NamedTuple):
    """Sprites by their indexes: the one that surely plays a role, if any, and others that may, the likeliest first."""

    sure: int | None
    possible: tuple[int, ...] = ()


class RoleFinder:
    """Goes by the teacher's word, then by name, then by the starter's blocks, then by likeness to the solution."""

    def __init__(
        self, project: Project, rubric: OpenRubric, inspection: Inspection, corrections: Mapping[str, Any]
    ) -> None:
        self._project, self._rubric, self._inheritance = project, rubric, inspection.inheritance
        self._corrections = corrections.get("roles", {})
        self._indexes = {loosely(sprite.name): index for index, sprite in enumerate(project.sprites)}

    def candidates(self, role: str) -> Candidates:
        said = {loosely(name): player for name, player in self._corrections.items()}.get(loosely(role), role)
        if said is None:
            return Candidates(None)
        # A correction may be older than the hand-in, and name a sprite that is no longer there.
        for name in (said, role):
            if loosely(name) in self._indexes:
                return Candidates(self._indexes[loosely(name)])
        if self._inheritance and (heir := self._inheritance.heir_of(role)) is not None:
            return Candidates(heir)
        return self._by_likeness(role)

    @cached_property
    def _cast(self) -> Cast | None:
        solution = self._rubric.solution
        return Cast(_StillTroupe(solution), _StillTroupe(self._project), {}, self._corrections) if solution else None

    def _by_likeness(self, name: str) -> Candidates:
        cast = self._cast
        if cast is None or (part := cast.role_named("sprite", [name])) is None:
            other_roles = {loosely(item.sprite or "") for item in self._rubric.rubric.items}
            return Candidates(None, tuple(at for each, at in self._indexes.items() if at and each not in other_roles))
        role = cast.describe(part)
        if role.played_by is not None and not role.doubtful:
            return Candidates(self._indexes[loosely(role.played_by)], self._found(cast.rival(part)))
        taken = {each.played_by for each in map(cast.describe, cast.roles_in_use) if not each.doubtful}
        return Candidates(None, self._found(role.played_by, *(each for each in role.alternatives if each not in taken)))

    def _found(self, *names: str | None) -> tuple[int, ...]:
        return tuple(self._indexes[loosely(name)] for name in names if name is not None)


class _StillTroupe(Troupe):
    """A project's sprites, with the traits that their blocks tell in place of those that a run would show."""

    def __init__(self, project: Project) -> None:
        self.parts = [_part(index, sprite) for index, sprite in enumerate(project.sprites) if index]


def _part(index: int, sprite: Sprite) -> Part:
    opcodes = frozenset(_opcodes(sprite))
    moves = not opcodes.isdisjoint(_MOVES)
    is_steered = moves and not opcodes.isdisjoint(_CONTROLS)
    traits = {"moves": moves and not is_steered, "steered": is_steered, "bounces": EDGE_BOUNCE in opcodes}
    return Part(
        "sprite",
        sprite.name,
        Slot(index, 0),
        bool(opcodes),
        frozenset(trait for trait, holds in traits.items() if holds),
        opcodes,
        frozenset(hashlib.sha1(content).digest() for each in sprite.costumes if (content := each.read())),
        tuple(each.name for each in sprite.costumes[:3]),
    )


def _opcodes(sprite: Sprite) -> Iterator[str]:
    for script in sprite.scripts:
        if len(script.blocks) > 1 and script.blocks[0].opcode in (*HATS, DEFINITION):
            yield from (block.opcode for block in script.walk() if not block.shadow)
