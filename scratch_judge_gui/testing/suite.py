"""The tests of one test folder, with their modes, modules and handlers."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from scratch_judge_gui.messages import Message

if TYPE_CHECKING:
    from scratch_judge_gui.testing.playing.casting import Troupe

_DEFAULT_SECONDS = 60


@dataclass(frozen=True, slots=True)
class CaseMode:
    """`results` is the number needed, if any. `session` is the name that an appended unit goes to."""

    kind: Literal["ANY", "EXPECT", "ASYNCH", "APPEND"]
    seconds: float = 0.0
    results: int | None = None
    session: str = ""

    def __call__(self) -> Self:
        """`Test.ANY()` is `Test.ANY`."""
        return self


def expect(numResults: int) -> CaseMode:
    """One unit, with exactly that many results."""
    return CaseMode("EXPECT", results=_count(numResults))


def asynch(gameSeconds: float | None = _DEFAULT_SECONDS, numResults: int | None = None) -> CaseMode:
    """A session that lasts until it has its results, or for that much game time."""
    seconds = _DEFAULT_SECONDS if gameSeconds is None else gameSeconds
    if finite_number(seconds, Message("mode.seconds", "The game seconds")) <= 0:
        refusal = Message("mode.no-time", "The game seconds must be above 0, but they are {got}.", got=repr(seconds))
        raise ValueError(refusal)
    return CaseMode("ASYNCH", float(seconds), None if numResults is None else _count(numResults))


def finite_number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise TypeError(Message("code.no-number", "{what} must be a number, not {got}.", what=what, got=repr(value)))
    if not math.isfinite(value):
        raise ValueError(Message("code.infinite", "{what} must be a finite number, not {got}.", what=what, got=value))
    return float(value)


def _count(value: object) -> int:
    number = finite_number(value, what := Message("mode.results", "The number of results"))
    if number < 0 or not number.is_integer():
        refusal = Message("mode.count", "{what} must be a whole number, 0 or more, but it is {n}.", what=what, n=value)
        raise ValueError(refusal)
    return int(number)


Body = Callable[[], object]


@dataclass(eq=False)
class CaseModule:
    path: str
    setup: Callable[[Case], object] | None = None
    teardown: Callable[[Case], object] | None = None
    url: str | None = None
    data: Any = field(default_factory=dict)
    tests: list[Case] = field(default_factory=list, repr=False)

    @property
    def passes(self) -> int:
        return sum(test.state == "passed" for test in self.tests)

    @property
    def failures(self) -> int:
        return sum(test.state == "failed" for test in self.tests)

    @property
    def passed(self) -> bool:
        return not self.failures


@dataclass(eq=False)
class Case:
    """A queued test."""

    name: str
    mode: CaseMode
    body: Body
    module: CaseModule
    turbo: bool = False
    worth: float = 1.0
    has_roles: bool = False
    is_repeatable: bool = False  # It runs none of the teacher's code.
    state: Literal["pending", "running", "passed", "failed"] = "pending"


class Totals(NamedTuple):
    modules: int
    tests: int
    passes: int
    failures: int


class Suite:
    """`bodiless` has each `Test(...)` that still waits to be used as a decorator, with its name and place.

    With `alone`, one test is being tried without the others, so `REQUIRE` asks nothing of them.
    `solution` is the project whose names are roles, and `role_names` are the kind and names of each that is used.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tests: dict[str, Case] = {}
        self.modules: list[CaseModule] = []
        self.listening: list[Body] = []
        self.at_start: list[Body] = []
        self.at_finish: list[Callable[[Totals], object]] = []
        self.bodiless: dict[object, tuple[str, str]] = {}
        self.started = False
        self.alone = False
        self.solution: Troupe | None = None
        self.role_names: list[tuple[str, tuple[str, ...]]] = []
        self.takes_roles = False  # for the tests that are defined from now on

    def declare(self, module: CaseModule) -> None:
        if any(other.path == module.path for other in self.modules):
            twice = Message("suite.module-twice", 'The module "{name}" is declared twice.', name=module.path)
            raise ValueError(twice.advising("Give one of them another name."))
        self.modules.append(module)

    def queue(self, name: str, mode: CaseMode, body: Body, turbo: bool, worth: float) -> None:
        if name in self.tests:
            twice = Message("suite.test-twice", 'There are two tests named "{name}".', name=name)
            raise ValueError(twice.advising("Give one of them another name."))
        if not self.modules:
            self.declare(CaseModule("Tests"))
        self.tests[name] = test = Case(name, mode, body, self.modules[-1], turbo, worth, self.takes_roles)
        test.module.tests.append(test)

    def totals(self) -> Totals:
        modules = self.modules
        return Totals(len(modules), len(self.tests), sum(m.passes for m in modules), sum(m.failures for m in modules))


_current: Suite | None = None


def make_current(suite: Suite) -> None:
    global _current
    _current = suite


def current_suite() -> Suite:
    if _current is None:
        raise RuntimeError("Behaviour tests are run by Scratch Judge. Try: scj -p PROJECT -d FOLDER")
    return _current
