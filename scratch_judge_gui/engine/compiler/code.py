"""Pieces of Python source. Nothing from a project is ever among them: its texts are bound to made-up names."""

from __future__ import annotations

import math
from dataclasses import dataclass

from scratch_judge_gui.engine.compiler.kinds import BLANK, FLOAT, Kinds, kinds_of, only
from scratch_judge_gui.project import Value


@dataclass(frozen=True, slots=True)
class Code:
    """An expression that needs no brackets round it. A `simple` one is cheap enough to write twice."""

    text: str
    kinds: Kinds
    simple: bool = False
    constant: Value | None = None
    # Other ways to write it: cast to a number, or as a whole number and a constant that is added to it.
    as_number: str | None = None
    offset_from: tuple[Code, int] | None = None
    length_of: str | None = None
    finder: str | None = None  # of a list

    def __str__(self) -> str:
        return self.text

    def only(self, allowed: Kinds) -> bool:
        return only(self.kinds, allowed)


class Writer:
    """What a block's inline form may ask of the compiler."""

    def __init__(self) -> None:
        self.constants: dict[str, object] = {}
        self._names: dict[object, str] = {}
        self._temporaries = self._functions = 0

    def name(self, thing: object) -> str:
        """A global name for a function, a text or a table."""
        key = thing if isinstance(thing, str) else id(thing)
        if key not in self._names:
            hint = getattr(thing, "__name__", "k")
            self._names[key] = f"{hint if hint.isidentifier() else 'k'}_{len(self._names)}"
            self.constants[self._names[key]] = thing
        return self._names[key]

    def function_name(self, hint: str) -> str:
        self._functions += 1
        return f"{hint}{self._functions}"

    def counter(self) -> str:
        """A new global, which is 0 when a run begins."""
        name = f"count{len(self.constants)}"
        self.constants[name] = 0
        return name

    def constant(self, value: Value) -> Code:
        if isinstance(value, bool):
            text = repr(value)
        elif isinstance(value, float) and math.isfinite(value):
            text = f"({value!r})"
        else:
            text = self.name(value)
        return Code(text, kinds_of(value), simple=True, constant=value)

    def is_float(self, operand: Code, template: str) -> str | None:
        """The test that the operand, named by the template, is a float; None if it always is."""
        if operand.only(FLOAT):
            return None
        if operand.only(FLOAT | BLANK):
            return f"{template} is not {self.name('')}"  # CPython has one empty text
        return f"{template}.__class__ is float"

    def temporary(self) -> str:
        """A local name that holds until the statement ends."""
        self._temporaries += 1
        return f"x{self._temporaries}"

    def begin_statement(self) -> None:
        self._temporaries = 0

    def choose(self, test: str, fast: str, slow: str, *arguments: Code) -> str:
        """`fast if test else slow`, where the templates use each argument freely and it is computed once."""
        test, names = self._bind(test, arguments)
        return f"({fast.format(*names)} if {test} else {slow.format(*names)})"

    def branch(self, test: str, fast: str, slow: str | None, *arguments: Code) -> str:
        """The same for statements."""
        test, names = self._bind(test, arguments)
        otherwise = f"\nelse: {slow.format(*names)}" if slow else ""
        return f"if {test}: {fast.format(*names)}{otherwise}"

    def _bind(self, test: str, arguments: tuple[Code, ...]) -> tuple[str, list[str]]:
        """Gives the test with the arguments computed at its start, and their names."""
        names = [argument.text if argument.simple else self.temporary() for argument in arguments]
        unbound = [index for index, argument in enumerate(arguments) if not argument.simple]
        first = next((index for index in unbound if test.startswith(f"{{{index}}}")), None)
        text = test.format(*names)
        if first is not None:
            text = f"({names[first]} := {arguments[first]}){text.removeprefix(names[first])}"
        before = [f"({names[index]} := {arguments[index]}) is not None" for index in unbound if index != first]
        return " and ".join([*before, text]), names
