"""What systems and editors leave behind among people's files."""

_NAMES = {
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
    return name.startswith((".", "~$")) or name.lower() in _NAMES
