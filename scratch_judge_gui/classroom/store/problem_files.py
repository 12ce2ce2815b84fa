"""Which files make up a problem, so that a copy of them judges as the original does."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from scratch_judge_gui.files.text import LARGEST_SETTINGS_FILE, read_bytes
from scratch_judge_gui.judging.prepare import PreparedProblem
from scratch_judge_gui.problem.layouts.listing import files_below
from scratch_judge_gui.testing.folder import NO_CODE_FILE, PYTHON_FILE, has_python

_CLASS_FILES = (".scjclass", ".scjclass-journal")
# Hand-ins, statements and what is handed back may lie among the tests. Only code could have a use for them.
_HANDED_BACK = (".html", ".csv", ".xlsx")
_BYSTANDERS = (*_HANDED_BACK, ".sb", ".sb2", ".sb3", ".pdf", ".docx", ".pptx", ".mp4", ".zip")
_QUOTED_PROJECT = re.compile(r"""(["'])((?:(?!\1).){1,300}\.(?:sb[23]?|json))\1""", re.IGNORECASE)


def needs_python(exercise: PreparedProblem) -> bool:
    check, behaviour = exercise.settings.check, exercise.behaviour
    has_checker = bool(check.checker or check.program) and not exercise.points[0].is_behaviour
    return has_checker or bool(behaviour and behaviour.run_python and has_python(exercise.folder))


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
    folder, check = exercise.folder, exercise.settings.check
    if name := check.checker or check.program:
        yield folder / name
        yield from (folder / name).parent.glob("*.py")
    if exercise.behaviour and (folder / NO_CODE_FILE).is_file():
        from scratch_judge_gui.testing.nocode import read  # It brings the engine with it.

        if solution := read(folder / NO_CODE_FILE).solution:
            yield folder / solution
    if exercise.behaviour and exercise.behaviour.run_python and has_python(folder):
        code = read_bytes(folder / PYTHON_FILE, LARGEST_SETTINGS_FILE).decode(errors="replace")
        yield from (folder / name for _, name in _QUOTED_PROJECT.findall(code))


def _plain(path: Path) -> Path:
    """Without "..", but with its links as they are."""
    return Path(os.path.abspath(path))  # noqa: PTH100
