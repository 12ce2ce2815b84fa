"""What a behaviour test's result tells beyond its verdict: who plays each role, and why it failed.

`GameFacts.of(result.facts)` reads it. The teacher answers with corrections, which look like this:
`{"roles": {role: name, or None for nobody}, "settled": True}`. With `settled`, nothing more is asked.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from scratch_judge_gui.messages import from_data, to_data
from scratch_judge_gui.testing.colours import colour_words
from scratch_judge_gui.testing.names import COLOUR

RoleKind: TypeAlias = Literal["sprite", "variable", "list", "colour"]


class Role(NamedTuple):
    """`name` is its key in corrections: the solution's name for it, as in "Ball (variable)" if a sprite has that too.

    `played_by` is a name in the pupil's project. `alternatives` are all others that could be chosen, likeliest first.
    """

    name: str
    kind: RoleKind
    played_by: str | None
    alternatives: tuple[str, ...] = ()
    doubtful: bool = False
    corrected: bool = False


def shown_name(name: str) -> str:
    """The name of a role or of its player as a teacher reads it, which for a colour is a word."""
    return colour_words(name) if COLOUR.fullmatch(name) else name


class Cause(NamedTuple):
    """Why a test failed. A class's failures can be grouped by `code`, under `title`, which names nothing of a pupil's.

    `sprite` is the index of the one that has the `block` at fault, if there is such a block.
    """

    code: str
    title: str
    message: str
    sprite: int | None = None
    block: str | None = None


@dataclass(frozen=True)
class GameFacts:
    """`reading` says in words how the project was read. `proposal` has the corrections that answer a review with yes.

    They go on top of those that the pupil already has. `roles` are those of the whole suite.
    """

    roles: tuple[Role, ...] = ()
    reading: str = ""
    proposal: Mapping[str, Any] = field(default_factory=dict)
    cause: Cause | None = None

    @classmethod
    def of(cls, facts: Mapping[str, Any]) -> Self:
        roles = (Role(**{**role, "alternatives": tuple(role["alternatives"])}) for role in facts.get("roles", ()))
        if cause := facts.get("cause"):
            cause = Cause(**{**cause, "title": from_data(cause["title"]), "message": from_data(cause["message"])})
        return cls(tuple(roles), from_data(facts.get("reading", "")), facts.get("proposal", {}), cause)

    def to_json(self) -> dict[str, Any]:
        cause = self.cause
        facts = {
            "roles": [{**role._asdict(), "alternatives": list(role.alternatives)} for role in self.roles],
            "reading": to_data(self.reading),
            "proposal": dict(self.proposal),
            "cause": cause and {**cause._asdict(), "title": to_data(cause.title), "message": to_data(cause.message)},
        }
        return {key: value for key, value in facts.items() if value}
