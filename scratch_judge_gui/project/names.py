"""How a name that a teacher types is matched with one in a project."""

from unicodedata import normalize


def loosely(name: str) -> str:
    """Leaves out what is easily missed: letter case, how an accent is typed, and the kind and number of spaces."""
    return normalize("NFC", normalize("NFD", " ".join(name.split())).casefold())
