"""Cuts names of pupils, problems and files into words, in any script."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from scratch_judge_gui.messages import and_more

_ACCENT = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"đ": "d", "ø": "o", "ł": "l", "ı": "i", "æ": "ae", "œ": "oe"})
_COPY = re.compile(r"\s*[(（](\d{1,3})[)）]$")
_VERSION = re.compile(r"(?:^|\.|[\s_-][\s_.-]*)(?:v|ver|version)[\s_.]?(\d{1,4}(?:\.\d{1,4}){0,2})$", re.IGNORECASE)
_LONGEST_NAME = 300


class Word(NamedTuple):
    text: str
    start: int
    end: int


def cut(text: str) -> list[Word]:
    """Words end at punctuation, between letters and digits, and before a capital. Case and leading zeros go.

    Chinese, Japanese and Korean are written without spaces, so each of their characters is a word.
    """
    text = text[:_LONGEST_NAME]
    found, start, before = [], 0, ""
    for at, character in enumerate(text + " "):
        sort = _sort_of(character)
        if before and sort == "mark":
            continue
        if not (sort == before != "wide" or (before, sort) == ("upper", "letter")):
            if before:
                word = unicodedata.normalize("NFKC", text[start:at]).casefold()
                found.append(Word(str(int(word)) if word.isdecimal() else word, start, at))
            start = at
        before = "" if sort == "mark" else sort
    return found


def words(text: str) -> tuple[str, ...]:
    return tuple(word.text for word in cut(text))


def joined(parts: Sequence[str]) -> str:
    """Numbers stay apart, so that task 1-2 is not task 12."""
    text = ""
    for part in parts:
        text += f" {part}" if text[-1:].isdecimal() and part.isdecimal() else part
    return text


def unaccented(word: str) -> str:
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", word)).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", plain)


def spelling(text: str) -> str:
    """What is left without case, accents, spaces and punctuation."""
    return joined([unaccented(word) for word in words(text)])


def listing(names: Sequence[str], most: int = 10) -> str:
    """The first names in quotes, and how many more there are."""
    return and_more(", ".join(f'"{name}"' for name in names[:most]), len(names) - most)


def name_order(name: str) -> tuple[tuple[str, int], ...]:
    """Sorts É beside E, and 2 before 10."""
    return tuple(("", int(word)) if word.isdecimal() else (unaccented(word), 0) for word in words(name))


def without_copy(stem: str) -> tuple[str, int]:
    """Splits off the number that a browser or a drive adds to a name that is taken: maze (2)."""
    copy = _COPY.search(stem, max(0, len(stem) - 10))
    return (stem[: copy.start()], int(copy[1])) if copy else (stem, 0)


def without_version(stem: str) -> tuple[str, tuple[int, ...]]:
    """Splits off a version that the pupil gave: maze_v2."""
    version = _VERSION.search(stem, max(0, len(stem) - 30))
    return (stem[: version.start()], tuple(map(int, version[1].split(".")))) if version else (stem, ())


def _sort_of(character: str) -> str:
    if character.isdecimal():
        return "digit"
    if unicodedata.category(character).startswith("M"):
        return "mark"
    if not character.isalpha():
        return ""
    if unicodedata.east_asian_width(character) == "W":
        return "wide"
    return "upper" if character.isupper() else "letter"
