"""The files of a test folder that define points other than pairs of input and output. Nothing here runs them."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from scratch_judge_gui.files.text import cannot_read

PYTHON_FILE = "behaviour.py"
NO_CODE_FILE = "behaviour.toml"
RUBRIC_FILE = "rubric.toml"
# A folder with one of these is a problem, even if it has no pairs.
POINT_FILES = [PYTHON_FILE, NO_CODE_FILE, RUBRIC_FILE]

_IMPORTABLE = (".py", ".pyw", ".pyc", ".pyd", ".so")


def has_python(folder: Path) -> bool:
    return os.path.isfile(folder / PYTHON_FILE)  # noqa: PTH113 - `Path.is_file` raises for a folder that is locked


def has_behaviour_tests(folder: Path, run_python: bool = True) -> bool:
    return os.path.isfile(folder / NO_CODE_FILE) or (run_python and has_python(folder))  # noqa: PTH113


def python_digest(folder: Path) -> str | None:
    """Changes with any code that `behaviour.py` could import from the folder. None if there is no such file."""
    return importable_digest(folder) if has_python(folder) else None


def importable_digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in _importable_files(folder):
        try:
            content = file.read_bytes()
        except OSError as error:
            raise cannot_read(file, error) from None
        digest.update(os.fsencode(file.relative_to(folder).as_posix()) + b"\0" + hashlib.sha256(content).digest())
    return digest.hexdigest()


def _importable_files(folder: Path) -> Iterator[Path]:
    visited: set[Path] = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := Path(parent).resolve()) in visited:
            folders.clear()
            continue
        visited.add(real)
        # A dot separates packages, so no import reaches into a folder such as .venv.
        folders[:] = sorted(name for name in folders if "." not in name)
        files = (Path(parent, name) for name in sorted(names) if name.lower().endswith(_IMPORTABLE))
        yield from filter(Path.is_file, files)
