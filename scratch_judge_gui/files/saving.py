"""Saves a file whole or not at all."""

import errno
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from scratch_judge_gui.messages import JudgeError

_CLOSE_IT = " If it is open in Excel or another program, close it there. Otherwise choose another folder."
_ADVICE = {
    errno.EACCES: _CLOSE_IT,
    errno.EPERM: _CLOSE_IT,
    errno.EBUSY: _CLOSE_IT,
    errno.ENOSPC: " The disk is full: make room, or choose another drive.",
    errno.ENOENT: " Choose a folder that exists.",
}


def save_text(path: Path, text: str) -> None:
    """A file that is there keeps its kind of line end."""
    try:
        newline = "\r\n" if path.exists() and b"\r\n" in path.read_bytes() else "\n"
        content = text.replace("\n", newline).encode()
    except OSError as error:
        raise not_saved(path, error) from None
    except UnicodeEncodeError:
        raise JudgeError(f"{path} cannot be saved: it has a broken character.") from None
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
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise not_saved(path, error) from None


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise JudgeError(f"The folder {folder} cannot be made: {error.strerror}. Choose another.") from None


def not_saved(path: Path, error: OSError) -> JudgeError:
    return JudgeError(f"{path} cannot be saved: {error.strerror}.{_ADVICE.get(error.errno or 0, '')}")
