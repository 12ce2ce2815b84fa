"""Takes problems and hand-ins into a class, and remembers where they came from so that they can be read again."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from scratch_judge_gui.classroom.class_file import ClassFile, new_class_path
from scratch_judge_gui.classroom.intake import read_class_list
from scratch_judge_gui.classroom.intake.inputs import CLASS_SUFFIX, Batch, ClassInputs
from scratch_judge_gui.classroom.model import Pupil
from scratch_judge_gui.classroom.names import name_problems
from scratch_judge_gui.files.names import safe_stem
from scratch_judge_gui.messages import JudgeError, tr
from scratch_judge_gui.problem import problem_folder
from scratch_judge_gui.problem.layouts.listing import with_zip_names
from scratch_judge_gui.resources import EXAMPLES

_FORMAT = 1


@dataclass
class Sources:
    """`downloads` are in the order of their adding, each with its stamp."""

    problems: dict[str, Path] = field(default_factory=dict)
    downloads: dict[Batch, str] = field(default_factory=dict)
    class_list: list[Pupil] = field(default_factory=list)

    def stamps_now(self) -> dict[Batch, str] | None:
        """None if a download is gone. So is a zip that has changed: it may be another class's, of the same name."""
        now = {batch: stamp_of(batch) for batch in self.downloads}
        for batch, stamp in now.items():
            is_zip = len(batch) == 1 and batch[0].suffix.lower() == ".zip"
            if not all(map(os.path.exists, batch)) or (is_zip and stamp != self.downloads[batch]):
                return None
        return now or None


def stamp_of(batch: Batch) -> str:
    """It changes when a file does."""
    files = [*batch, *(Path(folder, name) for path in batch for folder, _, names in os.walk(path) for name in names)]
    facts = []
    for file in sorted(files):
        if CLASS_SUFFIX not in file.name and os.path.isfile(file):  # noqa: PTH113 - never raises
            status = file.stat()
            facts.append((str(file), status.st_size, status.st_mtime_ns))
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def read_sources(class_file: ClassFile) -> Sources:
    """The class holds copies of everything, so a record that makes no sense is as good as none."""
    try:
        data = json.loads(class_file.sources)
        if data["format"] != _FORMAT:
            return Sources()
        return Sources(
            {name: Path(path) for name, path in data["problems"].items()},
            {tuple(map(Path, batch)): stamp for batch, stamp in data["downloads"]},
            [Pupil(key, name, platform_id, tuple(others)) for key, name, platform_id, others in data["class_list"]],
        )
    except (ValueError, TypeError, LookupError, AttributeError):
        return Sources()


def write_sources(class_file: ClassFile, sources: Sources) -> None:
    data = {
        "format": _FORMAT,
        "problems": {name: str(path) for name, path in sources.problems.items()},
        "downloads": [(list(map(str, batch)), stamp) for batch, stamp in sources.downloads.items()],
        "class_list": [(each.key, each.name, each.platform_id, each.other_names) for each in sources.class_list],
    }
    if (text := json.dumps(data)) != class_file.sources:
        class_file.sources = text


@dataclass(frozen=True)
class Tests:
    """A problem's folder or zip, and its name in the class. A `passing` folder is not read again later."""

    name: str
    folder: Path
    passing: bool = False
    may_run: bool = False


def named(folders: Sequence[Path]) -> list[Tests]:
    return [Tests(name, folder) for name, folder in zip(name_problems(folders), folders, strict=True)]


class ClassImporter:
    """`file` is there once `open` or `create` has returned."""

    file: ClassFile

    def __init__(self) -> None:
        self._copies: list[TemporaryDirectory[str]] = []
        self._code_folders: dict[str, Path] = {}

    def open(self, path: Path) -> None:
        self.file = ClassFile(path, create=False)

    def create(self, given: ClassInputs, tests: Sequence[Tests], unsaved_title: str) -> list[str]:
        """With `unsaved_title`, nothing is left on disk. Nor is anything, if the class cannot be taken in."""
        title = unsaved_title or _title(given.hand_ins[0])
        path = None if unsaved_title else new_class_path(title)
        self.file = ClassFile(path)
        try:
            self.file.title = title
            has_a_namesake = path is not None and path.stem != safe_stem(title, "class")
            return [*([_marked_before(title)] if has_a_namesake else []), *self.take_in(given, tests)]
        except BaseException:
            self.file.close()
            if path:
                with suppress(OSError):
                    path.unlink()
            raise

    def close(self) -> None:
        if hasattr(self, "file"):
            self.file.close()
        for copy in self._copies:
            copy.cleanup()

    def take_in(self, given: ClassInputs, tests: Sequence[Tests], *, look_again: bool = False) -> list[str]:
        """Returns remarks for the teacher. With `look_again`, hand-ins that have changed in their folder are read."""
        sources, before = read_sources(self.file), {problem.name for problem in self.file.problems()}
        if given.class_list:
            sources.class_list = read_class_list(given.class_list)
        remarks = []
        try:
            for each in tests:
                self._add_problem(each, sources)
            must_match = bool(given.class_list or {each.name for each in tests} - before)
            if before and (must_match or look_again):
                stamps = sources.stamps_now()
                if stamps and (must_match or stamps != sources.downloads):
                    for batch in stamps:
                        self._add_hand_ins(batch, sources)
                elif must_match and not given.hand_ins:
                    remarks.append(_hand_ins_are_gone())
            for batch in given.hand_ins:
                self._add_hand_ins(batch, sources)
        finally:
            write_sources(self.file, sources)
        return remarks

    def tests_to_read_again(self) -> tuple[list[Tests], list[str]]:
        """With a remark on each problem whose folder is gone."""
        folders = read_sources(self.file).problems
        known = [Tests(each.name, folders[each.name]) for each in self.file.problems() if each.name in folders]
        text = tr("{folder} is gone, so the class’s own copy of the tests is used.")
        there = [each for each in known if os.path.exists(each.folder)]  # noqa: PTH110 - never raises
        return there, [text.format(folder=each.folder) for each in known if each not in there]

    def code_folder(self, problem: str) -> tuple[Path, Path]:
        """Where the code lies that marking would run, and the name under which the teacher is asked about it."""
        if (folder := self._code_folders.get(problem)) and os.path.exists(folder):  # noqa: PTH110
            return folder, folder
        return self.file.problem_folder(problem), (self.file.path or Path(self.file.title)) / safe_stem(problem, "_")

    def writable_tests(self, problem: str) -> Tests:
        """The problem's own folder or, if that is gone, zipped or an example, a copy of the class's."""
        folder = read_sources(self.file).problems.get(problem)
        if folder and os.path.exists(folder) and _may_change(problem_folder(folder)):  # noqa: PTH110
            return Tests(problem, folder)
        self._copies.append(TemporaryDirectory(prefix="scratch-judge-", ignore_cleanup_errors=True))
        copy = Path(self._copies[-1].name, safe_stem(problem, "problem"))
        with _copying():
            shutil.copytree(self.file.problem_folder(problem), copy)
        return Tests(problem, copy, passing=True)

    def _add_problem(self, tests: Tests, sources: Sources) -> None:
        self.file.add_problems([tests.folder], run_python=tests.may_run, names=[tests.name])
        self._code_folders[tests.name] = tests.folder
        if tests.passing:
            sources.problems.pop(tests.name, None)
        else:
            sources.problems[tests.name] = tests.folder

    def _add_hand_ins(self, batch: Batch, sources: Sources) -> None:
        stamp = stamp_of(batch)
        with _as_one(batch) as path:
            self.file.add_download(path, sources.class_list)
        sources.downloads.pop(batch, None)
        sources.downloads[batch] = stamp


def _may_change(folder: Path) -> bool:
    """An unpacked zip is thrown away, and the examples belong to the program."""
    return with_zip_names(str(folder)) == str(folder) and not Path(os.path.realpath(folder)).is_relative_to(EXAMPLES)


def _marked_before(title: str) -> str:
    text = tr("This is a new class. Your scores and comments in the earlier “{title}” are under File > Open Recent.")
    return text.format(title=title)


def _hand_ins_are_gone() -> str:
    return tr("The hand-ins are no longer where they were. Drop them on the window again, to match them anew.")


def _title(batch: Batch) -> str:
    first = batch[0]
    title = first.parent.name if len(batch) > 1 else first.name if first.is_dir() else first.stem
    return title or tr("Class")


@contextmanager
def _as_one(batch: Batch) -> Iterator[Path]:
    if len(batch) == 1:
        yield batch[0]
        return
    with TemporaryDirectory(prefix="scratch-judge-", ignore_cleanup_errors=True) as temporary:
        folder = Path(temporary, safe_stem(_title(batch), "_"))
        # Files from several folders may share a name, and then their folders tell whose they are.
        is_scattered = len({path.name.casefold() for path in batch}) < len(batch)
        with _copying():
            above = Path(os.path.commonpath(batch)) if is_scattered else None
            for path in batch:
                copy = folder / (path.relative_to(above) if above else path.name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                if path.is_dir():
                    shutil.copytree(path, copy, symlinks=True)
                else:
                    shutil.copy2(path, copy)
        yield folder


@contextmanager
def _copying() -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        text = tr("The files cannot be copied to the temporary folder: {error}")
        raise JudgeError(text.format(error=error)) from None
