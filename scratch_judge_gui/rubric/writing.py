"""Writes a rubric.toml, and leaves alone what has not changed in it, such as the teacher's comments."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import tomlkit

from scratch_judge_gui.analysis.thinking import SKILLS
from scratch_judge_gui.files.saving import nothing_saved, save_text
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.rubric.model import FORMAT_VERSION, ByEye, Has, Item, Keeps, Rubric, Thinking
from scratch_judge_gui.rubric.reading import parse

# The comments right above an item's heading belong to that item, and move with it.
_ITEM_START = re.compile(r"""^(?:[ \t]*#.*\n)*[ \t]*\[\[[ \t]*["']?item["']?[ \t]*\]\]""", re.MULTILINE)
_LIKENESSES: tuple[Callable[[int, Item], object], ...] = (
    lambda place, item: item.name,
    lambda place, item: item.criterion,
    lambda place, item: place,
)


def write(path: Path, rubric: Rubric) -> None:
    """Raises JudgeError, and changes nothing, if the file as it is or as it would be has a mistake."""
    old_text = read_text(path) if path.exists() else f"format = {FORMAT_VERSION}\n"
    try:
        text = _updated(old_text, parse(old_text, path), rubric)
        parse(text, path)
    except JudgeError as error:
        raise nothing_saved(error.message) from None
    save_text(path, text)


def _updated(text: str, old: Rubric, new: Rubric) -> str:
    if old == new:
        return text
    starts = [match.start() for match in _ITEM_START.finditer(text)]
    if len(starts) != len(old.items):
        raise JudgeError(Message("rubric.heading", "Each item must begin with [[item]] on a line of its own."))
    head, *passages = (text[start:end] for start, end in zip([0, *starts], [*starts, len(text)], strict=True))
    document: Any = tomlkit.parse(head.rstrip() + "\n")
    document.pop("item", None)  # An empty list, which would clash with the headings.
    _change(document, _top_keys(old), _top_keys(new))
    parts = [document.as_string()]
    for item, origin in zip(new.items, _origins(old.items, new.items), strict=True):
        document = tomlkit.parse("[[item]]\n" if origin is None else passages[origin].rstrip() + "\n")
        _change(document["item"][0], {} if origin is None else _keys(old.items[origin]), _keys(item))
        parts.append(document.as_string())
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"


def _origins(old: tuple[Item, ...], new: tuple[Item, ...]) -> list[int | None]:
    """Which old item each new one comes from: the one with its name, else with its criterion, else in its place."""
    origins: list[int | None] = [None] * len(new)
    for likeness in _LIKENESSES:
        taken = set(origins)
        free = {likeness(place, item): place for place, item in enumerate(old) if place not in taken}
        for place, item in enumerate(new):
            if origins[place] is None:
                origins[place] = free.pop(likeness(place, item), None)
    return origins


def _change(table: Any, old: Mapping[str, object], new: Mapping[str, object]) -> None:
    for key in {**new, **old}:
        if new.get(key) != old.get(key):
            if new.get(key) is None:
                del table[key]
            else:
                table[key] = new[key]


def _top_keys(rubric: Rubric) -> dict[str, object]:
    return {"starter": rubric.starter, "solution": rubric.solution}


def _keys(item: Item) -> dict[str, object]:
    keys: dict[str, object] = {"name": item.name}
    match item.criterion:
        case Has(feature, at_least, at_most):
            keys |= {"has": feature, "at_least": at_least, "at_most": at_most}
        case Keeps():
            keys["keeps"] = "starter"
        case Thinking(skills, at_least):
            keys |= {"thinking": "all" if set(skills) == SKILLS.keys() else list(skills), "at_least": at_least}
        case ByEye(levels):
            keys["by_eye"] = list(levels)
    worth = int(item.worth) if float(item.worth).is_integer() else item.worth
    return keys | {"sprite": item.sprite, "worth": None if worth == 1 else worth}
