"""A problem's files as people see them: in any letter case, in natural order, and a zip by its own name."""

import os
import re
from collections.abc import Callable
from functools import lru_cache, reduce
from pathlib import Path

from scratch_judge_gui.files.names import is_litter
from scratch_judge_gui.files.text import cannot_read
from scratch_judge_gui.messages import JudgeError, Message, and_more, system_reason, with_texts

MOST_FILES = 20_000
_DEEPEST = 8
_NAMED_IN_A_MESSAGE = 4
CHOOSE_ONE_PROBLEM = Message("folder.one_problem", "Choose the folder of one problem.").plainly(
    "Choose the folder of one assignment."
)

Warn = Callable[[Message], None]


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
        why = Message("folder.missing", "The test folder {folder} does not exist.", folder=folder)
        raise JudgeError(why.advising("Check its name.")) from None
    except NotADirectoryError:
        why = Message("folder.is_file", "{folder} is a file.", folder=folder)
        raise JudgeError(why.advising("Choose the folder that holds the .in and .out files.")) from None
    except OSError as error:
        raise JudgeError(
            Message(
                "folder.locked", "Cannot read the test folder {folder}: {why}.", folder=folder, why=system_reason(error)
            )
        ) from None
    if len(found) > MOST_FILES:
        raise _too_many(folder)
    return found


def child(folder: Path, name: str) -> Path | None:
    """The entry with this name in any letter case, if there is one."""
    same = [folder / found for found in sorted(_names(folder)) if found.casefold() == name.casefold()]
    if len(same) > 1:
        why = Message("folder.twins", "{folder} has {files}.", folder=folder, files=some_names(same))
        raise JudgeError(why.advising("Keep one of them."))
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
    return and_more(names, len(files) - len(shown))


def _is_folder(entry: Path) -> bool:
    try:
        return entry.is_dir()
    except OSError as error:
        raise cannot_read(entry, error) from None


def _too_many(folder: Path) -> JudgeError:
    why = Message("folder.many_files", "{folder} has more than {most:,} files.", folder=folder, most=MOST_FILES)
    return JudgeError(why.advising(CHOOSE_ONE_PROBLEM))


def same_test_twice(folder: Path, files: list[Path]) -> JudgeError:
    names = some_names(files, folder)
    why = Message("tests.twice", "{folder} has {files} for the same test.", folder=folder, files=names)
    return JudgeError(why.advising("Keep one of them."))


_zips: dict[Path, Path] = {}


def note_unpacked(path: Path, folder: Path) -> None:
    _zips[folder] = path


def with_zip_names(message: str) -> str:
    """Names each zip in place of the temporary folder that it is unpacked in."""
    # The latest first, as a zip may lie inside an earlier one.
    zips = [(str(folder), str(path)) for folder, path in reversed(list(_zips.items()))]
    return with_texts(message, lambda text: reduce(lambda so_far, names: so_far.replace(*names), zips, text))
