"""A problem as it was found in a folder or a zip, and its points. `opening.open_problem` makes one."""

from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from scratch_judge_gui.problem.limits import Limits
from scratch_judge_gui.problem.lines import read_test_file
from scratch_judge_gui.problem.settings.model import Settings

IO = "io"
BEHAVIOUR = "behaviour"


@dataclass(frozen=True, slots=True)
class Point:
    """One thing that is marked. Its `kind` says how, and `worth` how much it counts.

    `time` (milliseconds) and `memory` (kilobytes) are its own limits. `game_seconds` is how long a behaviour test may
    play, and `defined_by` the id of the test that defined it while running, if one did.
    Only an "io" point has files. Both readers raise `JudgeError` if one is gone, too large or not UTF-8.
    """

    id: int
    name: str
    input_file: Path | None = None
    output_file: Path | None = None
    time: float | None = None
    memory: float | None = None
    game_seconds: float | None = None
    kind: str = IO
    worth: float = 1.0
    defined_by: int | None = None

    @property
    def limits(self) -> Limits:
        return Limits(self.time, self.memory)

    def read_input(self) -> list[str]:
        """The lines that the project gets: all but the empty ones at the start and the blank ones at the end."""
        text = read_test_file(self.input_file).strip("\n") if self.input_file else ""
        if (last := len(text.rstrip(" \t\n"))) and (end := text.find("\n", last)) >= 0:
            text = text[:end]
        return text.split("\n") if text else []

    def read_expected(self) -> list[str]:
        """The lines that count, without spaces at their ends. A result's `line` is a position in these."""
        lines = read_test_file(self.output_file).rstrip().split("\n") if self.output_file else []
        return list(dropwhile(lambda line: not line, map(str.rstrip, lines)))


@dataclass(frozen=True, slots=True)
class Problem:
    """`folder` holds problem.toml, the behaviour tests and the checker. For a zip, it is where that is unpacked.

    `imported` is what another judge's config file alone says. `settings` is that with problem.toml on top.
    """

    points: tuple[Point, ...]
    settings: Settings
    folder: Path
    imported: Settings
