"""A class: its pupils, problems, hand-ins and marks, kept in one file."""

import json
import os
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, Literal, Self, cast

import platformdirs

from scratch_judge_gui.classroom.intake import match, open_download
from scratch_judge_gui.classroom.model import ClassProblem, Gradebook, Mark, Matching, Pupil, WrongAnswer
from scratch_judge_gui.classroom.names import name_problems
from scratch_judge_gui.classroom.store.database import ClassFileError, Database
from scratch_judge_gui.classroom.store.description import store_problem
from scratch_judge_gui.classroom.store.hand_ins import merge, place, unmatched_files
from scratch_judge_gui.classroom.store.history import History
from scratch_judge_gui.classroom.store.marks import Cell, count_passes, group_wrong_answers, read_cell, read_pupils
from scratch_judge_gui.classroom.store.problems import (
    Copies,
    StoredProblem,
    delete_problem,
    read_problems,
    save_problem,
)
from scratch_judge_gui.classroom.store.results import whole_result
from scratch_judge_gui.files.names import safe_stem
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.prepare import make_job, prepare_problem
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits
from scratch_judge_gui.problem.problem import BEHAVIOUR

__all__ = ["SUFFIX", "ClassFile", "ClassFileError", "Edit", "classes_folder", "new_class_path"]

SUFFIX = ".scjclass"

Edit = Literal["override", "comment", "confirm", "secret", "file", "name"]


def classes_folder() -> Path:
    """Where class files are kept unless the teacher says otherwise. It may not exist yet."""
    return platformdirs.user_data_path("scratch-judge", appauthor=False) / "classes"


def new_class_path(title: str) -> Path:
    """A path in `classes_folder` that no file has."""
    stem = safe_stem(title, "class")
    paths = (classes_folder() / f"{stem}{f' {number}' if number > 1 else ''}{SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())


class ClassFile:
    """Add the problems, then a download, then run a `marking.Marking`. Every change is on disk when its call returns.

    A pupil is named by `Pupil.key`, a problem by its name, and a file as in `HandIn.file`. Any call may raise
    `JudgeError`; it is a `ClassFileError` if the file is locked, full, damaged, foreign or too new.

    Threads: all that reads is safe from any thread at any time. The teacher's edits and undo are for one thread, and
    are safe while marking goes on. `add_problems`, `remove_problem`, `add_download` and `close` must wait until
    marking has ended. What says "Slow" is not for a window's thread; the rest takes a few milliseconds.
    """

    def __init__(self, path: Path | None, *, create: bool = True) -> None:
        """Slow. With no path, nothing is left on disk. None of a stored problem's code runs."""
        self.path = path
        if path and not os.path.exists(path):  # noqa: PTH110 - `Path.exists` raises for a folder that is locked
            if not create:
                raise ClassFileError(f"{path} does not exist. Check its name and folder.")
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise ClassFileError(f"{path} cannot be made: {error.strerror}. Choose another folder.") from None
        # These two are for `marking` alone.
        self.database = Database(path)
        self.copies = Copies(self.database)
        self._history = History(self.database)
        try:
            self.problems()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """The files of the points, which a debugger may be reading, go with it."""
        self.database.close()
        self.copies.close()

    # Taking things in. Each forgets what could be undone.

    def add_problems(
        self,
        folders: Sequence[Path],
        *,
        run_python: bool = False,
        names: Sequence[str] = (),
        usual: Limits | None = None,
        **options: Any,
    ) -> list[str]:
        """Slow. Copies test folders or zips in, and returns their names. `options` are the limits that `judge` takes.

        A problem of the same name is replaced, and keeps the results of its unchanged points. Without `run_python`,
        behaviour.py is left out, and a problem with a checker is refused. `names` stand in for the folders' own.
        The teacher's `usual` limits are stored with each problem. Without them, a replaced problem keeps those it had.
        """
        names = list(names) or name_problems(folders)
        kept = {problem.name: problem.description.usual for problem in self._problems()}
        prepared_problems = [
            prepare_problem(folder, run_python=run_python, usual=usual or kept.get(name, NO_LIMITS), **options)
            for name, folder in zip(names, folders, strict=True)
        ]
        for name, prepared in zip(names, prepared_problems, strict=True):
            try:
                description = store_problem(self.database, prepared, self.path)
            except OSError as error:
                raise JudgeError(f"Cannot read {error.filename}: {error.strerror}.") from None
            # Before it is saved, so that a class file never holds a problem that it cannot open.
            self.copies.adopt(StoredProblem(name, description, {}), prepared)
            save_problem(self.database, name, description)
        self._history.clear()
        return names

    def remove_problem(self, problem: str) -> None:
        """For good, with its overrides and comments. Its hand-ins become unmatched."""
        delete_problem(self.database, self._problem(problem))
        self._history.clear()

    def add_download(
        self, path: Path, class_list: Sequence[Pupil] = (), problems: Collection[str] | None = None
    ) -> Matching:
        """Slow. Copies a folder or zip of hand-ins in, matched to `problems` or to all. Returns the whole matching.

        Earlier pupils and files stay. A new file takes the place of the one that counted, which joins `others`.
        """
        if not (chosen := self._problems(problems)):
            raise JudgeError("This class has no problem yet. Add a test folder first.")
        titles = {each.name: (each.description.title,) for each in chosen if each.description.title}
        with open_download(path) as download:
            matching = match(download, [each.name for each in chosen], class_list, titles)
            merge(self.database, matching, download.read)
            self.database.run("INSERT OR IGNORE INTO facts VALUES ('title', ?)", download.name)
        self._history.clear()
        return self.matching()

    # Reading.

    @property
    def title(self) -> str:
        """The first download's name, unless one has been set."""
        return self._fact("title") or (self.path.stem if self.path else "")

    @title.setter
    def title(self, title: str) -> None:
        self.database.run("INSERT OR REPLACE INTO facts VALUES ('title', ?)", title)

    @property
    def sources(self) -> str:
        """The window's record of where the tests and the hand-ins came from."""
        return self._fact("sources")

    @sources.setter
    def sources(self, record: str) -> None:
        self.database.run("INSERT OR REPLACE INTO facts VALUES ('sources', ?)", record)

    def problem_folder(self, problem: str) -> Path:
        """A copy of the problem's files, which lasts until `close`."""
        return self.copies.unrun(self._problem(problem)).folder

    def pupils(self) -> list[Pupil]:
        """In the order of their names."""
        return read_pupils(self.database)

    def problems(self) -> list[ClassProblem]:
        """In the order of their adding. The points' files can be read until `close`."""
        return [self.copies.view(problem) for problem in self._problems()]

    def matching(self, marks: Sequence[Mark] = ()) -> Matching:
        """Slow, unless it is given the `marks`. The layout and the warnings are those of the latest download."""
        with self.database.decoding():
            warnings = tuple(json.loads(self._fact("warnings") or "[]"))
        hand_ins = tuple(mark.hand_in for mark in marks or self.marks())
        return Matching(self._fact("layout"), hand_ins, unmatched_files(self.database), warnings)

    def mark(self, pupil: str, problem: str) -> Mark:
        """Its results are brief: id, name, status, details, time, memory and line. `result` has the rest.

        Points that are not judged yet have none. A behaviour test may define more than the problem lists.
        """
        return self._cell(pupil, problem).mark

    def marks(self, problems: Collection[str] | None = None) -> list[Mark]:
        """Slow for hundreds of pupils. As `mark` gives them, pupil by pupil, for `problems` or for all."""
        chosen = self._problems(problems)
        return [read_cell(self.database, pupil, problem).mark for pupil in self.pupils() for problem in chosen]

    def gradebook(self, problems: Collection[str] | None = None) -> Gradebook:
        """Slow, as `marks` is."""
        chosen = tuple(map(self.copies.view, self._problems(problems)))
        return Gradebook(self.title, chosen, tuple(self.marks(problems)))

    def result(self, pupil: str, problem: str, point_id: int) -> Result | None:
        """The whole result, with its output, log and picture."""
        with self.database.transaction(writes=False):
            cell = self._cell(pupil, problem)
            return next(
                (self._whole(cell, row["test"], point_id) for row in cell.rows if row["point"] == point_id), None
            )

    def results(self, pupil: str, problem: str) -> list[Result]:
        """The whole results, in point order."""
        cell = self._cell(pupil, problem)
        return [self._whole(cell, row["test"], row["point"]) for row in cell.rows]

    def content(self, file: str) -> bytes:
        """The bytes that were handed in, also of a file that is unmatched or passed over."""
        row = self.database.one("SELECT hash, unreadable FROM files WHERE name = ?", file)
        if row is None or row["hash"] is None:
            raise JudgeError(row["unreadable"] if row else f"This class has no file {file}.")
        return self.database.content(row["hash"])

    def job(self, pupil: str, problem: str) -> Job:
        """Slow, as the project is parsed. For showing and debugging, not for a `Run`: no code of the problem's runs."""
        hand_in = self.mark(pupil, problem).hand_in
        if hand_in.file is None:
            raise JudgeError(f"{hand_in.pupil.name} has no file for {problem}.")
        return make_job(self.copies.unrun(self._problem(problem)), self.content(hand_in.file), hand_in.file)

    def debugging(self, pupil: str, problem: str, point_id: int) -> tuple[Job, Point, Result]:
        """Slow, as `job` is. What `gui.debugger.request.point_request` takes."""
        job = self.job(pupil, problem)
        if (result := self.result(pupil, problem, point_id)) is None:
            raise JudgeError(f"Point {point_id} has not been judged yet. Mark the class first.")
        defined = Point(point_id, result.name, kind=BEHAVIOUR)
        return job, next((point for point in job.points if point.id == point_id), defined), result

    def pass_counts(self, problem: str) -> dict[int, tuple[int, int]]:
        """Slow, as `marks` is. For each point's id, how many pupils passed it, and how many have a result."""
        return count_passes(self._cells(problem), (point.id for point in self._problem(problem).description.points))

    def wrong_answers(self, problem: str, point_id: int | None = None) -> list[WrongAnswer]:
        """Slow, as `marks` is. Of one point or of all, with the commonest first."""
        return group_wrong_answers(self._cells(problem), point_id)

    # The teacher's edits. Each can be undone.

    def set_override(self, pupil: str, problem: str, score: float | None) -> None:
        """From 0 to 100. None gives the word back to the judge."""
        if score is not None and not 0 <= score <= 100:
            raise JudgeError(f"A score must be from 0 to 100, but this is {score:g}.")
        with self._history.step("override") as step:
            project = self._cell(pupil, problem).project
            step.change("remarks", {"pupil": pupil, "problem": problem}, override=score, override_for=project)

    def set_comment(self, pupil: str, problem: str, comment: str) -> None:
        with self._history.step("comment") as step:
            project = self._cell(pupil, problem).project
            step.change("remarks", {"pupil": pupil, "problem": problem}, comment=comment, comment_for=project)

    def confirm(self, pupil: str, problem: str) -> None:
        """The override and the comment hold for the hand-in as it is now, so the mark is no longer stale."""
        with self._history.step("confirm") as step:
            project = self._cell(pupil, problem).project
            step.change("remarks", {"pupil": pupil, "problem": problem}, override_for=project, comment_for=project)

    def set_secret(self, problem: str, point_id: int, secret: bool) -> None:
        """Wins over the key `secret` in problem.toml."""
        with self._history.step("secret") as step:
            secrecy = self._problem(problem).secrecy | {str(point_id): secret}
            step.change("problems", {"name": problem}, secrecy=json.dumps(secrecy))

    def give_file(self, file: str, pupil: str, problem: str, *, shared: bool = False) -> None:
        """Makes any file of the class the one that counts here: another version, or one that was matched wrongly.

        The one that counted joins `others`. Whoever had the file loses it, unless it is `shared`, as in pair work.
        """
        with self._history.step("file") as step:
            place(step, file, (self._pupil(pupil).key, self._problem(problem).name), shared=shared)

    def set_file_aside(self, file: str) -> None:
        """Makes it unmatched."""
        with self._history.step("file") as step:
            place(step, file, None)

    def rename_pupil(self, pupil: str, name: str) -> None:
        """A later download does not rename the pupil back."""
        with self._history.step("name") as step:
            step.change("pupils", {"key": self._pupil(pupil).key}, name=_checked_name(name), renamed=True)

    def add_pupil(self, name: str) -> Pupil:
        """For the owner of an unmatched file. This is no step to undo: see `remove_pupil`."""
        with self.database.transaction():
            taken = {pupil.key for pupil in self.pupils()}
            key = next(key for number in count(1) if (key := f"added:{number}") not in taken)
            self.database.run("INSERT INTO pupils VALUES (?, ?, '', 1)", key, _checked_name(name))
            return self._pupil(key)

    def remove_pupil(self, pupil: str) -> None:
        """For good, with the overrides, the comments and what could be undone. The files become unmatched."""
        with self.database.transaction():
            for table, column in (("remarks", "pupil"), ("hand_ins", "pupil"), ("pupils", "key")):
                self.database.run(f"DELETE FROM {table} WHERE {column} = ?", pupil)
        self._history.clear()

    @property
    def undoable(self) -> Edit | None:
        """The kind of edit that `undo` would take back."""
        return cast(Edit, self._history.done[-1].kind) if self._history.done else None

    @property
    def redoable(self) -> Edit | None:
        return cast(Edit, self._history.undone[-1].kind) if self._history.undone else None

    def undo(self) -> None:
        """Any mark may have changed afterwards."""
        self._history.undo()

    def redo(self) -> None:
        self._history.redo()

    def _fact(self, name: str) -> str:
        row = self.database.one("SELECT value FROM facts WHERE name = ?", name)
        return str(row[0]) if row else ""

    def _problems(self, names: Collection[str] | None = None) -> list[StoredProblem]:
        return list(read_problems(self.database).values()) if names is None else list(map(self._problem, names))

    def _problem(self, name: str) -> StoredProblem:
        if (problem := read_problems(self.database).get(name)) is None:
            raise JudgeError(f'This class has no problem "{name}".')
        return problem

    def _pupil(self, key: str) -> Pupil:
        if (row := self.database.one("SELECT key, name, platform_id FROM pupils WHERE key = ?", key)) is None:
            raise JudgeError(f'This class has no pupil "{key}".')
        return Pupil(*row)

    def _cell(self, pupil: str, problem: str) -> Cell:
        return read_cell(self.database, self._pupil(pupil), self._problem(problem))

    def _cells(self, problem: str) -> Iterator[Cell]:
        stored = self._problem(problem)
        return (read_cell(self.database, pupil, stored) for pupil in self.pupils())

    def _whole(self, cell: Cell, test: str, point_id: int) -> Result:
        query = "SELECT * FROM results WHERE project = ? AND test = ? AND point = ?"
        with self.database.decoding():
            return whole_result(self.database.run(query, cell.project, test, point_id)[0])


def _checked_name(name: str) -> str:
    if not name.strip():
        raise JudgeError("A pupil's name cannot be empty.")
    return name.strip()
