"""Saves a text file whole or not at all."""

import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from scratch_judge_gui.errors import JudgeError


def save_text(path: Path, text: str) -> None:
    """A file that is there keeps its kind of line end and its permissions."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        exists = path.exists()
        newline = "\r\n" if exists and b"\r\n" in path.read_bytes() else "\n"
        draft.write_text(text, encoding="utf-8", newline=newline)
        if exists:
            shutil.copymode(path, draft)
        draft.replace(path)
    except (OSError, UnicodeEncodeError) as error:
        with suppress(OSError):
            draft.unlink()
        cause = error.strerror if isinstance(error, OSError) else "it has a broken character"
        raise JudgeError(f"{path} cannot be saved: {cause}.") from None
