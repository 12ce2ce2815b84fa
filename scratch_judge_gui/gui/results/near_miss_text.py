"""A near miss in plain words that can be translated."""

from dataclasses import replace

from scratch_judge_gui.gui.results.verdicts import reason_in
from scratch_judge_gui.judging import Result


def in_plain_words(result: Result) -> Result:
    return replace(result, details=reason_in(result.details))
