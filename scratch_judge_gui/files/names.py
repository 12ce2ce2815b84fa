"""File names: making ones that are safe on every system, and knowing those that are litter."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)", re.IGNORECASE)
# A name may have 255 bytes, a character takes up to 4, and a draft of the file gets a longer name.
_LONGEST_STEM = 48
_LITTER = {
    "$recycle.bin",
    "__macosx",
    "__pycache__",
    "desktop.ini",
    "ehthumbs.db",
    "icon\r",
    "system volume information",
    "thumbs.db",
}


def is_litter(name: str) -> bool:
    """Whether a system or an editor left this behind among people's files."""
    return name.startswith((".", "~$")) or name.lower() in _LITTER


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
