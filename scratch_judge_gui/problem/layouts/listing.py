"""A problem's files as people see them: in any letter case, in natural order, and a zip by its own name."""

import os
import re
from functools import lru_cache
from pathlib import Path

from scratch_judge_gui.files.names import is_litter
from scratch_judge_gui.messages import JudgeError

MOST_FILES = 20_000
_DEEPEST = 8
_NAMED_IN_A_MESSAGE = 4


@lru_cache(maxsize=1024)
def natural_key(name: str) -> tuple[list[str | int], str]:
    """Puts 2 before 10."""
    parts = re.split("([0-9]+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def entries(folder: Path) -> list[Path]:
    return [folder / name for name in sorted(_names(folder), key=natural_key)]


def _names(folder: Path) -> list[str]:
    try:
        found = [name for name in os.listdir(folder) if not is_litter(name)]  # noqa: PTH208 - paths are slow to make
    except FileNotFoundError:
        raise JudgeError(f"The test folder {folder} does not exist. Check its name.") from None
    except NotADirectoryError:
        raise JudgeError(f"{folder} is a file. Choose the folder that holds the .in and .out files.") from None
    except OSError as error:
        raise JudgeError(f"Cannot read the test folder {folder}: {error.strerror}.") from None
    if len(found) > MOST_FILES:
        raise _too_many(folder)
    return found


def child(folder: Path, name: str) -> Path | None:
    """The entry with this name in any letter case, if there is one."""
    same = [folder / found for found in sorted(_names(folder)) if found.casefold() == name.casefold()]
    if len(same) > 1:
        raise JudgeError(f"{folder} has {some_names(same)}. Keep one of them.")
    return same[0] if same else None


def files_below(folder: Path) -> list[Path]:
    """The shallowest first."""
    files: list[Path] = []
    level, seen = [folder], 0
    for _ in range(_DEEPEST):
        deeper: list[Path] = []
        for parent in level:
            for entry in entries(parent):
                if (seen := seen + 1) > MOST_FILES:
                    raise _too_many(folder)
                (deeper if _is_folder(entry) else files).append(entry)
        level = deeper
    return files


def some_names(files: list[Path], folder: Path | None = None) -> str:
    shown = files[:_NAMED_IN_A_MESSAGE]
    names = ", ".join(file.relative_to(folder).as_posix() if folder else file.name for file in shown)
    more = len(files) - len(shown)
    return f"{names} and {more} more" if more else names


def _is_folder(entry: Path) -> bool:
    try:
        return entry.is_dir()
    except OSError as error:
        raise JudgeError(f"Cannot read {entry}: {error.strerror}.") from None


def _too_many(folder: Path) -> JudgeError:
    return JudgeError(f"{folder} has more than {MOST_FILES:,} files. Choose the folder of one problem.")


_zips: dict[Path, Path] = {}


def note_unpacked(path: Path, folder: Path) -> None:
    _zips[folder] = path


def with_zip_names(message: str) -> str:
    # The latest first, as a zip may lie inside an earlier one.
    for folder, path in reversed(list(_zips.items())):
        message = message.replace(str(folder), str(path))
    return message
