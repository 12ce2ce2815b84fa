"""Writes a problem.toml, and leaves alone what has not changed in it."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from scratch_judge_gui.files.saving import nothing_saved, save_text
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.files.toml import TOKEN
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem.layouts.listing import child
from scratch_judge_gui.problem.settings.input_parts import PART_KEYS
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE, InputPart, Settings, Subtask
from scratch_judge_gui.problem.settings.reading import (
    DEFAULTS,
    SECTIONS,
    SUBTASK_KEYS,
    TOP_KEYS,
    field_of,
    parse_settings,
)

_BLANK_SUBTASK = Subtask((), -1)


def write_settings(folder: Path, settings: Settings, base: Settings = DEFAULTS) -> None:
    """Writes what differs from `base`, which is a `Problem`'s `imported` where there is one.

    Raises JudgeError, and changes nothing, if the file as it is or as it would be has a mistake.
    """
    existing = child(folder, SETTINGS_FILE)
    path = existing or folder / SETTINGS_FILE
    try:
        old_text = read_text(path) if existing else ""
        old = parse_settings(old_text, path, base)
        if existing and old == settings:
            return
        text = _with_lost_comments(_updated(old_text, old, settings, base), old_text)
        parse_settings(text, path, base)
    except JudgeError as error:
        raise nothing_saved(error.message) from None
    save_text(path, text)


def _updated(text: str, old: Settings, new: Settings, base: Settings) -> str:
    # Imported late: it is slow to load, and judging does not need it.
    import tomlkit

    document: Any = tomlkit.parse(text.rstrip("\n") + "\n" if text else "")
    _update(document, TOP_KEYS, old, new, base)
    for section, keys in SECTIONS.items():
        if getattr(old, section) != getattr(new, section):
            sides = getattr(old, section), getattr(new, section), getattr(base, section)
            for key in keys:
                # tomlkit loses its way in a table of scattered dotted keys once one is deleted, so it is fetched anew.
                if getattr(sides[0], field_of(key)) != getattr(sides[1], field_of(key)):
                    _update(document.setdefault(section, tomlkit.table()), [key], *sides)
    if old.subtasks != new.subtasks:
        _update_subtasks(document, old.subtasks, new.subtasks, base.subtasks)
    if old.inputs != new.inputs:
        _update_inputs(document, old.inputs, new.inputs)
    return str(document.as_string()).strip("\n") + "\n"


def _update(table: Any, keys: Iterable[str], old: object, new: object, default: object) -> None:
    for key in keys:
        field = field_of(key)
        if (value := getattr(new, field)) == getattr(old, field):
            continue
        if value is None or value == getattr(default, field):
            table.pop(key, None)
        else:
            table[key] = _plain(value)


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _update_subtasks(
    document: Any, old: tuple[Subtask, ...], new: tuple[Subtask, ...], base: tuple[Subtask, ...]
) -> None:
    import tomlkit
    from tomlkit.items import AoT

    if new == base or not new or not isinstance(document.get("subtask"), AoT):
        document.pop("subtask", None)
        old = ()
    if new == base:
        return
    if not old:
        # An empty list takes away the subtasks of another judge's config file.
        document["subtask"] = tomlkit.aot() if new else []
    tables = document["subtask"]
    kept = list(old)
    # Deleted subtasks go first, so that the others keep their own comments.
    for index in reversed(range(len(kept))):
        if len(kept) > len(new) and kept[index] not in new:
            del tables[index], kept[index]
    while len(kept) > len(new):
        del tables[len(kept) - 1], kept[-1]
    for index, subtask in enumerate(new):
        if index < len(kept):
            _update(tables[index], SUBTASK_KEYS, kept[index], subtask, _BLANK_SUBTASK)
        else:
            _update(table := tomlkit.table(), SUBTASK_KEYS, _BLANK_SUBTASK, subtask, _BLANK_SUBTASK)
            tables.append(table)


def _update_inputs(document: Any, old: tuple[InputPart, ...], new: tuple[InputPart, ...]) -> None:
    import tomlkit
    from tomlkit.items import AoT

    if len(old) != len(new) or not isinstance(document.get("inputs"), AoT):
        document.pop("inputs", None)
        old = (InputPart(),) * len(new)
        if new:
            document["inputs"] = tomlkit.aot()
        for _ in new:
            document["inputs"].append(tomlkit.table())
    for index, (before, after) in enumerate(zip(old, new, strict=True)):
        _update(document["inputs"][index], PART_KEYS, before, after, InputPart())


def _with_lost_comments(text: str, old_text: str) -> str:
    """The comments of deleted keys and subtasks go to the end."""
    return text + "".join(f"{comment}\n" for comment in (_comments(old_text) - _comments(text)).elements())


def _comments(text: str) -> Counter[str]:
    return Counter(token.rstrip() for token in TOKEN.findall(text) if token[0] == "#")
