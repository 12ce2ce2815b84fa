"""Finds the code that judging a problem would run, so that the teacher can be asked first. Nothing here runs it."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from scratch_judge_gui.files.test_folder import importable_digest, python_digest
from scratch_judge_gui.files.text import cannot_read
from scratch_judge_gui.problem.opening import open_problem


@dataclass(frozen=True)
class FolderCode:
    """A problem's Python and checker. `digest` changes with any of it, and `checker` is that file's name."""

    digest: str
    checker: str | None = None


def find_code(path: Path) -> FolderCode | None:
    """The code of the problem at `path`, if any. Like the judge, it looks inside a zip or a wrapping folder."""
    problem = open_problem(path)
    tests, check = python_digest(problem.folder), problem.settings.check
    name = check.checker or check.program
    if not name or not os.path.isfile(file := problem.folder / name):  # noqa: PTH113 - never raises
        return FolderCode(tests) if tests else None
    try:
        with file.open("rb") as opened:
            own = hashlib.file_digest(opened, "sha256").hexdigest()
    except OSError as error:
        raise cannot_read(file, error) from None
    imports = importable_digest(file.parent) if check.checker or file.suffix.lower() == ".py" else None
    return FolderCode(hashlib.sha256(ascii((tests, name, own, imports)).encode()).hexdigest(), name)
