"""Saves a file whole or not at all."""

import errno
import os
import shutil
import time
import uuid
from contextlib import suppress
from pathlib import Path

from scratch_judge_gui.messages import JudgeError, Message, system_reason

# A virus scanner or a syncing program opens each new file for a moment, and Windows then refuses to rename it.
_SECONDS_BETWEEN_TRIES = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def save_text(path: Path, text: str) -> None:
    """A file that is there keeps its kind of line end."""
    try:
        newline = "\r\n" if path.exists() and b"\r\n" in path.read_bytes() else "\n"
        content = text.replace("\n", newline).encode()
    except OSError as error:
        raise not_saved(path, error) from None
    except UnicodeEncodeError:
        why = Message("file.broken_text", "{file} cannot be saved: it has a broken character.", file=path)
        raise JudgeError(why) from None
    save_bytes(path, content)


def save_bytes(path: Path, content: bytes) -> None:
    """A file that is there keeps its permissions."""
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        _rename(draft, path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise not_saved(path, error) from None


def _rename(draft: Path, path: Path) -> None:
    for seconds in _SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        why = Message(
            "folder.not_made", "The folder {folder} cannot be made: {why}.", folder=folder, why=system_reason(error)
        )
        raise JudgeError(why.advising("Choose another.")) from None


def not_saved(path: Path, error: OSError) -> JudgeError:
    why = Message("file.not_saved", "{file} cannot be saved: {why}.", file=path, why=system_reason(error))
    if error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY):
        why = why.advising(
            "If it is open in Excel or another program, close it there. Otherwise choose another folder."
        )
    elif error.errno == errno.ENOSPC:
        why = why.advising("The disk is full: make room, or choose another drive.")
    elif error.errno == errno.ENOENT:
        why = why.advising("Choose a folder that exists.")
    return JudgeError(why)


def nothing_saved(why: str) -> JudgeError:
    return JudgeError(Message("file.nothing_saved", "Nothing was saved. {why}", why=why))
