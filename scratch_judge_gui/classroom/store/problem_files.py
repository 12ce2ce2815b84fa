"""Which files make up a problem, so that a copy of them judges as the original does."""

import os
from collections.abc import Iterator
from pathlib import Path

from scratch_judge_gui.judging.job import PreparedProblem
from scratch_judge_gui.judging.kinds import kinds_among
from scratch_judge_gui.problem.layouts.listing import files_below

_CLASS_FILES = (".scjclass", ".scjclass-journal")
# Hand-ins, statements and what is handed back may lie among the tests. Only code could have a use for them.
_HANDED_BACK = (".html", ".csv", ".xlsx")
_BYSTANDERS = (*_HANDED_BACK, ".sb", ".sb2", ".sb3", ".pdf", ".docx", ".pptx", ".mp4", ".zip")


def needs_python(exercise: PreparedProblem) -> bool:
    return any(kind.runs_code(exercise) for kind in kinds_among(exercise.points))


def pair_files(exercise: PreparedProblem) -> set[Path]:
    return {_plain(file) for point in exercise.points for file in (point.input_file, point.output_file) if file}


def files_of(exercise: PreparedProblem, class_file: Path | None) -> list[Path]:
    """Absolute paths. Some may lie outside the problem's folder, such as the solution that a drawing must match."""
    folder, pairs, has_code = _plain(exercise.folder), pair_files(exercise), needs_python(exercise)
    is_zipped = any(not file.is_relative_to(folder) for file in pairs) and ".." not in exercise.options.file_name_format
    unwanted = _CLASS_FILES + (_unused_by_code(exercise) if has_code else _BYSTANDERS)
    own = (_plain(class_file), _plain(Path(f"{class_file}-journal"))) if class_file else ()

    def is_wanted(file: Path) -> bool:
        suffix = file.suffix.lower()
        return file not in own and (suffix not in unwanted or (is_zipped and suffix == ".zip"))

    files = {*filter(is_wanted, files_below(folder)), *map(_plain, _named_files(exercise))}
    return sorted(file for file in files.union(() if is_zipped else pairs) if os.path.isfile(file))  # noqa: PTH113


def _unused_by_code(exercise: PreparedProblem) -> tuple[str, ...]:
    """Marks saved among the tests must not make them look changed, but code may read a table of its own."""
    if exercise.settings.check.program:
        return ()
    sources = (file for file in (*files_below(exercise.folder), *_named_files(exercise)) if file.suffix == ".py")
    code = b"".join(file.read_bytes() for file in sources if os.access(file, os.R_OK) and file.is_file()).lower()
    return tuple(suffix for suffix in _HANDED_BACK if suffix[1:].encode() not in code)


def _named_files(exercise: PreparedProblem) -> Iterator[Path]:
    for kind in kinds_among(exercise.points):
        yield from kind.named_files(exercise)


def _plain(path: Path) -> Path:
    """Without "..", but with its links as they are."""
    return Path(os.path.abspath(path))  # noqa: PTH100
