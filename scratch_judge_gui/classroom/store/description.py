"""What a class file knows of a problem without opening its files."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.problem_files import files_of, needs_python, pair_files
from scratch_judge_gui.files.text import MEGABYTE, read_bytes
from scratch_judge_gui.judging.job import PreparedProblem
from scratch_judge_gui.judging.kinds import KINDS
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.layouts.listing import with_zip_names
from scratch_judge_gui.problem.layouts.zips import LARGEST_UNPACKED
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits
from scratch_judge_gui.problem.problem import BEHAVIOUR, IO
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE, Subtask

_KEPT_OPTIONS = ("file_name_format", "test_points", "time", "mem", "turbo", "trace_full_memory")
_LARGEST_FILE = 200 * MEGABYTE


class StoredFile(NamedTuple):
    """`path` starts from the problem's folder, and may begin with "../"."""

    path: str
    hash: str
    executable: bool


class StoredPoint(NamedTuple):
    """`test` is a hash of all that its verdict depends on. The behaviour tests share one."""

    id: int
    name: str
    test: str
    game_seconds: float | None

    def as_point(self) -> Point:
        return Point(
            self.id, self.name, game_seconds=self.game_seconds, kind=IO if self.game_seconds is None else BEHAVIOUR
        )


@dataclass(frozen=True, slots=True)
class Description:
    title: str
    options: dict[str, Any]
    needs_python: bool
    files: tuple[StoredFile, ...]
    points: tuple[StoredPoint, ...]
    subtasks: tuple[Subtask, ...]
    secret: tuple[int, ...]
    warnings: tuple[str, ...]
    usual: Limits

    def to_json(self) -> str:
        return json.dumps(asdict(self))


@lru_cache(maxsize=64)
def read_description(text: str) -> Description:
    data = json.loads(text)
    return Description(
        data["title"],
        {name: data["options"][name] for name in _KEPT_OPTIONS},
        data["needs_python"],
        tuple(StoredFile(*file) for file in data["files"]),
        tuple(StoredPoint(*point) for point in data["points"]),
        tuple(
            Subtask(tuple(each["points"]), each["score"], each["rule"], tuple(each["requires"]), tuple(each["weights"]))
            for each in data["subtasks"]
        ),
        tuple(data["secret"]),
        tuple(data["warnings"]),
        Limits(**data.get("usual", {})),
    )


def store_problem(database: Database, exercise: PreparedProblem, class_file: Path | None) -> Description:
    """Copies the problem's files into the database."""
    files = files_of(exercise, class_file)
    if sum(file.stat().st_size for file in files) > LARGEST_UNPACKED:
        raise JudgeError(
            f"{exercise.options.test_folder} is too large. A problem's folder may hold "
            f"{LARGEST_UNPACKED // MEGABYTE} MB. Move what is no test out of it."
        )
    hashes = {file: database.keep(read_bytes(file, _LARGEST_FILE)) for file in files}
    stored = {
        file: StoredFile(_path_from(exercise.folder, file), digest, _is_program(exercise, file))
        for file, digest in hashes.items()
    }
    pairs = pair_files(exercise)
    helpers = [each[:2] for file, each in stored.items() if file not in pairs and each.path.lower() != SETTINGS_FILE]
    settings = exercise.settings
    return Description(
        settings.title or "",
        {name: getattr(exercise.options, name) for name in _KEPT_OPTIONS},
        needs_python(exercise),
        tuple(each for each in stored.values() if each.path),
        tuple(
            StoredPoint(point.id, point.name, _test_hash(exercise, point, helpers), point.game_seconds)
            for point in exercise.points
        ),
        settings.subtasks,
        settings.secret,
        tuple(map(with_zip_names, exercise.warnings)),
        exercise.usual,
    )


def _test_hash(exercise: PreparedProblem, point: Point, helpers: list[tuple[str, str]]) -> str:
    """A new title, subtask or point leaves the other points' results standing."""
    options = exercise.options
    settings = asdict(replace(exercise.settings, title=None, subtasks=(), secret=()))
    facts: list[object] = [settings, options.time, options.mem, options.turbo, options.trace_full_memory]
    facts += KINDS[point.kind].fingerprint(exercise, point, helpers)
    if (limits := exercise.limits_at(point)) != replace(exercise, usual=NO_LIMITS).limits_at(point):
        facts.append(limits)
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def _path_from(folder: Path, file: Path) -> str:
    """Empty for a file on another drive, which the problem can only name by its whole path, and so still finds."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:
        return ""


def _is_program(exercise: PreparedProblem, file: Path) -> bool:
    return bool(exercise.settings.check.program) and os.access(file, os.X_OK)
