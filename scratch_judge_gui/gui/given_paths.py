"""Telling the project from the test folder among paths that were dropped or typed."""

import os
import zipfile
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QCoreApplication

from scratch_judge_gui.errors import JudgeError

_TEST_SUFFIXES = (".in", ".out", ".inp", ".ans", ".toml", ".py")


def sort_paths(paths: Iterable[Path]) -> tuple[Path | None, Path | None]:
    """The project, and the folder or zip. A test file stands for its folder; the judge decides what is a project."""
    projects, folders = set(), set()
    for path in paths:
        if os.path.isdir(path) or (path.suffix.lower() == ".zip" and not _is_project(path)):  # noqa: PTH112 - Path.is_dir raises where the folder above may not be read.
            folders.add(path)
        elif path.suffix.lower() in _TEST_SUFFIXES:
            folders.add(path.parent)
        else:
            projects.add(path)
    if len(projects) > 1 or len(folders) > 1:
        raise JudgeError(QCoreApplication.translate("GivenPaths", "Give one project and one test folder at a time."))
    return next(iter(projects), None), next(iter(folders), None)


def _is_project(path: Path) -> bool:
    """An .sb3 is a zip, and some browsers name it so."""
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.rpartition("/")[2] == "project.json" for name in archive.namelist())
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile):
        return False
