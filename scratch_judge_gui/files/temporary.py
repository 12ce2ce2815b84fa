"""Temporary folders that say whose they are, so that what a killed run leaves is removed at the next start.

They may hold a problem's secret tests.
"""

import os
import re
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

_PREFIX = "scratch-judge-of-"
_OWNER = re.compile(rf"{_PREFIX}([0-9]{{1,10}})-")
# File systems keep times coarsely.
_SPARE_SECONDS = 5


def temporary_folder() -> "TemporaryDirectory[str]":
    remove_leftovers()
    return TemporaryDirectory(prefix=f"{_PREFIX}{os.getpid()}-", ignore_cleanup_errors=True)


@cache
def remove_leftovers() -> None:
    """Removes the folders whose process is gone. It looks once, and never raises."""
    with suppress(OSError):
        for folder in Path(gettempdir()).glob(f"{_PREFIX}*"):
            if (owner := _OWNER.match(folder.name)) and not _is_in_use(folder, int(owner[1])):
                shutil.rmtree(folder, ignore_errors=True)


def _is_in_use(folder: Path, pid: int) -> bool:
    import psutil  # Slow to import, and there is seldom a folder to ask about.

    try:
        process = psutil.Process(pid)
        # A process that is younger than the folder has only been given the same number.
        is_owner = process.create_time() <= folder.lstat().st_mtime + _SPARE_SECONDS
        return is_owner and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
    except (psutil.Error, OSError, OverflowError):
        return True
