"""Opens a project file. Its format is told by its content, not by its name."""

from pathlib import Path

from . import json_values
from .archive import Archive
from .errors import NotAProject, ProjectError, TooLarge, Unreadable
from .limits import MAX_FILE_BYTES, MAX_JSON_BYTES, MEGABYTE
from .model import Project
from .repair import repair
from .sb3 import ReadAsset, read_sb3


def load_project(path: Path) -> Project:
    return parse_project(read_project_file(path), str(path))


def read_project_file(path: Path) -> bytes:
    """A project is made from these bytes alone, so it does not change if the file does."""
    try:
        return _content(path)
    except Unreadable as cause:
        raise ProjectError(f"{path} {cause}") from None


def parse_project(content: bytes, name: str = "The project") -> Project:
    try:
        project = _read(content)
    except Unreadable as cause:
        raise ProjectError(f"{name} {cause}") from None
    repair(project)
    return project


def _content(path: Path) -> bytes:
    try:
        if path.is_dir():
            raise Unreadable("is a folder. Choose the project's file, which usually ends in .sb3.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise TooLarge(f"the file has more than {MAX_FILE_BYTES // MEGABYTE} MB")
        return path.read_bytes()
    except FileNotFoundError:
        raise Unreadable("does not exist. Check the project's name and folder.") from None
    except OSError as error:
        raise Unreadable(f"cannot be read ({error.strerror}). Check that you can open it, or copy it.") from None


def _read(content: bytes) -> Project:
    if not content:
        raise NotAProject("the file is empty")
    if content.startswith(b"PK"):
        archive = Archive(content)
        return _read_json(archive.project_json(), archive.asset)
    if len(content) > MAX_JSON_BYTES:
        raise TooLarge(f"it is no zip and has more than {MAX_JSON_BYTES // MEGABYTE} MB")
    return _read_json(content, lambda name: None)


def _read_json(content: bytes, read_asset: ReadAsset) -> Project:
    text = content.decode("utf-8-sig", errors="replace")
    if not text.lstrip().startswith("{"):
        raise NotAProject("it holds something else")
    saved = json_values.as_object(json_values.parse(text))
    if "targets" in saved:
        return read_sb3(saved, read_asset)
    if "objName" in saved:
        raise Unreadable("is a Scratch 2 project. Open it in Scratch 3 and save it as .sb3.")
    raise NotAProject("its JSON describes something else")
