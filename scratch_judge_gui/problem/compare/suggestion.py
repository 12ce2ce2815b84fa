"""A change to a problem's settings under which a failed point is accepted."""

import json
from dataclasses import dataclass, replace
from typing import Any

from scratch_judge_gui.messages import printable
from scratch_judge_gui.problem.settings.model import Settings

_OBSERVATIONS = {
    "endless": "the project is still running after it has answered",
    "case": "capital and small letters differ",
    "rounding": "the numbers differ only by rounding",
    "spacing": "spaces or line breaks differ",
    "extra": "the output has extra lines",
    "sentence": "the expected answer stands among other words",
    "variable": "the answer is in a variable",
    "list": "the answer is in a list",
    "speech": "the answer is in what the project says",
    "one-by-one": "the project takes the values of a line one by one",
}


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`kinds` says what was in the way, mostly one thing. `changes` has keys of problem.toml, as "check.compare"."""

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

    def describe(self) -> str:
        seen = ", and ".join(_OBSERVATIONS[kind] for kind in self.kinds)
        keys = " and ".join(_as_written(key, value) for key, value in self.changes.items() if value != [])
        return printable(f"Nearly right: {seen}. It would be accepted with {keys} in problem.toml.")


def _as_written(key: str, value: object) -> str:
    table, _, name = key.rpartition(".")
    return f"{f'[{table}] ' if table else ''}{name} = {json.dumps(value, ensure_ascii=False)}"
