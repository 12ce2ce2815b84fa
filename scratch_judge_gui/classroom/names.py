"""Names a class's problems after their folders."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

# They say that a folder has tests, but not of what.
_UNTELLING = {"test", "tests", "testcases", "test-cases", "test_cases", "testdata", "data", "cases", "python-tests"}


def name_problems(folders: Sequence[Path]) -> list[str]:
    """A different name for each: the folder's own or, for one such as "tests", that of the folder above it."""
    trails = [_trail(folder) for folder in folders]
    names: list[str] = []
    for trail in trails:
        name = trail[-1]
        if rivals := [other for other in trails if other != trail and other[-1].casefold() == name.casefold()]:
            name = " ".join(_telling_part(trail, rivals))
        taken = {each.casefold() for each in names}
        choices = (name if number == 1 else f"{name} {number}" for number in count(1))
        names.append(next(choice for choice in choices if choice.casefold() not in taken))
    return names


def _trail(folder: Path) -> list[str]:
    path = Path(os.path.abspath(folder))  # noqa: PTH100 - a link keeps its own name
    parts = [*path.parts[1:-1], path.stem if path.suffix.lower() == ".zip" else path.name]
    if len(parts) > 1 and parts[-1].casefold() in _UNTELLING:
        parts.pop()
    return [part.encode(errors="replace").decode() or "problem" for part in parts]


def _telling_part(trail: list[str], rivals: list[list[str]]) -> list[str]:
    for length in range(2, len(trail)):
        if all(rival[-length:] != trail[-length:] for rival in rivals):
            return [trail[-length], trail[-1]]
    return trail[-2:]
