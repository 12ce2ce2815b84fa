"""Where a problem's files are, and whether they may be changed."""

import os
from pathlib import Path

from scratch_judge_gui.files.names import distinct_stems
from scratch_judge_gui.files.saving import make_folder
from scratch_judge_gui.problem.layouts.listing import entries, files_below, with_zip_names
from scratch_judge_gui.problem.opening import is_of_a_problem, problem_folder
from scratch_judge_gui.resources import EXAMPLES


def home_of(path: Path) -> Path:
    """Like `problem_folder`, but a folder with no problem yet is its own home, even if it has one subfolder."""
    inner = problem_folder(path)
    if inner == path or is_in_zip(inner):
        return inner
    return inner if any(map(is_of_a_problem, files_below(inner))) else path


def room_in(folder: Path, name: str, solution: Path | None) -> Path:
    """Where new tests go. A folder of other things, such as Documents, gets a new subfolder for them."""
    inside = entries(folder)
    if all(each == solution for each in inside) or any(is_of_a_problem(each) for each in inside if each.is_file()):
        return folder
    room = folder / distinct_stems([*(each.name for each in inside), name], "tests")[-1]
    make_folder(room)
    return room


def as_opened(folder: Path) -> Path:
    """With a zip's own path in place of where it is unpacked."""
    return Path(with_zip_names(str(folder)))


def is_in_zip(folder: Path) -> bool:
    return as_opened(folder) != folder


def is_protected(folder: Path) -> bool:
    """An unpacked zip is thrown away, and the examples belong to the program."""
    return is_in_zip(folder) or Path(os.path.realpath(folder)).is_relative_to(EXAMPLES)


def path_from(folder: Path, file: Path) -> str:
    """Relative, so that the two can be copied to another computer together."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:  # They are on different drives.
        return file.as_posix()
