"""Finding one project and its test folder among paths that were dropped or typed."""

import os
import zipfile
from collections.abc import Iterable
from pathlib import Path

from scratch_judge_gui.gui.classroom.given import CLASS_SUFFIX, LIST_SUFFIXES

_TEST_SUFFIXES = (".in", ".out", ".inp", ".ans", ".toml", ".py")
_SUFFIXES_FOR_A_CLASS = (CLASS_SUFFIX, *LIST_SUFFIXES, ".rar", ".7z")


def one_project(paths: Iterable[Path]) -> tuple[Path, Path | None] | None:
    """The project, and the folder or zip. None unless there is one project, and at most one folder.

    A test file stands for its folder; the judge decides what is a project.
    """
    projects, folders = set(), set()
    for path in paths:
        if os.path.isdir(path) or (path.suffix.lower() == ".zip" and not _is_project(path)):  # noqa: PTH112 - Path.is_dir raises where the folder above may not be read.
            folders.add(path)
        elif path.suffix.lower() in _TEST_SUFFIXES:
            folders.add(path.parent)
        elif path.suffix.lower() in _SUFFIXES_FOR_A_CLASS:
            return None
        else:
            projects.add(path)
    return (projects.pop(), next(iter(folders), None)) if len(projects) == 1 and len(folders) <= 1 else None


def _is_project(path: Path) -> bool:
    """An .sb3 is a zip, and some browsers name it so."""
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.rpartition("/")[2] == "project.json" for name in archive.namelist())
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False
