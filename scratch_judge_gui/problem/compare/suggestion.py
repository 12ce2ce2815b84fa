"""A change to a problem's settings under which a failed point is accepted."""

import json
from dataclasses import dataclass, replace
from typing import Any

from scratch_judge_gui.messages import Message, joined, printable
from scratch_judge_gui.problem.settings.model import Settings

_OBSERVATIONS = {
    "endless": Message("near-miss.endless", "the project is still running after it has answered"),
    "case": Message("near-miss.case", "capital and small letters differ"),
    "rounding": Message("near-miss.rounding", "the numbers differ only by rounding"),
    "spacing": Message("near-miss.spacing", "spaces or line breaks differ"),
    "extra": Message("near-miss.extra", "the output has extra lines"),
    "sentence": Message("near-miss.sentence", "the expected answer stands among other words"),
    "variable": Message("near-miss.variable", "the answer is in a variable"),
    "list": Message("near-miss.list", "the answer is in a list"),
    "speech": Message("near-miss.speech", "the answer is in what the project says"),
    "one-by-one": Message("near-miss.one-by-one", "the project takes the values of a line one by one"),
}


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A near miss: `kinds` says what was in the way, and `changes` has keys of problem.toml, as "check.compare"."""

    kinds: tuple[str, ...]
    changes: dict[str, Any]

    @property
    def kind(self) -> str:
        return self.kinds[0]

    def __add__(self, other: "Suggestion") -> "Suggestion":
        return Suggestion(self.kinds + other.kinds, self.changes | other.changes)

    def apply(self, settings: Settings) -> Settings:
        for key, value in self.changes.items():
            table, _, name = key.rpartition(".")
            change: dict[str, Any] = {
                "from_" if name == "from" else name: tuple(value) if isinstance(value, list) else value
            }
            settings = replace(settings, **({table: replace(getattr(settings, table), **change)} if table else change))
        return settings

    @property
    def observation(self) -> Message:
        """What was in the way, as a clause."""
        return joined((_OBSERVATIONS[kind] for kind in self.kinds), Message("near-miss.and", ", and "))

    def describe(self) -> Message:
        """Only `scj` names the settings. The window offers to make the change, and a pupil cannot."""
        keys = " and ".join(_as_written(key, value) for key, value in self.changes.items() if value != [])
        return Message(
            "near-miss.found",
            "Nearly right: {seen}. It would be accepted with {keys} in problem.toml.",
            seen=self.observation,
            keys=printable(keys),
        ).plainly("Nearly right: {seen}.")


def _as_written(key: str, value: object) -> str:
    table, _, name = key.rpartition(".")
    return f"{f'[{table}] ' if table else ''}{name} = {json.dumps(value, ensure_ascii=False)}"
