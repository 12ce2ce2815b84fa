"""What a debug build tells whoever watches it. An ordinary build has none of these calls."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

from scratch_judge_gui.project import Value

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target


class Site(NamedTuple):
    """A hat or a stack block. Probes name it by its index in `Program.sites`.

    `cost` is its steps. `loops` are the sites of the loops around it, outermost first, and its own if it is one.
    `defines` holds for the "define" hat of a custom block that has blocks; the first of them is the next site.
    """

    sprite: int
    block_id: str
    cost: int
    loops: tuple[int, ...] = ()
    defines: bool = False


class Probes(Protocol):
    def adopt(self, target: Target) -> None:
        """A sprite or clone has been made. Its `variables` and `lists` may be swapped for ones that are watched."""

    def step(self, site: int) -> None:
        """The block is about to run. A loop runs before each pass, and once more as it ends."""

    def poll(self, site: int) -> None:
        """The block is waiting, and has looked again."""

    def acted(self, target: Target) -> None:
        """A block has run that may have changed something other than variables and lists."""

    def enter(self, site: int, *arguments: Value) -> None:
        """A custom block begins. The site is its "define" hat."""

    def leave(self) -> None: ...
