"""What a class file keeps of a problem: its files, and a description that can be read without opening them."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields, is_dataclass, replace
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from scratch_judge_gui.classroom.store.database import Database
from scratch_judge_gui.classroom.store.schema import SUFFIX
from scratch_judge_gui.files.text import MEGABYTE, read_bytes
from scratch_judge_gui.judging import Options
from scratch_judge_gui.judging.job import PreparedProblem
from scratch_judge_gui.judging.kinds import KINDS, kinds_among
from scratch_judge_gui.messages import JudgeError, Message, from_data, to_data, with_texts
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.layouts.listing import files_below, with_zip_names
from scratch_judge_gui.problem.layouts.zips import LARGEST_UNPACKED
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits
from scratch_judge_gui.problem.problem import BEHAVIOUR, IO
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE, Subtask

_KEPT_OPTIONS = ("file_name_format", "test_points", "time", "mem", "turbo", "trace_full_memory")
_LARGEST_FILE = 200 * MEGABYTE
# Any later key counts in a test's hash only where it is set, so that stored results outlast its arrival.
_FIRST_KEYS = {
    "": "title time memory turbo start must_finish game_seconds conventions input output check subtasks secret version",
    "input": "into names split",
    "output": "from_ names",
    "check": "compare tolerance ignore_case allow_extra checker program",
}
_CLASS_FILES = (SUFFIX, f"{SUFFIX}-journal")
# Hand-ins, statements and what is handed back may lie among the tests. Only code could have a use for them.
_HANDED_BACK = (".html", ".csv", ".xlsx")
_BYSTANDERS = (*_HANDED_BACK, ".sb", ".sb2", ".sb3", ".pdf", ".docx", ".pptx", ".mp4", ".zip")


class StoredFile(NamedTuple):
    """`path` starts from the problem's folder, and may begin with "../"."""

    path: str
    hash: str
    executable: bool


class StoredPoint(NamedTuple):
    """`test` is a hash of all that its verdict depends on. Points that share one are judged together.

    `identity` stays when the point gets another number, or is mended. `files` are the hashes of its own.
    """

    id: int
    name: str
    test: str
    game_seconds: float | None
    kind: str
    worth: float = 1.0
    identity: str = ""
    files: tuple[str, ...] = ()

    def as_point(self) -> Point:
        return Point(self.id, self.name, game_seconds=self.game_seconds, kind=self.kind, worth=self.worth)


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
        points = [point._asdict() for point in self.points]
        return json.dumps(asdict(self) | {"points": points, "warnings": list(map(to_data, self.warnings))})


def without_points() -> Description:
    """Of an assignment that has hand-ins before it has tests."""
    options = Options(Path("project"), Path("tests"))
    return Description(
        "", {name: getattr(options, name) for name in _KEPT_OPTIONS}, False, (), (), (), (), (), NO_LIMITS
    )


@lru_cache(maxsize=256)
def read_description(text: str) -> Description:
    data = json.loads(text)
    return Description(
        data["title"],
        {name: data["options"][name] for name in _KEPT_OPTIONS},
        data["needs_python"],
        tuple(StoredFile(*file) for file in data["files"]),
        tuple(map(_read_point, data["points"])),
        tuple(
            Subtask(tuple(each["points"]), each["score"], each["rule"], tuple(each["requires"]), tuple(each["weights"]))
            for each in data["subtasks"]
        ),
        tuple(data["secret"]),
        tuple(map(from_data, data["warnings"])),
        Limits(**data.get("usual", {})),
    )


def _read_point(data: Any) -> StoredPoint:
    if isinstance(data, dict):
        return StoredPoint(**data)._replace(files=tuple(data["files"]))
    # Version 1 told the kind by the seconds, and kept no hashes of a point's files.
    number, name, test, seconds = data
    kind, files = (IO, (test,)) if seconds is None else (BEHAVIOUR, ())
    return StoredPoint(number, name, test, seconds, kind, identity=f"#{number}", files=files)


def store_problem(
    database: Database, prepared: PreparedProblem, class_file: Path | None, earlier: Sequence[StoredPoint]
) -> Description:
    """Copies the problem's files into the database. Its points take their identities from the `earlier` ones."""
    files = _files_of(prepared, class_file)
    if sum(file.stat().st_size for file in files) > LARGEST_UNPACKED:
        too_large = Message(
            "class.problem-too-large",
            "{folder} is too large. A problem's folder may hold {megabytes} MB.",
            folder=prepared.options.test_folder,
            megabytes=LARGEST_UNPACKED // MEGABYTE,
        ).plainly("{folder} is too large. An assignment's folder may hold {megabytes} MB.")
        raise JudgeError(too_large.advising("Move what is no test out of it."))
    hashes = {file: database.keep(read_bytes(file, _LARGEST_FILE)) for file in files}
    stored = {
        file: StoredFile(_path_from(prepared.folder, file), digest, _is_program(prepared, file))
        for file, digest in hashes.items()
    }
    pairs = set(_pair_files(prepared.points))
    helpers = [each[:2] for file, each in stored.items() if file not in pairs and each.path.lower() != SETTINGS_FILE]
    hashes |= {file: hashlib.sha256(read_bytes(file, _LARGEST_FILE)).hexdigest() for file in pairs - hashes.keys()}
    points = [
        StoredPoint(
            point.id,
            point.name,
            hash_of_test(prepared, point, helpers),
            point.game_seconds,
            point.kind,
            point.worth,
            files=tuple(hashes[file] for file in _pair_files([point])),
        )
        for point in prepared.points
    ]
    settings = prepared.settings
    return Description(
        settings.title or "",
        {name: getattr(prepared.options, name) for name in _KEPT_OPTIONS},
        _needs_python(prepared),
        tuple(each for each in stored.values() if each.path),
        _identified(points, earlier),
        settings.subtasks,
        settings.secret,
        tuple(with_texts(warning, with_zip_names) for warning in prepared.warnings),
        prepared.usual,
    )


def hash_of_test(prepared: PreparedProblem, point: Point, helpers: list[tuple[str, str]]) -> str:
    """Hashes what a verdict depends on. A new title, subtask or point leaves the other points' results standing."""
    options = prepared.options
    judged = replace(prepared.settings, solution=None, inputs=(), worth=())
    settings = _settings_as_data(replace(judged, title=None, subtasks=(), secret=(), version=1))
    facts: list[object] = [settings, options.time, options.mem, options.turbo, options.trace_full_memory]
    facts += KINDS[point.kind].fingerprint(prepared, point, helpers)
    if (limits := prepared.limits_at(point)) != replace(prepared, usual=NO_LIMITS).limits_at(point):
        facts.append(limits)
    return _hash(facts)


def corrected_test(test: str, corrections: str) -> str:
    """The key of a test's results for the pupils who have these corrections."""
    return _hash([test, corrections]) if corrections else test


def _hash(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=asdict).encode()).hexdigest()


def _settings_as_data(table: Any, name: str = "") -> dict[str, object]:
    return {
        field.name: _settings_as_data(value, field.name) if is_dataclass(value) else value
        for field in fields(table)
        if (value := getattr(table, field.name)) != field.default or field.name in _FIRST_KEYS.get(name, "").split()
    }


def _identified(points: list[StoredPoint], earlier: Sequence[StoredPoint]) -> tuple[StoredPoint, ...]:
    """Pairs each point with the earlier one that is most like it. A number says least, so files come before names."""
    likenesses: list[Callable[[StoredPoint], object]] = [
        lambda point: (point.name, point.files),
        lambda point: point.files,
        lambda point: point.files[:1],
        lambda point: point.name,
    ]
    identities: dict[int, str] = {}
    for likeness in likenesses:
        taken, free = set(identities.values()), defaultdict(list)
        for point in earlier:
            if point.identity not in taken and likeness(point):
                free[point.kind, likeness(point)].append(point.identity)
        for point in points:
            if point.id not in identities and (alike := free[point.kind, likeness(point)]):
                identities[point.id] = alike.pop(0)
    taken = {point.identity for point in earlier}
    for point in points:
        if point.id not in identities:
            # Not by chance, so that a test which is taken out and put back is known again.
            fresh = (f"#{_hash([point.kind, point.files or point.name, n])[:16]}" for n in count())
            identities[point.id] = next(identity for identity in fresh if identity not in taken)
            taken.add(identities[point.id])
    return tuple(point._replace(identity=identities[point.id]) for point in points)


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


def _pair_files(points: Sequence[Point]) -> list[Path]:
    return [_plain(file) for point in points for file in (point.input_file, point.output_file) if file]


def _files_of(prepared: PreparedProblem, class_file: Path | None) -> list[Path]:
    """What a copy needs to judge as the original does, by absolute paths.

    Some may lie outside the problem's folder, such as the solution that a drawing must match.
    """
    folder, pairs, has_code = _plain(prepared.folder), _pair_files(prepared.points), _needs_python(prepared)
    is_zipped = any(not file.is_relative_to(folder) for file in pairs) and ".." not in prepared.options.file_name_format
    unwanted = _CLASS_FILES + (_unused_by_code(prepared) if has_code else _BYSTANDERS)
    own = (_plain(class_file), _plain(Path(f"{class_file}-journal"))) if class_file else ()

    def is_wanted(file: Path) -> bool:
        suffix = file.suffix.lower()
        is_solution = file.parent == folder and file.name.lower() == "solution.sb3"
        return file not in own and (suffix not in unwanted or is_solution or (is_zipped and suffix == ".zip"))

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
