"""What a file's path says: whose the file is, and which problem it answers."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from scratch_judge_gui.classroom.intake.words import (
    cut,
    joined,
    spelling,
    unaccented,
    without_copy,
    without_version,
    words,
)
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


class Mention(NamedTuple):
    problem: str
    start: int
    end: int


class ProblemNames:
    def __init__(self, problems: Sequence[str], aliases: Mapping[str, Sequence[str]]) -> None:
        self.problems = tuple(problems)
        self._aliases = aliases
        self._named: dict[str, set[str]] = {}
        for problem in problems:
            self._named.setdefault(spelling(problem), set()).add(problem)
        own_names = set(self._named)
        for problem in problems:
            for letters in {spelling(alias) for alias in aliases.get(problem, ())} - own_names:
                self._named.setdefault(letters, set()).add(problem)
        self._longest = max(map(len, self._named), default=0)

    def mentions(self, text: str) -> list[Mention]:
        """Whole words only. A name inside a longer one, as "sum" is in "sum 2", does not count."""
        parts = cut(bare(text))
        plain = [unaccented(part.text) for part in parts]
        found: list[Mention] = []
        for first in range(len(parts)):
            for last in range(first, len(parts)):
                letters = joined(plain[first : last + 1])
                if len(letters) > self._longest:
                    break
                # A lone letter or number turns up in any name, so it counts only at the end.
                is_slight = letters.isdecimal() or (len(letters) == 1 and letters.isascii())
                if not is_slight or last == len(parts) - 1:
                    problems = sorted(self._named.get(letters, ()))
                    found += [Mention(problem, parts[first].start, parts[last].end) for problem in problems]
        return [mention for mention in found if not any(_lies_inside(mention, other) for other in found)]

    def is_problem(self, text: str) -> bool:
        return bool(letters := spelling(bare(text))) and letters in self._named

    def telling(self, folders: Sequence[str]) -> list[str]:
        """Those of the folders around a whole class that name a problem, from the inside out.

        "Week 3" does not name the problem "3".
        """
        return [
            folder
            for folder in reversed(folders)
            if self.is_problem(folder) or any(end - start > 2 for _, start, end in self.mentions(folder))
        ]

    def only(self, problem: str) -> "ProblemNames":
        return ProblemNames([problem], self._aliases)

    def named_by(self, clues: Iterable[str]) -> str | None:
        """The problem in the first clue that names any. None if that clue names several."""
        for clue in clues:
            if problems := {mention.problem for mention in self.mentions(clue)}:
                return problems.pop() if len(problems) == 1 else None
        return None


def bare(stem: str) -> str:
    return without_version(without_copy(stem)[0])[0]


def _lies_inside(inner: Mention, outer: Mention) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end and inner[1:] != outer[1:]
