"""Reads a file of bounded size."""

from pathlib import Path

from scratch_judge_gui.messages import JudgeError

MEGABYTE = 2**20
LARGEST_SETTINGS_FILE = MEGABYTE
LARGEST_TEST_FILE = 16 * MEGABYTE


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise JudgeError(f"{path} cannot be read: {error.strerror}.") from None
    if len(content) > limit:
        raise too_large(path, limit)
    return content


def too_large(path: Path, limit: int) -> JudgeError:
    return JudgeError(f"{path} is too large. Such a file may have up to {limit // MEGABYTE} MB.")


def read_text(path: Path, limit: int = LARGEST_SETTINGS_FILE) -> str:
    """The file's text, with every line end as LF."""
    content = read_bytes(path, limit)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise NotUtf8(path, error.object.count(b"\n", 0, error.start) + 1) from None
    # UTF-16 with no byte-order mark is valid UTF-8, with a zero beside each letter.
    if "\0" in text:
        raise NotUtf8(path, text.count("\n", 0, text.index("\0")) + 1)
    return text.replace("\r\n", "\n").replace("\r", "\n")


class NotUtf8(JudgeError):
    def __str__(self) -> str:
        path, line = self.args
        return f"{path}, line {line}: This is not UTF-8 text. Save the file again as UTF-8."
