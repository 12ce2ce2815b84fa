"""Takes problems and hand-ins into a class, and remembers where they came from so that they can be read again."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from scratch_judge_gui.classroom.class_file import ClassFile, new_class_path, saved_classes
from scratch_judge_gui.classroom.intake import read_class_list
from scratch_judge_gui.classroom.intake.inputs import Batch, ClassInputs
from scratch_judge_gui.classroom.intake.matching import unclear_files
from scratch_judge_gui.classroom.intake.words import listing
from scratch_judge_gui.classroom.intake_plan import IntakePlan
from scratch_judge_gui.classroom.model import Mark, Pupil
from scratch_judge_gui.classroom.names import name_problems
from scratch_judge_gui.classroom.store.schema import SUFFIX
from scratch_judge_gui.files.names import safe_stem
from scratch_judge_gui.files.temporary import temporary_folder
from scratch_judge_gui.messages import JudgeError, Message, tr
from scratch_judge_gui.problem import problem_folder
from scratch_judge_gui.problem.limits import Limits
from scratch_judge_gui.problem.places import is_protected

_FORMAT = 1


@dataclass
class Sources:
    """Where a class's tests and hand-ins came from. It is kept in the class file.

    `downloads` are in the order of their adding, each with its stamp. `unclear` are their projects that found no pupil.
    """

    problems: dict[str, Path] = field(default_factory=dict)
    downloads: dict[Batch, str] = field(default_factory=dict)
    class_list: list[Pupil] = field(default_factory=list)
    unclear: set[str] = field(default_factory=set)


def stamp_of(batch: Batch) -> str:
    """It changes when a file does."""
    files = [*batch, *(Path(folder, name) for path in batch for folder, _, names in os.walk(path) for name in names)]
    facts = []
    for file in sorted(files):
        if SUFFIX not in file.name and os.path.isfile(file):  # noqa: PTH113 - never raises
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
            [_listed_pupil(*each) for each in data["class_list"]],
            set(data.get("unclear", ())),
        )
    except (ValueError, TypeError, LookupError, AttributeError):
        return Sources()


def _listed_pupil(key: str, name: str, number: str, others: list[str], details: Sequence[list[str]] = ()) -> Pupil:
    return Pupil(key, name, number, tuple(others), tuple((heading, text) for heading, text in details))


def write_sources(class_file: ClassFile, sources: Sources) -> None:
    data = {
        "format": _FORMAT,
        "problems": {name: str(path) for name, path in sources.problems.items()},
        "downloads": [(list(map(str, batch)), stamp) for batch, stamp in sources.downloads.items()],
        "class_list": [
            (each.key, each.name, each.platform_id, each.other_names, each.details) for each in sources.class_list
        ],
        "unclear": sorted(sources.unclear),
    }
    if (text := json.dumps(data)) != class_file.sources:
        class_file.sources = text


def rename_problem(class_file: ClassFile, problem: str, name: str) -> None:
    """The class still knows the folder of its tests."""
    with class_file.one_step("problem"):
        class_file.rename_problem(problem, name)
        sources = read_sources(class_file)
        sources.problems = {name.strip() if each == problem else each: path for each, path in sources.problems.items()}
        write_sources(class_file, sources)


@dataclass(frozen=True)
class Tests:
    """A problem's folder or zip, and its name in the class. A `passing` folder is not read again later."""

    name: str
    folder: Path
    passing: bool = False
    may_run: bool = False


def named(folders: Sequence[Path], *, may_run: bool = False) -> list[Tests]:
    return [Tests(name, folder, may_run=may_run) for name, folder in zip(name_problems(folders), folders, strict=True)]


class ClassImporter:
    """Fills one class, for the window and for `scj mark`. Every call may be slow. Remarks are for the teacher.

    `file` is there once `open`, `create` or `take_once` has returned.
    """

    file: ClassFile

    def __init__(self, **options: Any) -> None:
        """`options` are the limits that `judge` takes. They win over each problem's own."""
        self._options = options
        self._copies: list[TemporaryDirectory[str]] = []
        self._code_folders: dict[str, Path] = {}
        self._planned: dict[str, tuple[Batch, str]] = {}
        self.waiting_plans: list[IntakePlan] = []
        self.applied_plans: list[IntakePlan] = []

    def open(self, path: Path) -> None:
        self.file = ClassFile(path, create=False)

    def create(self, inputs: ClassInputs, tests: Sequence[Tests], usual: Limits, unsaved_title: str = "") -> list[str]:
        """Starts a class among the teacher's others, and returns remarks. With `unsaved_title`, it is not saved."""
        title = unsaved_title or _title(inputs.hand_ins[0])
        path = None if unsaved_title else new_class_path(title)
        has_namesake = path is not None and any(each.stem == safe_stem(title, "class") for each in saved_classes())
        with self._opening(path, create=True):
            self.file.title = title
            remarks = self.take_in(inputs, tests, usual)
            self.file.forget_steps()
        if not has_namesake:
            return remarks
        new = Message("import.namesake", "This is a new class.", title=title)
        return [
            new.advising("Your scores and comments in the earlier “{title}” are under File > Open Recent."),
            *remarks,
        ]

    def take_once(self, path: Path | None, inputs: ClassInputs, tests: Sequence[Tests]) -> list[str]:
        """Opens or starts the class at `path`, and returns remarks. Only what is named is read, and for these tests.

        Where it came from is not kept, since reading it again without the same options would change the marks.
        """
        sources = Sources(class_list=read_class_list(inputs.class_list) if inputs.class_list else [])
        remarks: list[str] = []
        with self._opening(path, create=bool(inputs.hand_ins and tests)) as is_new:
            self.file.note_scores(
                [
                    each.name
                    for each in self.file.problems()
                    if not tests or any(test.name == each.name for test in tests)
                ]
            )
            self._add_problems(tests, sources)
            problems = [each.name for each in tests] or None
            for batch in inputs.hand_ins:
                plan = self.file.apply(self._plan(batch, sources, problems))
                remarks += [*plan.offer.matching.warnings, *plan.remarks]
                if not is_new and not plan.is_held:
                    remarks += _files_gone(self.file.marks(plan.offer.problems), plan, batch[0])
            if is_new:
                self.file.forget_steps()
        return remarks

    def close(self) -> None:
        if hasattr(self, "file"):
            self.file.close()
        for copy in self._copies:
            copy.cleanup()

    def take_in(
        self,
        inputs: ClassInputs,
        tests: Sequence[Tests],
        usual: Limits,
        look_again: bool = False,
        *,
        asking: bool = False,
    ) -> list[str]:
        """Adds to the open class, and returns remarks. With `look_again`, hand-ins that have changed are read too.

        Hand-ins that come with tests are for those. Tests that come alone go to an assignment that has no points yet.
        A new problem takes the teacher's `usual` limits. One that is read again keeps those that it had.
        With `asking`, a plan that needs asking is left in `waiting_plans`. Otherwise it gets the safe choices,
        and is among `applied_plans`.
        """
        sources, before = read_sources(self.file), {problem.name: problem for problem in self.file.problems()}
        if inputs.class_list:
            sources.class_list = read_class_list(inputs.class_list)
        pointless = [name for name, problem in before.items() if not problem.points]
        if len(tests) == len(pointless) == 1 and tests[0].name not in before and not inputs.hand_ins:
            tests = [replace(tests[0], name=pointless[0])]
        if look_again:
            self.file.note_scores()
        try:
            self._add_problems(tests, sources, usual)
        finally:
            write_sources(self.file, sources)
        self.waiting_plans, self.applied_plans = [], []
        remarks: list[str] = []
        batches: list[tuple[Batch, list[str] | None]] = []
        has_new_problem = any(each.name not in before for each in tests) and not inputs.hand_ins
        if before and (inputs.class_list or has_new_problem or look_again):
            again, remarks = _to_read_again(sources, unchanged_too=bool(inputs.class_list or has_new_problem))
            batches += [(batch, None) for batch in again if batch not in inputs.hand_ins]
        batches += [(batch, [each.name for each in tests] or None) for batch in inputs.hand_ins]
        for batch, problems in batches:
            plan = self.plan(batch, problems)
            if asking and plan.needs_asking:
                self.waiting_plans.append(plan)
            else:
                self.applied_plans.append(done := self.apply(plan))
                remarks += done.remarks
        return remarks

    def plan(self, batch: Batch, problems: Sequence[str] | None = None, *, whole_only: bool = False) -> IntakePlan:
        """As `ClassFile.plan_download`, with the class's list. A watched folder is read with `whole_only`."""
        return self._plan(batch, read_sources(self.file), problems, whole_only)

    def plan_again(self, plan: IntakePlan, problems: Sequence[str]) -> IntakePlan:
        """The same download, for the problems that the teacher has named. A new name makes a new assignment."""
        return self.plan(self._planned[plan.offer.source][0], problems)

    def apply(self, plan: IntakePlan) -> IntakePlan:
        """Carries out one of its own plans, perhaps revised. Undo also forgets where the download lies."""
        if plan.is_held:
            return plan
        with self.file.one_step("download"):
            done, sources = self.file.apply(plan), read_sources(self.file)
            batch, stamp = self._planned[plan.offer.source]
            sources.unclear.update(unclear_files(plan.offer.matching))
            sources.downloads.pop(batch, None)
            sources.downloads[batch] = stamp
            write_sources(self.file, sources)
        return done

    def tests_to_read_again(self) -> tuple[list[Tests], list[str]]:
        """With a remark on each problem whose folder is gone."""
        folders = read_sources(self.file).problems
        known = [Tests(each.name, folders[each.name]) for each in self.file.problems() if each.name in folders]
        there = [each for each in known if os.path.exists(each.folder)]  # noqa: PTH110 - never raises
        return there, [
            Message(
                "import.tests_gone", "{path} is gone, so the class’s own copy of the tests is used.", path=each.folder
            )
            for each in known
            if each not in there
        ]

    def code_folder(self, problem: str) -> tuple[Path, Path]:
        """Where the code lies that marking would run, and the name under which the teacher is asked about it."""
        if (folder := self._code_folders.get(problem)) and os.path.exists(folder):  # noqa: PTH110
            return folder, folder
        return self.file.problem_folder(problem), (self.file.path or Path(self.file.title)) / safe_stem(problem, "_")

    def writable_tests(self, problem: str) -> Tests:
        """The problem's own folder or, if that is gone, zipped or an example, a copy of the class's."""
        folder = read_sources(self.file).problems.get(problem)
        if folder and os.path.exists(folder) and not is_protected(problem_folder(folder)):  # noqa: PTH110
            return Tests(problem, folder)
        self._copies.append(temporary_folder())
        copy = Path(self._copies[-1].name, safe_stem(problem, "problem"))
        with _copying():
            shutil.copytree(self.file.problem_folder(problem), copy)
        return Tests(problem, copy, passing=True)

    @contextmanager
    def _opening(self, path: Path | None, *, create: bool) -> Iterator[bool]:
        """Gives whether the class is new. A new file is removed again if the class cannot be taken in."""
        is_new = path is None or not os.path.lexists(path)
        self.file = ClassFile(path, create=create)
        try:
            yield is_new
        except BaseException:
            self.file.close()
            if path and is_new:
                with suppress(OSError):
                    path.unlink()
            raise

    def _add_problems(self, tests: Sequence[Tests], sources: Sources, usual: Limits | None = None) -> None:
        known = {problem.name for problem in self.file.problems() if problem.points} if usual else set()
        # As many as possible go in at once, since all are checked before any is stored.
        for (may_run, is_known), alike in groupby(tests, lambda each: (each.may_run, each.name in known)):
            group = list(alike)
            folders, names = [each.folder for each in group], [each.name for each in group]
            limits = None if is_known else usual
            self.file.add_problems(folders, run_python=may_run, names=names, usual=limits, **self._options)
            for each in group:
                self._code_folders[each.name] = each.folder
                if each.passing:
                    sources.problems.pop(each.name, None)
                else:
                    sources.problems[each.name] = each.folder

    def _plan(
        self, batch: Batch, sources: Sources, problems: Sequence[str] | None, whole_only: bool = False
    ) -> IntakePlan:
        stamp, there = stamp_of(batch), tuple(filter(os.path.exists, batch)) or batch
        # Chosen files have no one place, so the first stands for them all.
        source = batch[0] if len(batch) == 1 else batch[0].with_name(f"{batch[0].name} and {len(batch) - 1} more")
        with _as_one(there) as path:
            plan = self.file.plan_download(path, sources.class_list, problems, source=source, whole_only=whole_only)
        self._planned[plan.offer.source] = batch, stamp
        return plan


def _to_read_again(sources: Sources, *, unchanged_too: bool) -> tuple[list[Batch], list[str]]:
    """With a remark on those that cannot be. A zip that has changed may be another class's, of the same name."""
    batches, gone = [], []
    for batch, stamp in sources.downloads.items():
        has_changed = stamp_of(batch) != stamp
        is_zip = len(batch) == 1 and batch[0].suffix.lower() == ".zip"
        missing = [path for path in batch if not os.path.exists(path) or (is_zip and has_changed)]  # noqa: PTH110
        gone += [path.name for path in missing]
        if len(missing) < len(batch) and (has_changed or unchanged_too):
            batches.append(batch)
    remark = Message(
        "import.hand_ins_gone",
        "These hand-ins are no longer as they were, so the class’s own copies are used: {files}.",
        files=listing(gone),
    )
    return batches, [remark.advising("To read them anew, drop them on the window again.")] if gone else []


def _files_gone(marks: list[Mark], plan: IntakePlan, path: Path) -> Iterator[Message]:
    """Warns of a file that may count twice because it was renamed. Where most are gone, this is just late work."""
    files = [mark.hand_in.path for mark in marks if mark.hand_in.path]
    gone = sorted(set(files).difference(plan.offer.files))
    if 0 < 2 * len(gone) <= len(files):
        yield Message(
            "import.files_gone",
            "No longer in {path}, but kept in the class file and still counted: {files}.",
            path=path,
            files=listing(gone),
        )


def _title(batch: Batch) -> str:
    first = batch[0]
    title = first.parent.name if len(batch) > 1 else first.name if first.is_dir() else first.stem
    return title or tr("Class")


@contextmanager
def _as_one(batch: Batch) -> Iterator[Path]:
    if len(batch) == 1:
        yield batch[0]
        return
    with temporary_folder() as temporary:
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
        why = Message("import.not_copied", "The files cannot be copied to the temporary folder: {error}", error=error)
        raise JudgeError(why) from None
