"""What went wrong, in plain words."""

from PySide6.QtCore import QLocale

from scratch_judge_gui.gui.results import difference, verdicts
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay import Fault, FaultKind

_QUOTED = 48
_QUOTED_BEFORE_DIFFERENCE = 20


def what_went_wrong(fault: Fault) -> str:
    expected, got = fault.expected or "", fault.got or ""
    match fault.kind:
        case FaultKind.WRONG_LINE if expected == got:
            sentence = tr("Line {line} starts as expected, but goes wrong far along.")
        case FaultKind.WRONG_LINE:
            sentence = tr("Line {line} should be {expected}, but it is {got}.")
        case FaultKind.MISSING_LINE:
            sentence = tr("Line {line} should be {expected}, but the project ended without it.")
        case FaultKind.EXTRA_LINE:
            sentence = tr("Line {line}, {got}, is extra: the output should end before it.")
        case FaultKind.TIME:
            sentence = tr("The project did not finish in time.")
        case FaultKind.MEMORY:
            sentence = tr("The project ran out of memory.")
        case _:
            return verdicts.reason_in(fault.message)
    return sentence.format(line=fault.line, expected=_quote(expected, got), got=_quote(got, expected))


def why_this_block(fault: Fault) -> str:
    if fault.block is None:
        return tr("No block ever ran. Does a script start with the green flag?")
    match fault.kind:
        case FaultKind.WRONG_LINE | FaultKind.EXTRA_LINE:
            return tr("The lit block wrote that line. Step back to see why.")
        case FaultKind.TIME | FaultKind.MEMORY if fault.runs:
            sentence = tr("It was busiest at the lit block, which it reached {runs} times.")
            once = tr("It was busiest at the lit block.")
            return once if fault.runs == 1 else sentence.format(runs=QLocale().toString(fault.runs))
        case FaultKind.ERROR:
            return tr("It stopped at the lit block.")
    return tr("The lit block was the last to run.")


def _quote(line: str, other: str) -> str:
    """A long line is quoted from just before it parts from the other."""
    if not line:
        return tr("empty")
    before, differing, after = difference.mark(line, other)
    if len(before + differing) > _QUOTED and len(before) > _QUOTED_BEFORE_DIFFERENCE:
        before = "…" + before[-_QUOTED_BEFORE_DIFFERENCE:]
    return f"“{plain_text.shorten(before + differing + after, _QUOTED)}”"
