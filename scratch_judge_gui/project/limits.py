"""The most that a project may hold. Each is far above what the Scratch website accepts or people make."""

import sys

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_JSON_BYTES = 100 * MEGABYTE
MAX_JSON_MARKS = 5_000_000
MAX_ASSET_BYTES = 50 * MEGABYTE
MAX_NESTING = 1000
MAX_SB_VALUES = 2_000_000
MAX_FORM_PIXELS = 4_000_000

_CALLS_FOR_EACH_LEVEL = 8


def allow_deep_nesting() -> None:
    """Lets code that recurses into blocks reach MAX_NESTING."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _CALLS_FOR_EACH_LEVEL * MAX_NESTING + 1000))
