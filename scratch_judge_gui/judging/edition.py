"""Tells one edition of the judge from another, so that stored verdicts are renewed when it changes."""

import hashlib
from functools import cache
from pathlib import Path

from scratch_judge_gui.version import __version__

_PACKAGE = Path(__file__).resolve().parents[1]
# Whatever is not named here counts, so a new or moved package cannot be missed.
_DECIDING_NOTHING = ("gui", "cli", "bundled")


@cache
def edition(package: Path = _PACKAGE) -> str:
    """The version, and a hash of the code: a mended verdict must not wait for someone to raise the number."""
    digest = hashlib.sha256()
    parts = [part for part in package.iterdir() if part.name not in _DECIDING_NOTHING]
    files = [file for part in parts for file in (part.rglob("*") if part.is_dir() else [part])]
    for file in sorted((file for file in files if file.is_file() and file.suffix != ".pyc"), key=Path.as_posix):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__}+{digest.hexdigest()[:12]}"
