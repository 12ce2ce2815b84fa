"""Writes a behaviour.toml, and leaves alone what has not changed in it, such as the teacher's comments."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array

from scratch_judge_gui.files.saving import save_text
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.files.toml import TOKEN
from scratch_judge_gui.messages import JudgeError, Message, joined
from scratch_judge_gui.testing.nocode.model import NoCodeSuite, Scenario, Step
from scratch_judge_gui.testing.nocode.reading import parse
from scratch_judge_gui.testing.nocode.steps import spell_step

# The comments right above a test's heading belong to that test, and move with it.
_TEST_START = re.compile(r"""^(?:[ \t]*#.*\n)*[ \t]*\[\[[ \t]*["']?test["']?[ \t]*\]\]""", re.MULTILINE)
_NEW_TEST = '[[test]]\nname = ""\nsteps = [\n]\n'
_LIKENESSES: tuple[Callable[[int, Scenario], object], ...] = (
    lambda place, test: test.name,
    lambda place, test: test.steps,
    lambda place, test: place,
)


def write(path: Path, suite: NoCodeSuite) -> None:
    """Raises JudgeError, and changes nothing, if the file as it is or as it would be has a mistake."""
    old_text = read_text(path) if path.exists() else f"format = {suite.version}\n"
    try:
        text = _updated(old_text, parse(old_text, path), suite)
        parse(text, path)
    except JudgeError as error:
        raise JudgeError(joined((Message("tests.not-saved", "Nothing was saved."), error.message))) from None
    save_text(path, text)


def _updated(text: str, old: NoCodeSuite, new: NoCodeSuite) -> str:
    starts = [match.start() for match in _TEST_START.finditer(text)]
    if len(starts) != len(old.tests):
        refusal = Message("tests.heading", "Each test in the file must begin with [[test]] on a line of its own.")
        raise JudgeError(refusal)
    head, *passages = (text[start:end] for start, end in zip([0, *starts], [*starts, len(text)], strict=True))
    parts = [head if (new, new.version) == (old, old.version) else _updated_head(head, old, new)]
    for test, origin in zip(new.tests, _origins(old.tests, new.tests), strict=True):
        passage, before = (_NEW_TEST, Scenario("")) if origin is None else (passages[origin], old.tests[origin])
        parts.append(_updated_test(passage, before, test))
    return "\n\n".join(part.strip("\n") for part in parts if part.strip()) + "\n"


def _updated_head(head: str, old: NoCodeSuite, new: NoCodeSuite) -> str:
    document = tomlkit.parse(head.rstrip() + "\n")
    if new.solution is None:
        document.pop("solution", None)
    elif new.solution != old.solution:
        document["solution"] = new.solution
    version = 2 if any(test.needs_format_2 for test in new.tests) else new.version
    if version != old.version:
        document["format"] = version
    return document.as_string()


def _origins(old: tuple[Scenario, ...], new: tuple[Scenario, ...]) -> list[int | None]:
    """Which old test each new one comes from: the one with its name, else with its steps, else in its place."""
    origins: list[int | None] = [None] * len(new)
    for likeness in _LIKENESSES:
        free = {likeness(place, test): place for place, test in enumerate(old) if place not in origins}
        for place, test in enumerate(new):
            if origins[place] is None:
                origins[place] = free.pop(likeness(place, test), None)
    return origins


def _updated_test(passage: str, old: Scenario, new: Scenario) -> str:
    if old == new:
        return passage
    document: Any = tomlkit.parse(passage.rstrip() + "\n")
    table = document["test"][0]
    if old.name != new.name:
        table["name"] = new.name
    if new.worth == 1 != old.worth:
        del table["worth"]
    elif old.worth != new.worth:
        table["worth"] = int(new.worth) if new.worth == int(new.worth) else new.worth
    if old.steps != new.steps:
        table["steps"] = tomlkit.array(_steps_text(step_comments(table["steps"]), old.steps, new.steps))
    return str(document.as_string())


def _steps_text(comments: list[tuple[list[str], str]], old: tuple[Step, ...], new: tuple[Step, ...]) -> str:
    """A step keeps its comments when it is changed. Those of a deleted step stay where it was."""
    lines: list[str] = []
    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        notes = comments[old_start:old_end]
        for step in new[start:end]:
            above, beside = notes.pop(0) if notes else ([], "")
            lines += [*above, f"{_inline(spell_step(step))},  {beside}".rstrip()]
        lines += [comment for above, beside in notes for comment in (*above, beside) if comment]
    return "[\n" + "".join(f"    {line}\n" for line in (*lines, *comments[-1][0])) + "]"


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else tomlkit.item(value).as_string()


def step_comments(steps: Array | AoT) -> list[tuple[list[str], str]]:
    """For each step, the comments above it and the one beside it. The last entry has those below all steps."""
    entries: list[tuple[list[str], str]] = []
    above: list[str] = []
    if isinstance(steps, AoT):
        pieces = [TOKEN.findall(table.as_string()) for table in steps]
        return [*(([token for token in piece if token[0] == "#"], "") for piece in pieces), ([], "")]
    depth, in_step, on_a_steps_line = 0, False, False
    for token in TOKEN.findall(steps.as_string()[1:-1]):
        if token == "\n":
            on_a_steps_line = False
        elif token[0] == "#" and on_a_steps_line and not entries[-1][1]:
            entries[-1] = (entries[-1][0], token)
        elif token[0] == "#":
            above.append(token)
        elif token == "," and depth == 0:
            in_step = False
        else:
            if not in_step:
                entries.append((above, ""))
                above = []
            in_step = on_a_steps_line = True
            depth += (token in "[{") - (token in "]}")
    return [*entries, (above, "")]
