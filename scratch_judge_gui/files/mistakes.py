"""Mistakes in a TOML file, and the lines on which they stand."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from scratch_judge_gui.messages import Message, either, joined

_MARKER = "scratch-judge-marks-this-line"


class Mistake(Exception):
    """`place` is the way to the value at fault, as keys and positions."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


@contextmanager
def inside(*place: str | int) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        mistake.place = (*place, *mistake.place)
        raise


def listed(words: Iterable[str]) -> str:
    return either(f'"{word}"' for word in words)


def suggestion(word: object, known: Iterable[str]) -> Message:
    words = list(known)
    if nearest := get_close_matches(str(word).lower(), words, n=1):
        return Message("value.nearest", 'Did you mean "{nearest}"?', nearest=nearest[0])
    return Message("value.choices", "Use {keys}.", keys=listed(words))


def not_known(word: object, advice: Message) -> Message:
    return joined((Message("value.unknown", '"{word}" is not known here.', word=str(word)), advice))


def refuse_unknown_keys(table: dict[str, Any], known: Iterable[str]) -> None:
    keys = list(known)
    for key in table:
        if key not in keys:
            raise Mistake(not_known(key, suggestion(key, keys)), key)


def line_of(text: str, place: tuple[str | int, ...]) -> int:
    """No TOML parser keeps lines, but tomlkit writes a file back as it was: mark the value and find the mark."""
    if not place:
        return 1
    # tomlkit moves a table that stands between two tests, so a heading is looked for in the text.
    if len(place) == 1 and (heading := re.search(rf"^[ \t]*\[+ *{re.escape(str(place[0]))}[ .\]]", text, re.MULTILINE)):
        return text.count("\n", 0, heading.start()) + 1
    # Imported late: it is slow to load, and only a file with a mistake needs it.
    from tomlkit.exceptions import TOMLKitError

    try:
        return _marked_line(text, place)
    except (TOMLKitError, LookupError, TypeError, ValueError, RecursionError):
        # The key is missing, or tomlkit refuses what tomllib took: name the line of what holds it.
        return line_of(text, place[:-1])


def _marked_line(text: str, place: tuple[str | int, ...]) -> int:
    import tomlkit
    from tomlkit.items import AoT, Table

    document = tomlkit.parse(text)
    parent: Any = document
    for key in place[:-1]:
        parent = parent[key]
    item = parent[place[-1]]
    while isinstance(item, AoT) or (isinstance(item, Table) and item.is_super_table()):
        parent, place = item, (0 if isinstance(item, AoT) else next(iter(item)),)
        item = parent[place[-1]]
    if isinstance(item, Table):
        item.comment(_MARKER)
    else:
        parent[place[-1]] = _MARKER
    marked = document.as_string()
    return marked.count("\n", 0, max(0, marked.find(_MARKER))) + 1
