"""Reads a problem.toml: its keys, the check of each one's value, and what must hold between them."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from scratch_judge_gui.engine.controls import NAMED_KEYS
from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake, inside, not_known, refuse_unknown_keys
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.files.toml import parse_toml
from scratch_judge_gui.messages import Message, either
from scratch_judge_gui.problem.layouts.listing import child
from scratch_judge_gui.problem.settings import model
from scratch_judge_gui.problem.settings.input_parts import read_parts
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE, SETTINGS_VERSION, Settings, Subtask

_STARTS = Message("problem.starts", 'Write "flag", or something like "key:space", "click:Cat" or "broadcast:go".')
_IN_MILLISECONDS = Message("problem.time", "Write a number of milliseconds above 0, with no quotes, as in 1000.")
_IN_KILOBYTES = Message("problem.memory", "Write a number of kilobytes above 0, with no quotes, as in 25600.")
_IN_SECONDS = Message("problem.seconds", "Write a number of seconds above 0, with no quotes, as in 120.")
_LEAST_MILLISECONDS = 10


def _one_of(literal: Any) -> Callable[[object], str]:
    return lambda value: values.choice(values.text(value), get_args(literal))


def _start(value: object) -> str:
    kind, colon, target = values.text(value).partition(":")
    kind, target = kind.strip().lower(), target.strip()
    if kind == "flag" and not colon:
        return kind
    if kind not in ("key", "click", "broadcast") or not target:
        raise Mistake(not_known(value, _STARTS))
    if kind == "key" and len(target) > 1:
        target = values.key_name(target.lower(), NAMED_KEYS)
    return f"{kind}:{target}"


def _time(value: object) -> float:
    # A number of seconds would fail every pupil.
    if (time := values.limit(_IN_MILLISECONDS)(value)) < _LEAST_MILLISECONDS:
        raise Mistake(
            Message(
                "problem.little-time",
                "This is in milliseconds, so {time} is too little. Write {least} or more, as in 1000.",
                time=time,
                least=_LEAST_MILLISECONDS,
            )
        )
    return time


def _worths(value: object) -> tuple[float, ...]:
    # A single number might mean the first test, each test, or all together.
    if not isinstance(value, list):
        raise Mistake(Message("problem.worths", "List a number for each input test, in order, as in [1, 1, 2]."))
    return values.amounts(value)


Keys = dict[str, Callable[[object], object]]

TOP_KEYS: Keys = {
    "version": values.whole,
    "title": values.text,
    "time": _time,
    "memory": values.limit(_IN_KILOBYTES),
    "steps": values.whole,
    "turbo": values.switch,
    "start": _start,
    "must_finish": values.switch,
    "game_seconds": values.limit(_IN_SECONDS),
    "conventions": _one_of(model.Conventions),
    "secret": values.wholes,
    "worth": _worths,
    "solution": values.path,
}
SECTIONS: dict[str, Keys] = {
    "input": {"into": _one_of(model.InputInto), "names": values.names, "split": _one_of(model.Split)},
    "output": {"from": _one_of(model.OutputFrom), "names": values.names},
    "check": {
        "compare": _one_of(model.Compare),
        "tolerance": values.amount,
        "absolute_tolerance": values.amount,
        "relative_tolerance": values.amount,
        "any_order": values.switch,
        "ignore_case": values.switch,
        "ignore_spacing": values.switch,
        "ignore_empty_lines": values.switch,
        "line_credit": values.switch,
        "allow_extra": values.switch,
        "checker": values.path,
        "program": values.path,
    },
}
SUBTASK_KEYS: Keys = {
    "points": values.wholes,
    "score": values.amount,
    "rule": _one_of(model.SubtaskRule),
    "requires": values.wholes,
    "weights": values.amounts,
}


def field_of(key: str) -> str:
    return "from_" if key == "from" else key


DEFAULTS = Settings()
_ADVICE: dict[str, str] = {
    "Invalid value": Message(
        "problem.bad-value", 'Put a text in quotes, as in "tokens", and write true and false in small letters.'
    ),
    "Cannot overwrite": Message("problem.key-twice", "This key is given twice. Keep one."),
    "Cannot declare": Message(
        "problem.heading-twice", "This heading is given twice. Keep one, or write [[subtask]] for a subtask."
    ),
    "Expected newline": Message(
        "problem.one-a-line", "Write one key a line, and a number with no unit and no comma, as in 1000 or 0.5."
    ),
}


def read_settings(folder: Path, base: Settings = DEFAULTS) -> Settings:
    """`base` with the keys of the folder's problem.toml, if any. Raises JudgeError with the line at fault."""
    path = child(folder, SETTINGS_FILE)
    return parse_settings(read_text(path), path, base) if path else base


def parse_settings(text: str, path: Path, base: Settings = DEFAULTS) -> Settings:
    return parse_toml(text, path, lambda table: _settings(table, base), _ADVICE)


def _settings(table: dict[str, Any], base: Settings) -> Settings:
    # First, because a newer file's other keys would only give misleading messages.
    with inside("version"):
        if (version := values.whole(table.get("version", SETTINGS_VERSION))) > SETTINGS_VERSION:
            newer = Message(
                "problem.newer",
                "This file has version {its}, and this Scratch Judge reads up to version {ours}.",
                its=version,
                ours=SETTINGS_VERSION,
            )
            raise Mistake(newer.advising("Install a newer Scratch Judge."))
    given = _fields(table, TOP_KEYS, (*SECTIONS, "subtask", "inputs"))
    for section, keys in SECTIONS.items():
        with inside(section):
            if not isinstance(written := table.get(section, {}), dict):
                raise Mistake(
                    Message(
                        "problem.heading",
                        "Write [{heading}] on a line of its own, and its keys below it.",
                        heading=section,
                    )
                )
            given[section] = replace(getattr(base, section), **_fields(written, keys))
    if "subtask" in table:
        with inside("subtask"):
            given["subtasks"] = _subtasks(table["subtask"])
    if "inputs" in table:
        with inside("inputs"):
            given["inputs"] = read_parts(table["inputs"])
    settings = replace(base, **given)
    _refuse_contradictions(settings)
    return settings


def _fields(table: dict[str, Any], keys: Keys, headings: tuple[str, ...] = ()) -> dict[str, Any]:
    known = (*keys, *headings)
    for key in table:
        if key not in known and (misplaced := _where_it_belongs(key)):
            raise Mistake(misplaced, key)
    refuse_unknown_keys(table, known)
    fields = {}
    for key in table:
        if key in keys:
            with inside(key):
                fields[field_of(key)] = keys[key](table[key])
    return fields


def _where_it_belongs(key: str) -> Message | None:
    if key in TOP_KEYS:
        return Message(
            "problem.at-top", '"{key}" belongs at the top of the file, above the first heading in brackets.', key=key
        )
    headings = [f"[{name}]" for name, keys in {**SECTIONS, "[subtask]": SUBTASK_KEYS}.items() if key in keys]
    if not headings:
        return None
    return Message("problem.below", '"{key}" belongs below a line {headings}.', key=key, headings=either(headings))


def _subtasks(written: object) -> tuple[Subtask, ...]:
    if not isinstance(written, list) or not all(isinstance(table, dict) for table in written):
        raise Mistake(Message("subtask.brackets", "Begin each subtask with [[subtask]], in double brackets."))
    subtasks = []
    for index, table in enumerate(written):
        with inside(index):
            subtasks.append(_subtask(table, index + 1))
    if subtasks and not any(subtask.score for subtask in subtasks):
        raise Mistake(Message("subtask.no-score", "Give at least one subtask a score above 0."))
    return tuple(subtasks)


def _subtask(table: dict[str, Any], number: int) -> Subtask:
    given = _fields(table, SUBTASK_KEYS)
    for key, example in (("points", "points = [1, 2, 3]"), ("score", "score = 40")):
        if given.get(key, ()) == ():
            raise Mistake(Message("subtask.lacks", "This subtask needs a line such as {line}.", line=example))
    subtask = Subtask(**given)
    if any(required >= number for required in subtask.requires):
        raise Mistake(
            Message(
                "subtask.requires", "This is subtask {number}, and it can only require those above it.", number=number
            ),
            "requires",
        )
    if subtask.weights and (subtask.rule != "sum" or len(subtask.weights) != len(subtask.points)):
        raise Mistake(
            Message("subtask.weights", 'Weights need rule = "sum", and one number for each point.').plainly(
                'Weights need rule = "sum", and one number for each test.'
            ),
            "weights",
        )
    return subtask


def _refuse_contradictions(settings: Settings) -> None:
    if settings.input.into == "variables" and not settings.input.names:
        raise Mistake(
            Message("problem.input-names", 'Name the variables too, as in names = ["a", "b"].'), "input", "into"
        )
    if settings.output.from_ == "variables" and not settings.output.names:
        raise Mistake(
            Message("problem.output-names", 'Name the variables too, as in names = ["result"].'), "output", "from"
        )
    if settings.check.checker and settings.check.program:
        raise Mistake(
            Message("problem.two-checkers", 'Give either "checker" or "program", not both.'), "check", "program"
        )
