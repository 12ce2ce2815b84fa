"""`Test` defines tests, appends units and declares modules. `REQUIRE` makes a test depend on those before it."""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from scratch_judge_gui.messages import Message
from scratch_judge_gui.project import read_project_file
from scratch_judge_gui.testing.errors import Abort, place_of_frame
from scratch_judge_gui.testing.record import filled
from scratch_judge_gui.testing.session import current_session, running_session
from scratch_judge_gui.testing.suite import (
    Case,
    CaseMode,
    CaseModule,
    Suite,
    asynch,
    current_suite,
    expect,
    finite_number,
)

_Function = TypeVar("_Function", bound=Callable[..., object])
_NOT_GIVEN: Any = object()
_NO_MODE = Message("mode.bad", "The mode must be Test.ANY, Test.EXPECT, Test.ASYNCH or Test.APPEND, not {got}.", got="")
_NO_TEST = Message("require.bad", "REQUIRE needs the name of a test, or one of ^ * @ @^ @path, but has {got}.", got="")


class _Test:
    ANY = CaseMode("ANY")
    EXPECT = staticmethod(expect)
    ASYNCH = staticmethod(asynch)

    @staticmethod
    def APPEND(name: str) -> CaseMode:
        """One more unit of the session of that name, or of whichever is open for "^"."""
        if _checked_name(name, "Test.APPEND") != "^" and name not in current_suite().tests:
            unknown = Message("append.unknown", 'Test.APPEND names "{name}", but no such test is defined.', name=name)
            raise ValueError(unknown.advising("Letter case counts."))
        return CaseMode("APPEND", session=name)

    def __call__(
        self,
        name: str,
        mode: CaseMode | Callable[..., object] | None = None,
        function: Callable[..., object] | None = None,
        settings: Any = _NOT_GIVEN,
        *,
        turbo: bool = False,
        worth: float = 1,
    ) -> Callable[[_Function], _Function]:
        """Without `function`, it is a decorator. `settings`, if given, is the function's argument."""
        suite = current_suite()
        _checked_name(name, Message("code.test", "A test"))
        if mode is expect or mode is self.APPEND:
            raise TypeError(Message("mode.bare", "Test.EXPECT and Test.APPEND need an argument, as in Test.EXPECT(2)."))
        if mode is self.ASYNCH:
            return self(name, asynch(), function, settings, turbo=turbo, worth=worth)
        if function is None and callable(mode) and not isinstance(mode, CaseMode):
            return self(name, None, mode, settings, turbo=turbo, worth=worth)
        if not isinstance(mode, CaseMode | None):
            raise TypeError(filled(_NO_MODE, got=repr(mode)))
        if finite_number(worth, what := Message("code.worth", "A test’s worth")) <= 0:
            raise ValueError(Message("code.worthless", "{what} must be above 0, not {got}.", what=what, got=worth))
        chosen, ticket = mode or self.ANY, object()

        def define(function: _Function) -> _Function:
            suite.bodiless.pop(ticket, None)
            check_function(function, Message("code.body", 'The body of "{name}"', name=name))
            body = function if settings is _NOT_GIVEN else partial(function, settings)
            if chosen.kind != "APPEND":
                suite.queue(name, chosen, body, bool(turbo), float(worth))
            elif session := running_session():
                session.append(chosen.session, name, body)
            return function

        if function is not None:
            define(function)
        elif running_session() is None:
            suite.bodiless[ticket] = name, place_of_frame(inspect.currentframe(), suite.folder)
        return define

    @staticmethod
    def module(
        path: str,
        setup: Callable[[Case], object] | None = None,
        teardown: Callable[[Case], object] | None = None,
        url: str | None = None,
        data: Any = None,
    ) -> CaseModule:
        """The tests defined after this belong to it."""
        suite = current_suite()
        if running_session():
            raise Abort(Message("module.in-test", "A module cannot be declared inside a test."))
        for function in (setup, teardown):
            if function is not None:
                check_function(function, Message("code.setup", "A setup or teardown"))
        _checked_name(path, Message("code.module", "A module"))
        module = CaseModule(path, setup, teardown, url, {} if data is None else data)
        suite.declare(module)
        return module

    @staticmethod
    def roles(solution: str | Path) -> None:
        """In the tests defined after this, names are the solution's, and stand for whatever plays that part."""
        from scratch_judge_gui.testing.playing.casting import troupe_of  # Slow to import.

        suite = current_suite()
        suite.solution, suite.takes_roles = troupe_of(read_project_file(suite.folder / solution)), True

    @staticmethod
    def current() -> Case:
        """The test that is being run."""
        return current_session().test


def check_function(function: object, what: str) -> None:
    if not callable(function):
        refusal = Message("code.no-function", "{what} must be a function, not {got}.", what=what, got=repr(function))
        raise TypeError(refusal)
    # Calling one of these runs none of its code, so the test would pass unseen.
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        rule = Message("code.not-plain", "{what} must be a plain function, without async or yield.", what=what)
        raise TypeError(rule.advising("To wait, use on.after."))


def _checked_name(name: object, what: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise ValueError(Message("code.no-name", "{what} needs a name, but has {got}.", what=what, got=repr(name)))
    return name


Test = _Test()


def REQUIRE(what: str) -> None:
    """Fails this test unless the named one has passed. Also takes "^", "*", "@", "@^" and "@path"."""
    if not isinstance(what, str) or not what:
        raise TypeError(filled(_NO_TEST, got=repr(what)))
    session = current_session()
    if session.suite.alone:
        met = Message("require.alone", 'REQUIRE("{what}") is taken as met, since this test runs alone.', what=what)
        session.note("comment", met)
    elif (obstacle := _obstacle(what, session.suite, session.test)) is not None:
        raise Abort(Message("require.unmet", 'REQUIRE("{what}") is not met: {why}.', what=what, why=obstacle))


def _obstacle(what: str, suite: Suite, test: Case) -> str | None:
    if what == "^":
        tests = list(suite.tests.values())
        return _first_not_passed(tests[: tests.index(test)][-1:])
    if what == "*":
        modules = suite.modules
    elif what == "@":
        modules = [test.module]
    elif what == "@^":
        modules = suite.modules[: suite.modules.index(test.module)][-1:]
    elif what.startswith("@"):
        modules = [module for module in suite.modules if module.path.startswith(what[1:])]
    elif what in suite.tests:
        return _first_not_passed([suite.tests[what]])
    else:
        return Message("require.unknown", "there is no such test")
    return _first_not_passed([other for module in modules for other in module.tests if other.state == "failed"])


def _first_not_passed(tests: list[Case]) -> str | None:
    name = next((test.name for test in tests if test.state != "passed"), None)
    return name and Message("require.failed", '"{name}" has not passed', name=name)
