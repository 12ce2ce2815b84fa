"""Tells one edition of the judge from another, so that stored verdicts are renewed when it changes."""

import hashlib
from functools import cache
from pathlib import Path

from scratch_judge_gui.version import __version__

_PACKAGE = Path(__file__).resolve().parents[1]
_LAYERS_THAT_DECIDE = ("files", "project", "engine", "stage", "problem", "testing", "judging")


@cache
def edition() -> str:
    """The version, and a hash of the code: a mended verdict must not wait for someone to raise the number."""
    digest = hashlib.sha256()
    for layer in _LAYERS_THAT_DECIDE:
        for file in sorted((_PACKAGE / layer).rglob("*.py"), key=Path.as_posix):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__}+{digest.hexdigest()[:12]}"
