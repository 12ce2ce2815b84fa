"""Reads a behaviour.toml."""

import re
import tomllib
from pathlib import Path
from typing import Any

from ...errors import JudgeError
from . import values
from .mistakes import Mistake, inside, line_of, refuse_unknown_keys
from .model import FORMAT_VERSION, Check, Scenario, Subject, Suite
from .steps import parse_step

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")


def read(path: Path) -> Suite:
    """Raises JudgeError with the file's name and the line at fault."""
    return parse(read_text(path), path)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise JudgeError(f"{path}, line {line}: This is not UTF-8 text. Save the file again as UTF-8.") from None
    except OSError as error:
        raise JudgeError(f"{path} cannot be read: {error.strerror}.") from None


def parse(text: str, path: Path) -> Suite:
    try:
        return _parse_suite(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise JudgeError(f"{path}, {_explain_syntax(text, str(error))}") from None
    except Mistake as mistake:
        raise JudgeError(f"{path}, line {line_of(text, mistake.place)}: {mistake}") from None


def _explain_syntax(text: str, message: str) -> str:
    lines = text.rstrip("\n").split("\n")
    position = _POSITION.search(message)
    number = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    if re.search("[“”„‘’]", lines[number - 1]):
        advice = 'Use straight quotes ("), not curly ones.'
    elif "\N{NO-BREAK SPACE}" in lines[number - 1]:
        advice = "It has a no-break space, as text copied from a web page may. Type its spaces again."
    elif lines[number - 1].startswith("```"):
        advice = "Delete the lines that begin with ```."
    elif message.startswith("Unclosed array"):
        advice = "Is a comma missing at the end of the step before, or a ] after the last step?"
    elif "\\" in lines[number - 1]:
        advice = "Write / in place of \\ in a path."
    else:
        advice = "Look for a missing quote, comma or bracket. A step stays on one line."
    return f"line {number}: This line cannot be read ({_POSITION.sub('', message)}). {advice}"


def _parse_suite(table: dict[str, Any]) -> Suite:
    # First, because a newer file's other keys would only give misleading messages.
    with inside("format"):
        if (version := values.count(table.get("format", FORMAT_VERSION))) > FORMAT_VERSION:
            raise Mistake(
                f"This file has format {version}, and this Scratch Judge reads up to format {FORMAT_VERSION}. "
                "Install a newer Scratch Judge."
            )
    refuse_unknown_keys(table, ("format", "solution", "test"))
    with inside("solution"):
        solution = values.name(table["solution"]) if "solution" in table else None
    written = table.get("test", [])
    if not isinstance(written, list) or not all(isinstance(test, dict) for test in written):
        raise Mistake("Begin each test with [[test]], in double brackets.", "test")
    tests: list[Scenario] = []
    for index, test in enumerate(written):
        with inside("test", index):
            tests.append(_parse_test(test, [earlier.name for earlier in tests], solution))
    return Suite(tuple(tests), solution)


def _parse_test(table: dict[str, Any], taken: list[str], solution: str | None) -> Scenario:
    for key in ("format", "solution"):
        if key in table:
            raise Mistake(f'"{key}" belongs at the top of the file, above the first [[test]].', key)
    refuse_unknown_keys(table, ("name", "steps"))
    for key, example in (("name", '"The cat moves"'), ("steps", '["green flag"]')):
        if key not in table:
            raise Mistake(f"This test needs a line such as {key} = {example}.")
    with inside("name"):
        if (name := values.name(table["name"])) in taken:
            raise Mistake(f'There is already a test named "{name}". Give each test its own name.')
    if not isinstance(table["steps"], list):
        raise Mistake('Put the steps in brackets, as in steps = ["green flag"].', "steps")
    steps = []
    for index, written in enumerate(table["steps"]):
        with inside("steps", index):
            steps.append(step := parse_step(written))
            if isinstance(step, Check) and step.subject is Subject.DRAWING and solution is None:
                raise Mistake('Name your own project at the top of the file, as in solution = "solution.sb3".')
    return Scenario(name, tuple(steps))
