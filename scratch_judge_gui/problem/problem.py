"""A problem as it was found in a folder or a zip, and its points. `opening.open_problem` makes one."""

from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path

from scratch_judge_gui.problem.lines import read_test_file
from scratch_judge_gui.problem.settings.model import Settings


@dataclass(frozen=True, slots=True)
class Point:
    """Both readers raise `JudgeError` if the file is gone, too large or not UTF-8.

    `time` (milliseconds) and `memory` (kilobytes) are this point's own limits, which win over the problem's.
    A behaviour test has no files and no lines, but `game_seconds`, which is 0 unless it is a session.
    """

    id: int
    name: str
    input_file: Path | None = None
    output_file: Path | None = None
    time: float | None = None
    memory: float | None = None
    game_seconds: float | None = None

    @property
    def is_behaviour(self) -> bool:
        return self.game_seconds is not None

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
