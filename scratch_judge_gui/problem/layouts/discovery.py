"""Finds the points of a folder by the names of its files."""

import re
from contextlib import suppress
from pathlib import Path

from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.layouts.listing import Warn, entries, files_below, some_names
from scratch_judge_gui.problem.layouts.numbered import NUMBERED, find_points
from scratch_judge_gui.problem.layouts.paired import is_test_file, pair_files
from scratch_judge_gui.problem.problem import Point


def discover(folder: Path, name_format: str, count: int | None, warn: Warn, others_follow: bool) -> list[Point]:
    """There may be more than `count`. With `others_follow`, there may be none."""
    if name_format != NUMBERED:
        return find_points(folder, name_format, count, warn, others_follow)
    own = [entry for entry in entries(folder) if not entry.is_dir()]
    if has_own_tests(folder):
        _mention_deeper_tests(folder, warn)
        if is_numbered(own):
            return find_points(folder, name_format, count, warn, others_follow)
        points = pair_files(folder, own, warn)
    else:
        points = pair_files(folder, files_below(folder), warn)
    if not points:
        # It explains what a test folder needs.
        return find_points(folder, name_format, count, warn, others_follow)
    if misnamed := [file for file in own if file.suffix.lower() == ".txt" and is_test_file(Path(file.stem))]:
        warn(Message("tests.txt", "Not judged, because their names end in .txt: {files}.", files=some_names(misnamed)))
    return points


def has_own_tests(folder: Path) -> bool:
    return any(is_test_file(entry) and not entry.is_dir() for entry in entries(folder))


def is_numbered(files: list[Path]) -> bool:
    """Whether the tests are 1.in, 1.out and so on, where a file's number is its point's."""
    suffixes = {file.suffix.lower() for file in files if re.fullmatch("0*[1-9][0-9]*", file.stem)}
    return ".in" in suffixes and ".ans" not in suffixes


def _mention_deeper_tests(folder: Path, warn: Warn) -> None:
    # What else the folder holds must not stop the judging.
    with suppress(JudgeError):
        if deeper := [entry for entry in entries(folder) if entry.is_dir() and has_own_tests(entry)]:
            at = {"folder": folder, "names": some_names(deeper)}
            warn(
                Message(
                    "tests.deeper", "Not judged, because {folder} has tests of its own: the tests in {names}.", **at
                )
            )
