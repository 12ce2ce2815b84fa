"""Tells what dropped or typed paths are: one project with its tests, or a class's hand-ins, problems and list."""

import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from scratch_judge_gui.classroom.intake import open_download, read_class_list
from scratch_judge_gui.classroom.intake.download import is_zipped_project
from scratch_judge_gui.classroom.intake.kinds import FileKind
from scratch_judge_gui.classroom.store.schema import SUFFIX
from scratch_judge_gui.files.test_folder import NO_CODE_FILE, RUBRIC_FILE
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.layouts.listing import entries, files_below
from scratch_judge_gui.problem.opening import defines_problem, is_of_a_problem, open_problem, problem_folder
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE

CLASS_SUFFIX = SUFFIX
LIST_SUFFIXES = (".csv", ".xlsx", ".tsv", ".txt", ".xls", ".ods")

# One folder or zip, or several files and folders that count as one folder.
Batch: TypeAlias = tuple[Path, ...]


@dataclass(frozen=True)
class ClassInputs:
    """What the teacher has given for a class."""

    hand_ins: tuple[Batch, ...] = ()
    problems: tuple[Path, ...] = ()
    class_list: Path | None = None

    def __bool__(self) -> bool:
        return bool(self.hand_ins or self.problems or self.class_list)

    def __or__(self, later: "ClassInputs") -> "ClassInputs":
        """Each part that is given again takes the earlier one's place."""
        return ClassInputs(
            later.hand_ins or self.hand_ins, later.problems or self.problems, later.class_list or self.class_list
        )


_TEST_SUFFIXES = (".in", ".out", ".inp", ".ans", ".toml", ".py")
_SUFFIXES_FOR_A_CLASS = (CLASS_SUFFIX, *LIST_SUFFIXES, ".rar", ".7z")


def one_project(paths: Iterable[Path]) -> tuple[Path, Path | None] | None:
    """The project, and the folder or zip. None unless there is one project, and at most one folder.

    A test file stands for its folder; the judge decides what is a project.
    """
    projects, folders = set(), set()
    for path in paths:
        if os.path.isdir(path) or (path.suffix.lower() == ".zip" and not _is_project(path)):  # noqa: PTH112 - Path.is_dir raises where the folder above may not be read.
            folders.add(path)
        elif path.suffix.lower() in _TEST_SUFFIXES:
            folders.add(path.parent)
        elif path.suffix.lower() in _SUFFIXES_FOR_A_CLASS:
            return None
        else:
            projects.add(path)
    return (projects.pop(), next(iter(folders), None)) if len(projects) == 1 and len(folders) <= 1 else None


def _is_project(path: Path) -> bool:
    """An .sb3 is a zip, and some browsers name it so."""
    try:
        with zipfile.ZipFile(path) as archive:
            return is_zipped_project(archive.namelist())
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False


# So many projects may be a problem's solutions, or one pupil's versions.
_A_FEW = 3
_NAME_OF_A_TEST = re.compile(
    r"(t|tc|tests?|(test)?[-_ ]?case|point|samples?|secret|examples?|sub|subtask|group|batch)?[-_ ]?[0-9]*",
    re.IGNORECASE,
)


@dataclass
class _Contents:
    """Paths from the folder or zip."""

    projects: list[Path] = field(default_factory=list)
    tests: list[Path] = field(default_factory=list)

    def by_subfolder(self) -> dict[str, "_Contents"]:
        """What lies at the top is under the empty name."""
        parts: dict[str, _Contents] = defaultdict(_Contents)
        for file in self.projects:
            parts[_top_folder(file)].projects.append(Path(*file.parts[1:]))
        for file in self.tests:
            parts[_top_folder(file)].tests.append(Path(*file.parts[1:]))
        return parts

    @property
    def is_problem(self) -> bool:
        return bool(self.tests) and len(self.projects) <= _A_FEW


def tell_apart(paths: Sequence[Path]) -> ClassInputs:
    """Raises `JudgeError` if there is nothing of use. Beside several hand-ins, any other file is one too."""
    hand_ins: dict[Path, int] = {}
    problems: list[Path] = []
    lists: list[Path] = []
    strangers: dict[Path, JudgeError] = {}
    for path in dict.fromkeys(map(_standing_for, paths)):
        if path.suffix.lower() in LIST_SUFFIXES and not os.path.isdir(path):  # noqa: PTH112 - never raises
            lists.append(path)
            continue
        try:
            contents = _contents(path)
            own_hand_ins, own_problems = _divide(path, contents)
        except JudgeError as error:
            strangers[path] = error
        else:
            hand_ins |= dict.fromkeys(own_hand_ins, len(contents.projects))
            problems += [problem for each in own_problems for problem in _problems_in(each)]
    if len(hand_ins) > 1 and _are_pupils(hand_ins):
        notes = [path for path in lists if path.suffix.lower() == ".txt"]
        lists = [path for path in lists if path not in notes]
        batches: tuple[Batch, ...] = ((*hand_ins, *notes, *filter(os.path.exists, strangers)),)
    elif strangers:
        raise next(iter(strangers.values()))
    else:
        batches = tuple((path,) for path in hand_ins)
    if len(lists) > 1:
        raise JudgeError(Message("inputs.two_lists", "Give one class list at a time."))
    return ClassInputs(batches, tuple(dict.fromkeys(problems))) | (as_class_list(lists[0]) if lists else ClassInputs())


def as_hand_ins(path: Path) -> ClassInputs:
    """For a path that the teacher chose as this. Like the next two, it raises `JudgeError` if it cannot be read so."""
    open_download(path).close()
    return ClassInputs(hand_ins=((path,),))


def as_class_list(path: Path) -> ClassInputs:
    read_class_list(path)
    return ClassInputs(class_list=path)


def as_problems(path: Path) -> ClassInputs:
    return ClassInputs(problems=tuple(_problems_in(path)))


def _problems_in(path: Path) -> list[Path]:
    """The folder or zip itself, unless it holds a folder or zip for each of several problems."""
    inside = entries(problem_folder(path))
    parts = [each for each in inside if _holds_tests(each)]
    if len(parts) < 2 or any(map(is_of_a_problem, inside)):
        return [path]
    have_settings = all(each.is_file() or any(map(defines_problem, files_below(each))) for each in parts)
    return parts if have_settings or not _opens(path) else [path]


def possible_problems(path: Path) -> list[Path]:
    """The subfolders of one problem, if each has one test and could as well be a problem of its own."""
    inside = entries(problem_folder(path))
    parts = [each for each in inside if each.is_dir() and _holds_tests(each)]
    if (
        len(parts) < 2
        or any(map(is_of_a_problem, inside))
        or all(_NAME_OF_A_TEST.fullmatch(each.name) for each in parts)
    ):
        return []
    return parts if all(map(_opens, parts)) else []


def _standing_for(path: Path) -> Path:
    """A test file stands for its folder."""
    return path.absolute().parent if is_of_a_problem(path) and os.path.isfile(path) else path.absolute()  # noqa: PTH113


def _contents(path: Path) -> _Contents:
    with open_download(path) as download:
        projects = [Path(file) for file in download.files if download.kind(file) is FileKind.PROJECT]
        return _Contents(projects, [file for file in map(Path, download.files) if is_of_a_problem(file)])


def _divide(path: Path, contents: _Contents) -> tuple[list[Path], list[Path]]:
    """The hand-ins and the problems. One folder may hold both, as a contest's does."""
    if not contents.projects:
        if not (contents.tests or _opens(path) or any(map(_holds_tests, _inside(path)))):
            raise JudgeError(Message("inputs.neither", "{path} holds neither Scratch projects nor tests.", path=path))
        return [], [path]
    if not contents.tests:
        return [path], []
    parts = contents.by_subfolder()
    top = parts.pop("", _Contents())
    if len(parts) == 1 and not (top.tests or top.projects):
        ((name, wrapped),) = parts.items()
        return _divide(path / name if path.is_dir() else path, wrapped)
    if top.tests:
        is_problem = len(contents.projects) <= max(_A_FEW, len(contents.tests))
        return ([], [path]) if is_problem else ([path], [])
    if not top.projects and all(part.is_problem for part in parts.values()):
        return [], [path]
    with_projects = [name for name, part in parts.items() if part.projects and not part.is_problem]
    if not with_projects and top.projects and len(contents.projects) <= _A_FEW:
        return [], [path]
    # Pupils' own folders may hold test files too, but then each has a project beside them.
    problems = [path / name for name, part in parts.items() if part.tests and (not part.projects or _has_own(part))]
    if not path.is_dir() or not problems or (len(with_projects) > 1 and not top.projects):
        return [path], []
    return [path / with_projects[0] if len(with_projects) == 1 and not top.projects else path], problems


def _are_pupils(project_counts: dict[Path, int]) -> bool:
    """Rather than a download each."""
    return len(project_counts) > _A_FEW or max(project_counts.values()) < _A_FEW


def _inside(path: Path) -> Iterable[Path]:
    return entries(path) if path.is_dir() else ()


def _holds_tests(path: Path) -> bool:
    if path.is_dir():
        return any(map(is_of_a_problem, files_below(path)))
    return path.suffix.lower() == ".zip" and _opens(path)


def _opens(path: Path) -> bool:
    try:
        open_problem(path)
    except JudgeError:
        return False
    return True


def _has_own(contents: _Contents) -> bool:
    own = SETTINGS_FILE, NO_CODE_FILE, RUBRIC_FILE
    return contents.is_problem and any(file.name.lower() in own for file in contents.tests)


def _top_folder(file: Path) -> str:
    return file.parts[0] if len(file.parts) > 1 else ""
