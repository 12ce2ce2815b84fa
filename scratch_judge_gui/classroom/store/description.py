"""What a class file keeps of a problem: its files, and a description that can be read without opening them."""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.files.text import MEGABYTE, read_bytes
from scratch_judge_gui.judging.job import PreparedProblem
from scratch_judge_gui.judging.kinds import KINDS, kinds_among
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.layouts.listing import files_below, with_zip_names
from scratch_judge_gui.problem.layouts.zips import LARGEST_UNPACKED
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits
from scratch_judge_gui.problem.problem import BEHAVIOUR, IO
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE, Subtask

_KEPT_OPTIONS = ("file_name_format", "test_points", "time", "mem", "turbo", "trace_full_memory")
_LARGEST_FILE = 200 * MEGABYTE
_CLASS_FILES = (".scjclass", ".scjclass-journal")
# Hand-ins, statements and what is handed back may lie among the tests. Only code could have a use for them.
_HANDED_BACK = (".html", ".csv", ".xlsx")
_BYSTANDERS = (*_HANDED_BACK, ".sb", ".sb2", ".sb3", ".pdf", ".docx", ".pptx", ".mp4", ".zip")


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


def store_problem(database: Database, prepared: PreparedProblem, class_file: Path | None) -> Description:
    """Copies the problem's files into the database."""
    files = _files_of(prepared, class_file)
    if sum(file.stat().st_size for file in files) > LARGEST_UNPACKED:
        raise JudgeError(
            f"{prepared.options.test_folder} is too large. A problem's folder may hold "
            f"{LARGEST_UNPACKED // MEGABYTE} MB. Move what is no test out of it."
        )
    hashes = {file: database.keep(read_bytes(file, _LARGEST_FILE)) for file in files}
    stored = {
        file: StoredFile(_path_from(prepared.folder, file), digest, _is_program(prepared, file))
        for file, digest in hashes.items()
    }
    pairs = _pair_files(prepared)
    helpers = [each[:2] for file, each in stored.items() if file not in pairs and each.path.lower() != SETTINGS_FILE]
    settings = prepared.settings
    return Description(
        settings.title or "",
        {name: getattr(prepared.options, name) for name in _KEPT_OPTIONS},
        _needs_python(prepared),
        tuple(each for each in stored.values() if each.path),
        tuple(
            StoredPoint(point.id, point.name, _test_hash(prepared, point, helpers), point.game_seconds)
            for point in prepared.points
        ),
        settings.subtasks,
        settings.secret,
        tuple(map(with_zip_names, prepared.warnings)),
        prepared.usual,
    )


def _test_hash(prepared: PreparedProblem, point: Point, helpers: list[tuple[str, str]]) -> str:
    """A new title, subtask or point leaves the other points' results standing."""
    options = prepared.options
    settings = asdict(replace(prepared.settings, title=None, subtasks=(), secret=()))
    facts: list[object] = [settings, options.time, options.mem, options.turbo, options.trace_full_memory]
    facts += KINDS[point.kind].fingerprint(prepared, point, helpers)
    if (limits := prepared.limits_at(point)) != replace(prepared, usual=NO_LIMITS).limits_at(point):
        facts.append(limits)
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()


def _path_from(folder: Path, file: Path) -> str:
    """Empty for a file on another drive, which the problem can only name by its whole path, and so still finds."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:
        return ""


def _is_program(prepared: PreparedProblem, file: Path) -> bool:
    return bool(prepared.settings.check.program) and os.access(file, os.X_OK)


def _needs_python(prepared: PreparedProblem) -> bool:
    return any(kind.runs_code(prepared) for kind in kinds_among(prepared.points))


def _pair_files(prepared: PreparedProblem) -> set[Path]:
    return {_plain(file) for point in prepared.points for file in (point.input_file, point.output_file) if file}


def _files_of(prepared: PreparedProblem, class_file: Path | None) -> list[Path]:
    """Absolute paths. Some may lie outside the problem's folder, such as the solution that a drawing must match."""
    folder, pairs, has_code = _plain(prepared.folder), _pair_files(prepared), _needs_python(prepared)
    is_zipped = any(not file.is_relative_to(folder) for file in pairs) and ".." not in prepared.options.file_name_format
    unwanted = _CLASS_FILES + (_unused_by_code(prepared) if has_code else _BYSTANDERS)
    own = (_plain(class_file), _plain(Path(f"{class_file}-journal"))) if class_file else ()

    def is_wanted(file: Path) -> bool:
        suffix = file.suffix.lower()
        return file not in own and (suffix not in unwanted or (is_zipped and suffix == ".zip"))

    files = {*filter(is_wanted, files_below(folder)), *map(_plain, _named_files(prepared))}
    return sorted(file for file in files.union(() if is_zipped else pairs) if os.path.isfile(file))  # noqa: PTH113


def _unused_by_code(prepared: PreparedProblem) -> tuple[str, ...]:
    """Marks saved among the tests must not make them look changed, but code may read a table of its own."""
    if prepared.settings.check.program:
        return ()
    sources = (file for file in (*files_below(prepared.folder), *_named_files(prepared)) if file.suffix == ".py")
    code = b"".join(file.read_bytes() for file in sources if os.access(file, os.R_OK) and file.is_file()).lower()
    return tuple(suffix for suffix in _HANDED_BACK if suffix[1:].encode() not in code)


def _named_files(prepared: PreparedProblem) -> Iterator[Path]:
    for kind in kinds_among(prepared.points):
        yield from kind.named_files(prepared)


def _plain(path: Path) -> Path:
    """Without "..", but with its links as they are."""
    return Path(os.path.abspath(path))  # noqa: PTH100
