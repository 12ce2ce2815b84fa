"""The debugger's headline: what went wrong, with the part of each line that differs."""

from scratch_judge_gui.gui.results import difference, verdicts
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay import Fault, FaultKind

_QUOTED = 48
_QUOTED_BEFORE_DIFFERENCE = 20


def what_went_wrong(fault: Fault) -> str:
    expected, got = fault.expected or "", fault.got or ""
    values = {"line": fault.line, "expected": _quote(expected, got), "got": _quote(got, expected)}
    match fault.kind:
        case FaultKind.WRONG_LINE if expected == got:
            return tr("Line {line} starts as expected, but goes wrong far along.", **values)
        case FaultKind.WRONG_LINE:
            return tr("Line {line} should be {expected}, but it is {got}.", **values)
        case FaultKind.MISSING_LINE:
            return tr("Line {line} should be {expected}, but the project ended without it.", **values)
        case FaultKind.EXTRA_LINE:
            return tr("Line {line}, {got}, is extra: the output should end before it.", **values)
        case FaultKind.TIME:
            return tr("The project did not finish in time.")
        case FaultKind.MEMORY:
            return tr("The project ran out of memory.")
    return verdicts.reason_in(fault.message)


def _quote(line: str, other: str) -> str:
    """A long line is quoted from just before it parts from the other."""
    if not line:
        return tr("empty")
    before, differing, after = difference.mark(line, other)
    if len(before + differing) > _QUOTED and len(before) > _QUOTED_BEFORE_DIFFERENCE:
        before = "…" + before[-_QUOTED_BEFORE_DIFFERENCE:]
    return f"“{plain_text.shorten(before + differing + after, _QUOTED)}”"
