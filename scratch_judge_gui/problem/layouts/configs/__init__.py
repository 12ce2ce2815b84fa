"""Other judges' config files, read as data. A reader is imported only when its file is there."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import JudgeError, Message, joined, sentences
from scratch_judge_gui.problem.layouts.listing import MOST_FILES, Warn, child, files_below
from scratch_judge_gui.problem.layouts.paired import point_names
from scratch_judge_gui.problem.problem import Point
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings, Subtask

ALL_COUNT_THE_SAME = Message("config.all_the_same", "All tests count the same.")
AS_PAIRS = Message("config.as_pairs", "The tests are judged as input and expected output.")
WORDS_IN_LINES = CheckSettings(ignore_spacing=True, ignore_empty_lines=True)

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

    def cannot_use(self, unused: Message, instead: str = "") -> None:
        """Warns of a part of the file that is `unused`. `instead` says what happens without it."""
        self.warn(sentences(joined((self.path.name, unused), ": "), instead))

    def cannot_use_key(self, key: str, instead: str = "") -> None:
        self.cannot_use(Message("config.key", 'Scratch Judge cannot use "{key}".', key=key), instead)

    def cannot_use_checker(self, name: object) -> None:
        named = Message(
            "config.named_checker",
            'Scratch Judge cannot use the checker "{name}".',
            name=name if isinstance(name, str) else "",
        )
        instead = Message("config.compared", "Output is compared with the expected file.")
        instead = instead.advising("If several answers are right, set a checker in problem.toml.")
        self.cannot_use(
            named if isinstance(name, str) else Message("config.checker", "Scratch Judge cannot use the checker."),
            instead,
        )

    def exact_check(self, name: str) -> CheckSettings:
        """The nearest to a comparison byte for byte."""
        instead = Message(
            "config.ends", "Spaces at the end of a line, and empty lines at the start or the end, do not count."
        )
        self.cannot_use(Message("config.exactly", 'Scratch Judge cannot use "{name}" exactly.', name=name), instead)
        return CheckSettings()

    def commonest(self, checks: list[CheckSettings]) -> CheckSettings:
        """One comparison for a problem whose tests each have their own."""
        if len(counts := Counter(checks)) > 1:
            instead = Message("config.commonest", "All tests are compared in the way that most of them are.")
            self.cannot_use(
                Message("config.own_checks", "Scratch Judge cannot use different comparisons for different tests."),
                instead,
            )
        return counts.most_common(1)[0][0]


def unless_even(subtasks: tuple[Subtask, ...]) -> tuple[Subtask, ...]:
    """None, if they only say that all tests count the same."""
    shares = {subtask.score / len(subtask.points) for subtask in subtasks}
    has_rules = any(each.requires or each.weights or (each.rule != "sum" and len(each.points) > 1) for each in subtasks)
    return subtasks if has_rules or len(shares) > 1 else ()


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
        """The point's id. A case that is in several subtasks runs once, and a file that is not named is empty."""
        if not (input_name or output_name):
            raise Mistake(Message("config.no_files", "Each test needs the name of its input or its output file."))
        if len(self._ids) >= MOST_FILES:
            raise Mistake(Message("config.many", "It lists more than {most:,} tests.", most=MOST_FILES))
        point = Point(0, "", self._file(input_name), self._file(output_name), time, memory)
        return self._ids.setdefault(point, len(self._ids) + 1)

    def points(self) -> list[Point]:
        names = point_names([point.input_file or point.output_file or Path() for point in self._ids])
        return [replace(point, id=self._ids[point], name=name) for point, name in zip(self._ids, names, strict=True)]

    def _file(self, name: object) -> Path | None:
        if not name:
            return None
        if file := self._files.get(str(name).replace("\\", "/").removeprefix("./").casefold()):
            return file
        why = Message(
            "config.missing", "It names the file {name}, which is missing from the problem.", name=name
        ).plainly("It names the file {name}, which is missing from the assignment.")
        raise Mistake(why.advising("Add it."))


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
