"""The keys of a problem.toml, each with the function that checks its value."""

from collections.abc import Callable
from typing import Any, get_args

from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.files.mistakes import Mistake, suggestion
from scratch_judge_gui.problem.settings.model import Compare, Conventions, InputInto, OutputFrom, Split, SubtaskRule

LARGEST_NUMBER = 10**15
_STARTS = 'Write "flag", or something like "key:space", "click:Cat" or "broadcast:go".'


def amount(value: object) -> float:
    # NaN fails every comparison, so it is refused here too.
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= LARGEST_NUMBER:
        raise Mistake("Write a number here, 0 or more, with no quotes, as in 40 or 0.5.")
    return value


def limit(unit: str, example: int, least: float = 0) -> Callable[[object], float]:
    """`least` catches a number in the wrong unit, which would fail every pupil."""

    def read(value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= LARGEST_NUMBER:
            raise Mistake(f"Write a number of {unit} above 0, with no quotes, as in {example}.")
        if value < least:
            raise Mistake(f"This is in {unit}, so {value} is too little. Write {least} or more, as in {example}.")
        return value

    return read


def whole(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= LARGEST_NUMBER:
        raise Mistake("Write a whole number here, 1 or more, with no quotes.")
    return value


def wholes(value: object) -> tuple[int, ...]:
    numbers = tuple(map(whole, _items(value)))
    if len(set(numbers)) < len(numbers):
        raise Mistake("A number is in this list twice. Keep one.")
    return numbers


def amounts(value: object) -> tuple[float, ...]:
    return tuple(map(amount, _items(value)))


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise Mistake("Write true or false here, with no quotes.")
    return value


def text(value: object) -> str:
    if not isinstance(value, str):
        raise Mistake("Write a text in quotes here.")
    return value


def name(value: object) -> str:
    if not (written := text(value)).strip():
        raise Mistake("A name cannot be empty.")
    return written


def names(value: object) -> tuple[str, ...]:
    return tuple(map(name, _items(value)))


def path(value: object) -> str:
    # In "tools\new.py", TOML reads \n as a line end.
    if any(character < " " for character in name(value)):
        raise Mistake("Write / in place of \\ in a path.")
    return name(value)


def choice(literal: Any) -> Callable[[object], str]:
    def read(value: object) -> str:
        if (word := text(value).strip().lower()) not in get_args(literal):
            raise Mistake(f'"{value}" is not known here. {suggestion(word, get_args(literal))}')
        return word

    return read


def start(value: object) -> str:
    kind, colon, target = text(value).partition(":")
    kind, target = kind.strip().lower(), target.strip()
    if kind == "flag" and not colon:
        return kind
    if kind not in ("key", "click", "broadcast") or not target:
        raise Mistake(f'"{value}" is not known here. {_STARTS}')
    if kind == "key" and len(target) > 1 and (target := target.lower()) not in NAMED_KEYS:
        advice = suggestion(f"{target} arrow" if f"{target} arrow" in NAMED_KEYS else target, NAMED_KEYS)
        raise Mistake(f'Scratch has no key "{target}". {advice} A single letter or digit is a key too.')
    return f"{kind}:{target}"


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


Keys = dict[str, Callable[[object], object]]

TOP_KEYS: Keys = {
    "version": whole,
    "title": text,
    "time": limit("milliseconds", 1000, least=10),
    "memory": limit("kilobytes", 25600),
    "turbo": switch,
    "start": start,
    "must_finish": switch,
    "game_seconds": limit("seconds", 120),
    "conventions": choice(Conventions),
    "secret": wholes,
}
SECTIONS: dict[str, Keys] = {
    "input": {"into": choice(InputInto), "names": names, "split": choice(Split)},
    "output": {"from": choice(OutputFrom), "names": names},
    "check": {
        "compare": choice(Compare),
        "tolerance": amount,
        "ignore_case": switch,
        "allow_extra": switch,
        "checker": path,
        "program": path,
    },
}
SUBTASK_KEYS: Keys = {
    "points": wholes,
    "score": amount,
    "rule": choice(SubtaskRule),
    "requires": wholes,
    "weights": amounts,
}


def field_of(key: str) -> str:
    return "from_" if key == "from" else key
