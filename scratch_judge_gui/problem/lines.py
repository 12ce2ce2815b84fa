"""What a line is, in a test file and in a project's output."""

from pathlib import Path

from scratch_judge_gui.files.text import LARGEST_TEST_FILE, NotUtf8, read_text
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.layouts.listing import with_zip_names


def split_lines(text: str) -> list[str]:
    """Splits at LF, CRLF and CR only. `str.splitlines` would also split at characters that Scratch keeps."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def read_test_file(path: Path) -> str:
    """The file's text, with every line end as LF."""
    try:
        return read_text(path, LARGEST_TEST_FILE)
    except NotUtf8:
        why = Message("test.not_utf8", "{file} is not UTF-8 text.", file=path)
        raise JudgeError(with_zip_names(why.advising("Open it in a text editor and save it as UTF-8."))) from None
    except JudgeError as error:
        raise JudgeError(with_zip_names(error.message)) from None
