"""The keys of a problem.toml, each with the function that checks its value."""

from collections.abc import Callable
from typing import Any, get_args

from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.problem.settings.model import Compare, Conventions, InputInto, OutputFrom, Split, SubtaskRule

_STARTS = 'Write "flag", or something like "key:space", "click:Cat" or "broadcast:go".'


def _one_of(literal: Any) -> Callable[[object], str]:
    return lambda value: values.choice(values.text(value), get_args(literal))


def _start(value: object) -> str:
    kind, colon, target = values.text(value).partition(":")
    kind, target = kind.strip().lower(), target.strip()
    if kind == "flag" and not colon:
        return kind
    if kind not in ("key", "click", "broadcast") or not target:
        raise Mistake(f'"{value}" is not known here. {_STARTS}')
    if kind == "key" and len(target) > 1:
        target = values.key_name(target.lower(), NAMED_KEYS)
    return f"{kind}:{target}"


Keys = dict[str, Callable[[object], object]]

TOP_KEYS: Keys = {
    "version": values.whole,
    "title": values.text,
    "time": values.limit("milliseconds", 1000, least=10),
    "memory": values.limit("kilobytes", 25600),
    "turbo": values.switch,
    "start": _start,
    "must_finish": values.switch,
    "game_seconds": values.limit("seconds", 120),
    "conventions": _one_of(Conventions),
    "secret": values.wholes,
}
SECTIONS: dict[str, Keys] = {
    "input": {"into": _one_of(InputInto), "names": values.names, "split": _one_of(Split)},
    "output": {"from": _one_of(OutputFrom), "names": values.names},
    "check": {
        "compare": _one_of(Compare),
        "tolerance": values.amount,
        "ignore_case": values.switch,
        "allow_extra": values.switch,
        "checker": values.path,
        "program": values.path,
    },
}
SUBTASK_KEYS: Keys = {
    "points": values.wholes,
    "score": values.amount,
    "rule": _one_of(SubtaskRule),
    "requires": values.wholes,
    "weights": values.amounts,
}


def field_of(key: str) -> str:
    return "from_" if key == "from" else key
