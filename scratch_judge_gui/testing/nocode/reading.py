"""Reads a behaviour.toml."""

from pathlib import Path
from typing import Any

from scratch_judge_gui.files.mistakes import Mistake, inside, refuse_unknown_keys
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.files.toml import parse_toml
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing.nocode import values
from scratch_judge_gui.testing.nocode.model import FORMAT_VERSION, Check, NoCodeSuite, Scenario, Subject
from scratch_judge_gui.testing.nocode.steps import parse_step
from scratch_judge_gui.testing.record import filled

_ADVICE: dict[str, str] = {
    "Unclosed array": Message(
        "tests.unclosed", "Is a comma missing at the end of the step before, or a ] after the last step?"
    ),
    "": Message("tests.syntax", "Look for a missing quote, comma or bracket. A step stays on one line."),
}
_NEWER = Message(
    "tests.newer", "This file has format {its}, and this Scratch Judge reads up to format {ours}.", its="", ours=""
)
_NO_SOLUTION = Message(
    "tests.no-solution", 'Name your own project at the top of the file, as in solution = "solution.sb3".'
)


def read(path: Path) -> NoCodeSuite:
    """Raises JudgeError with the file's name and the line at fault."""
    return parse(read_text(path), path)


def parse(text: str, path: Path) -> NoCodeSuite:
    return parse_toml(text, path, _parse_suite, _ADVICE)


def _parse_suite(table: dict[str, Any]) -> NoCodeSuite:
    # First, because a newer file's other keys would only give misleading messages.
    with inside("format"):
        if (version := values.count(table.get("format", 1))) > FORMAT_VERSION:
            raise Mistake(filled(_NEWER, its=version, ours=FORMAT_VERSION).advising("Install a newer Scratch Judge."))
    refuse_unknown_keys(table, ("format", "solution", "test"))
    with inside("solution"):
        solution = values.name(table["solution"]) if "solution" in table else None
    written = table.get("test", [])
    if not isinstance(written, list) or not all(isinstance(test, dict) for test in written):
        raise Mistake(Message("tests.brackets", "Begin each test with [[test]], in double brackets."), "test")
    tests: list[Scenario] = []
    for index, test in enumerate(written):
        with inside("test", index):
            tests.append(_parse_test(test, [earlier.name for earlier in tests], solution, version))
    if "format" not in table and any(test.needs_format_2 for test in tests):
        return _parse_suite({**table, "format": 2})
    return NoCodeSuite(tuple(tests), solution, version)


def _parse_test(table: dict[str, Any], taken: list[str], solution: str | None, version: int) -> Scenario:
    for key in ("format", "solution"):
        if key in table:
            late = Message("tests.top", '"{key}" belongs at the top of the file, above the first [[test]].', key=key)
            raise Mistake(late, key)
    refuse_unknown_keys(table, ("name", "steps", "worth"))
    for key, example in (("name", 'name = "The cat moves"'), ("steps", 'steps = ["green flag"]')):
        if key not in table:
            raise Mistake(Message("tests.lacks", "This test needs a line such as {line}.", line=example))
    with inside("name"):
        if (name := values.name(table["name"])) in taken:
            twice = Message("tests.name-taken", 'There is already a test named "{name}".', name=name)
            raise Mistake(twice.advising("Give each test its own name."))
    if not isinstance(table["steps"], list):
        raise Mistake(Message("tests.steps", 'Put the steps in brackets, as in steps = ["green flag"].'), "steps")
    steps = []
    for index, written in enumerate(table["steps"]):
        with inside("steps", index):
            steps.append(step := parse_step(written, version))
            if isinstance(step, Check) and step.subject is Subject.DRAWING and solution is None:
                raise Mistake(_NO_SOLUTION)
    with inside("worth"):
        return Scenario(name, tuple(steps), values.worth(table.get("worth", 1)))
