"""A project's file as it was when judging began, so that saving or deleting it later changes no verdict."""

import tempfile
from pathlib import Path

from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.project import Project, load_project

_ATTEMPTS = 3


def take_snapshot(path: Path) -> tuple[Project, bytes]:
    """The project, and the bytes that it was loaded from."""
    for _ in range(_ATTEMPTS):
        before = _version(path)
        project = load_project(path)
        try:
            content = path.read_bytes()
        except OSError:
            continue
        if _version(path) == before:
            return project, content
    raise JudgeError(f"{path} changed while it was being read. Wait until it is saved, then try again.")


def load_snapshot(content: bytes) -> Project:
    with tempfile.TemporaryDirectory(prefix="scratch-judge-", ignore_cleanup_errors=True) as folder:
        copy = Path(folder, "project")
        copy.write_bytes(content)
        return load_project(copy)


def _version(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
