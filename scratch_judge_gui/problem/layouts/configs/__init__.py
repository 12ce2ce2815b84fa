"""Other judges' config files, read as data. A reader is imported only when its file is there."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import JudgeError, Message, joined, sentences
from scratch_judge_gui.problem.layouts.listing import MOST_FILES, Warn, child, files_below
from scratch_judge_gui.problem.layouts.paired import point_names
from scratch_judge_gui.problem.problem import Point
from scratch_judge_gui.problem.settings.model import Settings

ALL_COUNT_THE_SAME = Message("config.all_the_same", "All tests count the same.")

Imported = tuple[list[Point], Settings]

_READERS = {
    "config.yaml": "hydro",
    "config.yml": "hydro",
    "init.yml": "dmoj",
    "settings.cfg": "themis",
    "problem.xml": "polygon",
    "task.yaml": "cms",
    "problem.yaml": "kattis",
}


@dataclass(frozen=True, slots=True)
class ConfigSource:
    """`find_points` pairs a folder's files by their names, for a config file that does not list them."""

    path: Path
    find_points: Callable[[Path], list[Point]]
    warn: Warn

    @property
    def folder(self) -> Path:
        return self.path.parent

    def cannot_use(self, what: str, instead: str = "") -> None:
        """`what` is a `Message`, or names from the file. `instead` is a sentence on what happens without it."""
        unused = Message("config.unused", "{file}: Scratch Judge cannot use {what}.", file=self.path.name, what=what)
        self.warn(sentences(unused, instead))

    def cannot_use_checker(self, name: object) -> None:
        named = Message("config.named_checker", 'the checker "{name}"', name=name if isinstance(name, str) else "")
        instead = Message("config.compared", "Output is compared with the expected file.")
        instead = instead.advising("If several answers are right, set a checker in problem.toml.")
        self.cannot_use(named if isinstance(name, str) else Message("config.checker", "the checker"), instead)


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


def is_config(path: Path) -> bool:
    # Hydro's exports have a problem.yaml too, which says nothing about the tests.
    if path.name.lower() == "problem.yaml":
        return child(path.parent, "data") is not None
    return path.name.lower() in _READERS


def read_config(source: ConfigSource) -> Imported:
    reader = import_module(f"{__name__}.{_READERS[source.path.name.lower()]}")
    try:
        imported: Imported = reader.read(source)
    except Mistake as mistake:
        raise JudgeError(joined((str(source.path), mistake.args[0]), ": ")) from None
    return imported
