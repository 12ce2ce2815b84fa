"""The tests, modules and handlers of one test folder."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from scratch_judge_gui.testing.modes import CaseMode

if TYPE_CHECKING:
    from scratch_judge_gui.testing.session import GameSession

Body = Callable[[], object]
Listening = Callable[["GameSession"], None]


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
    state: Literal["pending", "running", "passed", "failed"] = "pending"


class Totals(NamedTuple):
    modules: int
    tests: int
    passes: int
    failures: int


class Suite:
    """`bodiless` has each `Test(...)` that still waits to be used as a decorator, with its name and place.

    With `alone`, one test is being tried without the others, so `REQUIRE` asks nothing of them.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.tests: dict[str, Case] = {}
        self.modules: list[CaseModule] = []
        self.listening: list[Listening] = []
        self.at_start: list[Callable[[], object]] = []
        self.at_finish: list[Callable[[Totals], object]] = []
        self.bodiless: dict[object, tuple[str, str]] = {}
        self.session: GameSession | None = None
        self.started = False
        self.alone = False

    def declare(self, module: CaseModule) -> None:
        if any(other.path == module.path for other in self.modules):
            raise ValueError(f'The module "{module.path}" is declared twice. Give one of them another name.')
        self.modules.append(module)

    def queue(self, name: str, mode: CaseMode, body: Body, turbo: bool) -> None:
        if name in self.tests:
            raise ValueError(f'There are two tests named "{name}". Give one of them another name.')
        if not self.modules:
            self.declare(CaseModule("Tests"))
        self.tests[name] = test = Case(name, mode, body, self.modules[-1], turbo)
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


def current_session() -> GameSession:
    if (session := current_suite().session) is None:
        raise RuntimeError("No test is running yet. Move this into a test or a handler.")
    return session
