"""Reads a rubric.toml."""

from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from scratch_judge_gui.analysis.features import BLOCK_PREFIX, FEATURES
from scratch_judge_gui.analysis.thinking import SKILLS, TOP_LEVEL
from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake, inside, refuse_unknown_keys
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.files.toml import parse_toml
from scratch_judge_gui.messages import Message
from scratch_judge_gui.project.labels import LABELS
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.rubric.model import FORMAT_VERSION, ByEye, Criterion, Has, Item, Keeps, Rubric, Thinking

MOST_LEVELS = 9  # Each has a number key.

_TOP_KEYS = ("format", "starter", "solution")
# Each key that makes an item what it is, with those that may go with it.
_CRITERIA = {
    "has": ("at_least", "at_most", "sprite"),
    "keeps": ("sprite",),
    "thinking": ("at_least", "sprite"),
    "by_eye": (),
}
_Value = TypeVar("_Value")


def read(path: Path) -> Rubric:
    """Raises JudgeError with the file's name and the line at fault."""
    return parse(read_text(path), path)


def parse(text: str, path: Path) -> Rubric:
    return parse_toml(text, path, _rubric, {})


def _optional(table: dict[str, Any], key: str, check: Callable[[object], _Value]) -> _Value | None:
    with inside(key):
        return check(table[key]) if key in table else None


def _rubric(table: dict[str, Any]) -> Rubric:
    # First, because a newer file's other keys would only give misleading messages.
    if (version := _optional(table, "format", values.whole) or FORMAT_VERSION) > FORMAT_VERSION:
        newer = Message(
            "rubric.newer",
            "This file has format {its}, and this Scratch Judge reads up to format {ours}.",
            its=version,
            ours=FORMAT_VERSION,
        )
        raise Mistake(newer.advising("Install a newer Scratch Judge."), "format")
    refuse_unknown_keys(table, (*_TOP_KEYS, "item"))
    starter, solution = _optional(table, "starter", values.path), _optional(table, "solution", values.path)
    written = table.get("item", [])
    if not isinstance(written, list) or not all(isinstance(item, dict) for item in written):
        raise Mistake(Message("rubric.brackets", "Begin each item with [[item]], in double brackets."), "item")
    items: dict[str, Item] = {}
    for index, each in enumerate(written):
        with inside("item", index):
            item = _item(each)
            if items.setdefault(loosely(item.name), item) is not item:
                twice = Message("rubric.name-taken", 'There is already an item named "{name}".', name=item.name)
                raise Mistake(twice.advising("Give each item its own name."), "name")
            if isinstance(item.criterion, Keeps) and starter is None:
                example = 'starter = "starter.sb3"'
                why = Message(
                    "rubric.no-starter", "Name the starter at the top of the file, as in {line}.", line=example
                )
                raise Mistake(why, "keeps")
    return Rubric(tuple(items.values()), starter, solution)


def _item(table: dict[str, Any]) -> Item:
    for key in _TOP_KEYS:
        if key in table:
            late = Message("rubric.top", '"{key}" belongs at the top of the file, above the first [[item]].', key=key)
            raise Mistake(late, key)
    refuse_unknown_keys(table, ("name", "worth", *_CRITERIA, *_CRITERIA["has"]))
    given = [key for key in table if key in _CRITERIA]
    if (name := _optional(table, "name", values.name)) is None or not given:
        line = 'has = "loops"' if name else 'name = "Uses a loop"'
        raise Mistake(Message("rubric.lacks", "This item needs a line such as {line}.", line=line))
    for key in table:
        if key not in ("name", "worth", given[0], *_CRITERIA[given[0]]):
            clash = Message("rubric.clash", '"{key}" does not go with "{other}".', key=key, other=given[0])
            raise Mistake(clash.advising("Delete one, or begin a new [[item]]."), key)
    worth = _optional(table, "worth", values.amount)
    return Item(
        name, _criterion(given[0], table), 1 if worth is None else worth, _optional(table, "sprite", values.name)
    )


def _criterion(key: str, table: dict[str, Any]) -> Criterion:
    least, most = _optional(table, "at_least", _count), _optional(table, "at_most", _count)
    if least is not None and most is not None and least > most:
        raise Mistake(Message("rubric.bounds", "at_most is less than at_least, so nobody could pass."), "at_most")
    if least == 0 and most is None:
        raise Mistake(Message("rubric.zero", "Everybody has at least 0. To forbid it, write at_most = 0."), "at_least")
    with inside(key):
        if key == "has":
            return Has(_feature(table[key]), least, most)
        if key == "by_eye":
            return ByEye(_levels(table[key]))
        if key == "keeps":
            values.choice(table[key], ["starter"])
            return Keeps()
        skills = _skills(table[key])
    if least is not None and least > (highest := TOP_LEVEL * len(skills)):
        raise Mistake(Message("rubric.too-high", "These levels add up to {most} at most.", most=highest), "at_least")
    return Thinking(skills, least)


def _count(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < 0:
        raise Mistake(Message("rubric.count", "Write a whole number here, 0 or more, with no quotes."))
    return int(values.amount(value))


def _feature(value: object) -> str:
    written = values.text(value).strip()
    if not written.lower().startswith(BLOCK_PREFIX):
        return values.choice(written, [*FEATURES, f"{BLOCK_PREFIX}OPCODE"])
    # A misspelt opcode would fail everybody, or pass everybody with at_most.
    opcodes = {opcode.lower(): opcode for opcode in LABELS}
    wanted = written[len(BLOCK_PREFIX) :].strip()
    if wanted.lower() in opcodes:
        return BLOCK_PREFIX + opcodes[wanted.lower()]
    unknown = Message("rubric.opcode", 'Scratch has no block "{opcode}".', opcode=wanted)
    if nearest := get_close_matches(wanted.lower(), opcodes, n=1):
        raise Mistake(unknown.advising('Did you mean "{nearest}"?', nearest=opcodes[nearest[0]]))
    raise Mistake(unknown.advising('Write its opcode, as in "block:motion_movesteps".'))


def _levels(value: object) -> tuple[str, ...]:
    levels = values.names(value)
    if not 2 <= len(levels) <= MOST_LEVELS:
        why = Message(
            "rubric.levels",
            'List 2 to {most} levels, from no credit to full, as in ["Not yet", "Partly", "Fully"].',
            most=MOST_LEVELS,
        )
        raise Mistake(why)
    if len(set(map(loosely, levels))) < len(levels):
        raise Mistake(Message("rubric.level-twice", "A level is in this list twice. Keep one."))
    return levels


def _skills(value: object) -> tuple[str, ...]:
    written = [name.lower().replace("synchroniz", "synchronis") for name in values.names(value)]
    if not (skills := {values.choice(name, ["all", *SKILLS]) for name in written}):
        raise Mistake(Message("rubric.no-skills", 'Write "all", or name a skill such as "logic".'))
    return tuple(skill for skill in SKILLS if skills & {skill, "all"})
