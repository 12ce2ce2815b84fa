"""What a reader of a config file gets, and what it gives."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.problem.layouts.listing import MOST_FILES, files_below
from scratch_judge_gui.problem.layouts.paired import point_names
from scratch_judge_gui.problem.problem import Point
from scratch_judge_gui.problem.settings.model import Settings

Imported = tuple[list[Point], Settings]


@dataclass(frozen=True, slots=True)
class ConfigSource:
    """`find_points` pairs a folder's files by their names, for a config file that does not list them."""

    path: Path
    find_points: Callable[[Path], list[Point]]
    warn: Callable[[str], None]

    @property
    def folder(self) -> Path:
        return self.path.parent

    def cannot_use(self, what: str, instead: str = "") -> None:
        self.warn(f"{self.path.name}: Scratch Judge cannot use {what}. {instead}".rstrip())

    def cannot_use_checker(self, name: object) -> None:
        advice = (
            "Output is compared with the expected file. If several answers are right, set a checker in problem.toml."
        )
        self.cannot_use(f'the checker "{name}"' if isinstance(name, str) else "the checker", advice)


class ListedCases:
    """Makes points of the files that a config file names. Only files in `folders` can be named."""

    def __init__(self, *folders: Path) -> None:
        self._files = {
            file.relative_to(folder).as_posix().casefold(): file.absolute()
            for folder in folders
            for file in files_below(folder)
        }
        self._ids: dict[Point, int] = {}

    def add(self, input_name: object, output_name: object, time: float | None, memory: float | None) -> int:
        """The point's id. A case that is in several subtasks runs once."""
        if len(self._ids) >= MOST_FILES:
            raise Mistake(f"It lists more than {MOST_FILES:,} tests.")
        point = Point(0, "", self._file(input_name), self._file(output_name), time, memory)
        return self._ids.setdefault(point, len(self._ids) + 1)

    def points(self) -> list[Point]:
        names = point_names([point.input_file for point in self._ids if point.input_file])
        return [replace(point, id=self._ids[point], name=name) for point, name in zip(self._ids, names, strict=True)]

    def _file(self, name: object) -> Path:
        if not isinstance(name, str):
            raise Mistake("Each test needs the names of both its input file and its output file.")
        if file := self._files.get(name.replace("\\", "/").removeprefix("./").casefold()):
            return file
        raise Mistake(f"It names the file {name}, which is missing from the problem. Add it.")
