"""When two pieces of text, or the numbers in them, count as the same."""

import re
from decimal import Decimal
from unicodedata import normalize

from scratch_judge_gui.problem.settings.model import CheckSettings

# A dash after a digit is a subtraction or a range, and a full stop after a word ends a sentence.
NUMBER_PATTERN = r"(?:(?<![0-9)])-)?(?:[0-9]+(?:\.[0-9]+)?|(?<![\w.])\.[0-9]+)(?:[eE][-+]?[0-9]{1,3}(?![0-9]))?"
NUMBER = re.compile(f"({NUMBER_PATTERN})")


def same_number(expected: str, got: str, tolerance: float) -> bool:
    """Within the tolerance, absolute or relative. Decimals keep every digit of a long whole number."""
    if expected == got:
        return True
    try:
        wanted, given = Decimal(expected), Decimal(got)
        return wanted == given or abs(wanted - given) <= Decimal(repr(tolerance)) * max(Decimal(1), abs(wanted))
    except ArithmeticError:
        return False


def same_but_for_rounding(expected: str, got: str, tolerance: float) -> bool:
    """The numbers in the two texts are close, and all that lies between them is equal."""
    wanted = NUMBER.split(expected)
    given = NUMBER.split(got, maxsplit=len(wanted))
    return wanted[::2] == given[::2] and all(
        same_number(left, right, tolerance) for left, right in zip(wanted[1::2], given[1::2], strict=True)
    )


def canonical(text: str, check: CheckSettings) -> str:
    """An accent may be typed as part of its letter or after it. Nobody can see which."""
    if check.ignore_case:
        text = normalize("NFD", text).casefold()
    return normalize("NFC", text)


def alike(check: CheckSettings, expected: str, got: str) -> bool:
    if expected == got:
        return True
    expected, got = canonical(expected, check), canonical(got, check)
    if expected == got or not check.tolerance:
        return expected == got
    return same_but_for_rounding(expected, got, check.tolerance)
