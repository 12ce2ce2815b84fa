"""Lets a message name a zip, and not the temporary folder that it was unpacked to."""

from pathlib import Path

_zips: dict[Path, Path] = {}


def note_unpacked(path: Path, folder: Path) -> None:
    _zips[folder] = path


def with_zip_names(message: str) -> str:
    # The latest first, as a zip may lie inside an earlier one.
    for folder, path in reversed(list(_zips.items())):
        message = message.replace(str(folder), str(path))
    return message
