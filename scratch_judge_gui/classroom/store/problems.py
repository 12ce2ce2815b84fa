"""The problems of a class file, and copies of their folders for workers and the debugger to read."""

import json
import threading
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from scratch_judge_gui.classroom.model import ClassProblem, Terms
from scratch_judge_gui.classroom.store.database import ClassFileError, Database, message_columns
from scratch_judge_gui.classroom.store.description import Description, read_description
from scratch_judge_gui.files.temporary import temporary_folder
from scratch_judge_gui.judging import Options
from scratch_judge_gui.judging.job import PreparedProblem
from scratch_judge_gui.judging.prepare import prepare_problem
from scratch_judge_gui.messages import JudgeError, Message, joined, system_reason
from scratch_judge_gui.problem import open_problem
from scratch_judge_gui.problem.limits import Limits
from scratch_judge_gui.problem.settings.model import Settings

_PROBLEMS = """
    SELECT *,
        EXISTS (SELECT 1 FROM hand_ins WHERE problem = name AND (file IS NOT NULL OR others != '[]')) AS has_work,
        name IN (SELECT problem FROM remarks WHERE override IS NOT NULL) AS has_scores
    FROM problems ORDER BY rowid
"""

# Every question to a class begins with its problems, and a term has dozens.
_read_description = lru_cache(maxsize=256)(read_description)


class StoredProblem(NamedTuple):
    """A problem as the class file has it. It `counts` in averages once it has both points and work, or a score.

    `secrecy` is the teacher's word on single points, which wins over problem.toml.

    Its keys are the points' numbers, or the identities of those that the problem no longer has.
    """

    name: str
    description: Description
    secrecy: dict[str, bool]
    terms: Terms = Terms()
    has_work: bool = False
    counts: bool = False

    @property
    def secret(self) -> frozenset[int]:
        secrecy = dict.fromkeys(self.description.secret, True)
        secrecy |= {int(key): is_secret for key, is_secret in self.secrecy.items() if key.isdecimal()}
        return frozenset(number for number, is_secret in secrecy.items() if is_secret)


def read_problems(database: Database) -> dict[str, StoredProblem]:
    problems = {}
    with database.decoding():
        for row in database.run(_PROBLEMS):
            description = _read_description(row["description"])
            due = None if row["due"] is None else datetime.fromtimestamp(row["due"])
            problems[row["name"]] = StoredProblem(
                row["name"],
                description,
                dict(json.loads(row["secrecy"])),
                Terms(due, row["penalty"], row["weight"]),
                bool(row["has_work"]),
                bool((row["has_work"] and description.points) or row["has_scores"]),
            )
    return problems


def save_problem(database: Database, name: str, description: Description) -> None:
    with database.transaction():
        old = read_problems(database).get(name)
        if old and old.description == description:
            return
        database.run(
            "INSERT INTO problems (name, description) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET description = ?2",
            name,
            description.to_json(),
        )
        if old:
            database.update("problems", {"name": name}, {"secrecy": json.dumps(_renumbered_secrecy(old, description))})
            if {point.test for point in old.description.points} != {point.test for point in description.points}:
                database.update("hand_ins", {"problem": name}, message_columns(refusal=""))


def rename_problem(database: Database, old: str, new: str) -> None:
    with database.transaction():
        database.run("PRAGMA defer_foreign_keys = ON")
        database.update("problems", {"name": old}, {"name": new})
        for table in ("hand_ins", "remarks", "cell_marks", "work_groups", "dismissed_pairs"):
            database.update(table, {"problem": old}, {"problem": new})
        # Undo leaves these alone, so they are kept under both names.
        database.run(
            "INSERT OR REPLACE INTO seen_scores SELECT pupil, ?, score FROM seen_scores WHERE problem = ?", new, old
        )


def _renumbered_secrecy(old: StoredProblem, new: Description) -> dict[str, bool]:
    identities = {str(point.id): point.identity for point in old.description.points}
    numbers = {point.identity: str(point.id) for point in new.points}
    by_identity = {identities.get(key, key): is_secret for key, is_secret in old.secrecy.items()}
    return {numbers.get(key, key): is_secret for key, is_secret in by_identity.items()}


class Copies:
    """Each problem is written out once, into a temporary folder that lasts until `close`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._folders: list[TemporaryDirectory[str]] = []
        self._opened: dict[str, tuple[Description, PreparedProblem | str]] = {}
        self._originals: dict[str, tuple[Description, PreparedProblem]] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        for folder in self._folders:
            folder.cleanup()

    def adopt(self, problem: StoredProblem, original: PreparedProblem) -> None:
        """Checks that a copy opens. Code may need files that no copy has, so it runs in its folder while that lasts."""
        self.unrun(problem)
        if problem.description.needs_python:
            self._originals[problem.name] = problem.description, original

    def view(self, problem: StoredProblem) -> ClassProblem:
        """The problem as front ends see it. Tests that cannot be read give a warning, and leave the marks open."""
        described, warnings = problem.description, problem.description.warnings
        try:
            prepared = self.unrun(problem)
            points, limits = prepared.points, prepared.limits_at()
        except ClassFileError:
            raise
        except JudgeError as error:
            points = tuple(each.as_point() for each in described.points)
            warnings = (*warnings, error.message)
            limits = Limits.resolve(usual=described.usual)
        return ClassProblem(
            problem.name,
            points,
            problem.secret,
            described.title,
            described.needs_python,
            warnings,
            limits,
            problem.terms,
            described.subtasks,
        )

    def unrun(self, problem: StoredProblem) -> PreparedProblem:
        """Enough to show and to debug, but not to judge. None of the problem's code runs."""
        with self._lock:
            described, opened = self._opened.get(problem.name, (None, None))
            if opened is None or described != problem.description:
                with self._database.decoding():
                    opened = self._open(problem)
                self._opened[problem.name] = problem.description, opened
        if isinstance(opened, str):
            unreadable = Message(
                "class.tests-unreadable", 'The stored tests of "{name}" cannot be read.', name=problem.name
            )
            raise JudgeError(joined([unreadable.advising("Add their folder again."), opened]))
        return opened

    def runnable(self, problem: StoredProblem) -> PreparedProblem:
        """Runs the problem's Python, if it needs that."""
        described = problem.description
        adopted, original = self._originals.get(problem.name, (None, None))
        if original and adopted == described and original.folder.is_dir():
            return original
        return prepare_problem(
            self.unrun(problem).folder, run_python=described.needs_python, usual=described.usual, **described.options
        )

    def _open(self, problem: StoredProblem) -> PreparedProblem | str:
        """Opens a fresh copy, or says why that cannot be done."""
        described = problem.description
        folder = self._write_out(described)
        try:
            options = Options(Path("project"), folder, **described.options)
            if not described.points:
                return PreparedProblem(options, folder, Settings(), usual=described.usual)
            found = open_problem(folder, options.file_name_format, options.test_points)
        except JudgeError as error:
            return error.message
        pairs = {point.id: point for point in found.points}
        if list(pairs) != [point.id for point in described.points if point.files]:
            return Message("class.points-differ", "They are not the tests that were stored.")
        points = (replace(pairs[p.id], worth=p.worth) if p.files else p.as_point() for p in described.points)
        return PreparedProblem(options, found.folder, found.settings, tuple(points), usual=described.usual)

    def _write_out(self, described: Description) -> Path:
        try:
            self._folders.append(temporary_folder())
            root = Path(self._folders[-1].name).resolve()
            # Deep enough for the files that lie above the problem's folder.
            depth = max((PurePosixPath(file.path).parts.count("..") for file in described.files), default=0)
            folder = root.joinpath(*["_"] * depth, "problem")
            folder.mkdir(parents=True)
            for file in described.files:
                if not (path := (folder / file.path).resolve()).is_relative_to(root):
                    raise self._database.damaged()
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(self._database.content(file.hash))
                if file.executable:
                    path.chmod(0o700)
        except OSError as error:
            no_copy = Message(
                "class.tests-not-copied",
                "The tests cannot be copied to the temporary folder: {cause}.",
                cause=system_reason(error),
            )
            raise ClassFileError(no_copy.advising("Check that its disk has room.")) from None
        return folder
