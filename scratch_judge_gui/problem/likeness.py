"""When two pieces of text count as the same."""

from unicodedata import normalize

from scratch_judge_gui.problem.settings import CheckSettings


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
    from scratch_judge_gui.problem.numerals import same_but_for_rounding

    return same_but_for_rounding(expected, got, check.tolerance)
