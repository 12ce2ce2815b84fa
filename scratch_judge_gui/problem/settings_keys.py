"""The keys of a problem.toml, each with the function that checks its value."""

from collections.abc import Callable

from scratch_judge_gui.problem import settings_values as values
from scratch_judge_gui.problem.settings import Compare, Conventions, InputInto, OutputFrom, Split, SubtaskRule

Keys = dict[str, Callable[[object], object]]

TOP_KEYS: Keys = {
    "version": values.whole,
    "title": values.text,
    "time": values.limit("milliseconds", 1000, least=10),
    "memory": values.limit("kilobytes", 25600),
    "turbo": values.switch,
    "start": values.start,
    "must_finish": values.switch,
    "game_seconds": values.limit("seconds", 120),
    "conventions": values.choice(Conventions),
    "secret": values.wholes,
}
SECTIONS: dict[str, Keys] = {
    "input": {"into": values.choice(InputInto), "names": values.names, "split": values.choice(Split)},
    "output": {"from": values.choice(OutputFrom), "names": values.names},
    "check": {
        "compare": values.choice(Compare),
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
    "rule": values.choice(SubtaskRule),
    "requires": values.wholes,
    "weights": values.amounts,
}


def field_of(key: str) -> str:
    return "from_" if key == "from" else key
