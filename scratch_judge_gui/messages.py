"""Sentences for users."""

import unicodedata


class JudgeError(Exception):
    """Judging cannot start. The message names the file or setting at fault, and says what to do."""


def printable(text: str) -> str:
    """Spells out the characters that cannot be seen, or that a terminal would obey, as in `\\t` or `\\x1b`."""
    return "".join(map(_visible, text))


def _visible(character: str) -> str:
    # Letters newer than this Python's Unicode tables are "unassigned" (Cn), and are left as they are.
    if character.isprintable() or unicodedata.category(character) == "Cn":
        return character
    return character.encode("unicode_escape").decode("ascii")
