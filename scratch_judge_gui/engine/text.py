"""Text as JavaScript holds it.

Inside the engine a string has one character for each UTF-16 unit, so that `len`, indexing and `<` agree with
Scratch at no cost. Text is converted where it enters and leaves.
"""

import re

_BEYOND_ONE_UNIT = re.compile("[\U00010000-\U0010ffff]")


def to_units(text: str) -> str:
    return text if text.isascii() else _BEYOND_ONE_UNIT.sub(_surrogate_pair, text)


def from_units(units: str) -> str:
    """Half a pair, as `letter of` can give, becomes U+FFFD, as it does when JavaScript writes UTF-8."""
    return units if units.isascii() else units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _surrogate_pair(match: re.Match[str]) -> str:
    high, low = divmod(ord(match[0]) - 0x10000, 0x400)
    return chr(0xD800 + high) + chr(0xDC00 + low)
