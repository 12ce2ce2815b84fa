"""A near miss in plain words that can be translated."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QCoreApplication

from scratch_judge_gui.gui.widgets.plain_text import decimal_text
from scratch_judge_gui.judging import Result
from scratch_judge_gui.problem.compare.suggestion import Suggestion


def observation(suggestion: Suggestion) -> str:
    seen = {
        "endless": QCoreApplication.translate("NearMiss", "The project is still running after it has answered."),
        "case": QCoreApplication.translate("NearMiss", "Capital and small letters differ."),
        "rounding": QCoreApplication.translate("NearMiss", "The numbers differ only by rounding."),
        "spacing": QCoreApplication.translate("NearMiss", "Spaces or line breaks differ."),
        "extra": QCoreApplication.translate("NearMiss", "The output has extra lines."),
        "sentence": QCoreApplication.translate("NearMiss", "The right answer stands among other words."),
        "variable": QCoreApplication.translate("NearMiss", "The answer is in a variable."),
        "list": QCoreApplication.translate("NearMiss", "The answer is in a list."),
        "speech": QCoreApplication.translate("NearMiss", "The answer is in what the project says."),
        "one-by-one": QCoreApplication.translate("NearMiss", "The project takes the values of a line one by one."),
    }
    return " ".join(seen[kind] for kind in dict.fromkeys(suggestion.kinds) if kind in seen)


def remedy(suggestion: Suggestion) -> str:
    """Such as "compare only the numbers; ignore capitals"."""
    changes = suggestion.changes
    return "; ".join(_change(key, changes) for key in changes if key != "output.names")


def in_plain_words(result: Result) -> Result:
    """The judge's own sentence names keys of problem.toml."""
    if (suggestion := result.suggestion) is None:
        return result
    words = QCoreApplication.translate("NearMiss", "Nearly right: {seen}").format(seen=observation(suggestion))
    return replace(result, details=result.details.replace(suggestion.describe(), words))


def _change(key: str, changes: dict[str, Any]) -> str:
    value = changes[key]
    if key == "check.tolerance":
        words = QCoreApplication.translate("NearMiss", "let numbers differ by {amount}")
        return words.format(amount=decimal_text(value))
    remedies: dict[tuple[str, object], str] = {
        ("must_finish", False): QCoreApplication.translate("NearMiss", "accept a project that keeps running"),
        ("input.split", "tokens"): QCoreApplication.translate("NearMiss", "give the input word by word"),
        ("output.from", "say"): QCoreApplication.translate("NearMiss", "read what the project says"),
        ("output.from", "list"): QCoreApplication.translate("NearMiss", "read the answer from the list {names}"),
        ("output.from", "variables"): QCoreApplication.translate("NearMiss", "read the answer from {names}"),
        ("check.ignore_case", True): QCoreApplication.translate("NearMiss", "ignore capitals"),
        ("check.allow_extra", True): QCoreApplication.translate("NearMiss", "allow extra output"),
        ("check.compare", "tokens"): QCoreApplication.translate("NearMiss", "compare word by word"),
        ("check.compare", "numbers"): QCoreApplication.translate("NearMiss", "compare only the numbers"),
        ("check.compare", "contains"): QCoreApplication.translate("NearMiss", "accept the answer inside a sentence"),
    }
    names = ", ".join(f"“{name}”" for name in changes.get("output.names", ()))
    known = remedies.get((key, value)) if not isinstance(value, list) else None
    return known.format(names=names) if known else f"{key} = {value}"
