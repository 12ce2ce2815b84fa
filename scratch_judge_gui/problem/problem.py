"""A problem as it was found in a folder or a zip. `opening.open_problem` makes one."""

from dataclasses import dataclass
from pathlib import Path

from scratch_judge_gui.problem.points import Point
from scratch_judge_gui.problem.settings import Settings


@dataclass(frozen=True, slots=True)
class Problem:
    """`folder` holds problem.toml, the behaviour tests and the checker. For a zip, it is where that is unpacked.

    `imported` is what another judge's config file alone says. `settings` is that with problem.toml on top.
    """

    points: tuple[Point, ...]
    settings: Settings
    folder: Path
    imported: Settings
