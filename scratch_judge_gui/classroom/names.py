"""Names made from people's words: for files, safe on every system, and for a class's problems."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", re.IGNORECASE)
# A name may have 255 bytes, a character takes up to 4, and a draft of the file gets a longer name.
_LONGEST_STEM = 48


def safe_stem(words: str, fallback: str) -> str:
    stem = _FORBIDDEN.sub("_", unicodedata.normalize("NFC", words))[:_LONGEST_STEM].strip(" .") or fallback
    return f"_{stem}" if _DEVICE.match(stem) else stem


def distinct_stems(names: Iterable[str], fallback: str) -> list[str]:
    """Distinct also where letter case does not count."""
    stems: dict[str, str] = {}
    for name in names:
        stem = safe_stem(name, fallback)
        choices = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
        stem = next(choice for choice in choices if choice.upper().casefold() not in stems)
        stems[stem.upper().casefold()] = stem
    return list(stems.values())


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
