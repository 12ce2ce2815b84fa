"""What a layout says about one file."""

import re
from dataclasses import dataclass

from scratch_judge_gui.classroom.intake.words import words
from scratch_judge_gui.classroom.model import Pupil

_SUFFIXES = re.compile(r"(?i:\.sb[23]?)?(\.(?=\d*[a-zA-Z])([a-z\d]{1,4}|[A-Z\d]{1,4}|webloc|sprite\d))?$")


@dataclass(frozen=True, slots=True)
class Claim:
    """`clues` are the names that may tell the problem, the surest first. A higher `version` is a later one.

    `task` is set where the layout itself says which task the file is for. `is_loose` means that only the file's own
    name tells the pupil.
    """

    file: str
    pupil: Pupil
    clues: tuple[str, ...]
    version: int = 0
    task: str = ""
    is_loose: bool = False


def name_key(name: str) -> str:
    surname, _, given = name.partition(",")
    return "name:" + (" ".join(words(f"{given} {surname}")) or name)


def named_pupil(name: str, group: str = "") -> Pupil:
    return Pupil(name_key(name) + (f"@{group}" if group else ""), name.strip() or name)


def stem_of(name: str) -> str:
    """Also takes off both ends of maze.sb3.zip. The end of "J.Smith" is no suffix."""
    return _SUFFIXES.sub("", name, count=1) or name


def clues_in(parts: list[str]) -> tuple[str, ...]:
    """The file's name first, and then its folders from the inside out."""
    return (stem_of(parts[-1]), *reversed(parts[:-1])) if parts else ()
