"""A near miss in plain words that can be translated."""

from dataclasses import replace
from typing import Any

from scratch_judge_gui.gui.results.verdicts import reason_in
from scratch_judge_gui.gui.widgets.plain_text import decimal_text
from scratch_judge_gui.judging import Result
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.compare.suggestion import Suggestion


def remedy(suggestion: Suggestion) -> str:
    """Such as "compare only the numbers; ignore capitals"."""
    changes = suggestion.changes
    return "; ".join(_change(key, changes) for key in changes if key != "output.names")


def in_plain_words(result: Result) -> Result:
    return replace(result, details=reason_in(result.details))


def _change(key: str, changes: dict[str, Any]) -> str:
    value = changes[key]
    if key == "check.tolerance":
        words = tr("let numbers differ by {amount}")
        return words.format(amount=decimal_text(value))
    remedies: dict[tuple[str, object], str] = {
        ("must_finish", False): tr("accept a project that keeps running"),
        ("input.split", "tokens"): tr("give the input word by word"),
        ("output.from", "say"): tr("read what the project says"),
        ("output.from", "list"): tr("read the answer from the list {names}"),
        ("output.from", "variables"): tr("read the answer from {names}"),
        ("check.ignore_case", True): tr("ignore capitals"),
        ("check.allow_extra", True): tr("allow extra output"),
        ("check.compare", "tokens"): tr("compare word by word"),
        ("check.compare", "numbers"): tr("compare only the numbers"),
        ("check.compare", "contains"): tr("accept the answer inside a sentence"),
    }
    names = ", ".join(f"“{name}”" for name in changes.get("output.names", ()))
    known = remedies.get((key, value)) if not isinstance(value, list) else None
    return known.format(names=names) if known else f"{key} = {value}"
