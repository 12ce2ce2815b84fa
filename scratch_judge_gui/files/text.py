"""Reads a file of bounded size, as bytes or as text."""

from pathlib import Path

from scratch_judge_gui.messages import JudgeError, Message, system_reason

MEGABYTE = 2**20
LARGEST_SETTINGS_FILE = MEGABYTE
LARGEST_TEST_FILE = 16 * MEGABYTE


class NotUtf8(JudgeError):
    """A file is not text, or is text in another encoding."""


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        why = Message("file.unreadable", "{file} cannot be read: {why}.", file=path, why=system_reason(error))
        raise JudgeError(why) from None
    if len(content) > limit:
        raise too_large(path, limit)
    return content


def too_large(path: Path, limit: int) -> JudgeError:
    why = Message("file.too_large", "{file} is too large.", file=path)
    return JudgeError(why.advising("Such a file may have up to {mb} MB.", mb=limit // MEGABYTE))


def cannot_read(path: Path | str, error: OSError) -> JudgeError:
    return JudgeError(Message("file.cannot_read", "Cannot read {file}: {why}.", file=path, why=system_reason(error)))


def read_text(path: Path, limit: int = LARGEST_SETTINGS_FILE) -> str:
    """The file's text, with every line end as LF."""
    content = read_bytes(path, limit)
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(path, error.object.count(b"\n", 0, error.start) + 1) from None
    # UTF-16 with no byte-order mark is valid UTF-8, with a zero beside each letter.
    if "\0" in text:
        raise _not_utf8(path, text.count("\n", 0, text.index("\0")) + 1)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _not_utf8(path: Path, line: int) -> NotUtf8:
    why = Message("file.not_utf8", "{file}, line {line}: This is not UTF-8 text.", file=path, line=line)
    return NotUtf8(why.advising("Save the file again as UTF-8."))
