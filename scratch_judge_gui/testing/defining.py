"""`Test`: defines tests, appends units and declares modules."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from scratch_judge_gui.testing.modes import CaseMode, asynch, expect
from scratch_judge_gui.testing.places import place_of_frame
from scratch_judge_gui.testing.signals import Abort
from scratch_judge_gui.testing.suite import Case, CaseModule, current_session, current_suite

_Function = TypeVar("_Function", bound=Callable[..., object])
_NOT_GIVEN: Any = object()


class _Test:
    ANY = CaseMode("ANY")
    EXPECT = staticmethod(expect)
    ASYNCH = staticmethod(asynch)

    @staticmethod
    def APPEND(name: str) -> CaseMode:
        """One more unit of the session of that name, or of whichever is open for "^"."""
        if _checked_name(name, "Test.APPEND") != "^" and name not in current_suite().tests:
            raise ValueError(f'Test.APPEND names "{name}", but no such test is defined. Letter case counts.')
        return CaseMode("APPEND", session=name)

    def __call__(
        self,
        name: str,
        mode: CaseMode | Callable[..., object] | None = None,
        function: Callable[..., object] | None = None,
        settings: Any = _NOT_GIVEN,
        *,
        turbo: bool = False,
    ) -> Callable[[_Function], _Function]:
        """Without `function`, it is a decorator. `settings`, if given, is the function's argument."""
        suite = current_suite()
        _checked_name(name, "A test")
        if mode is expect or mode is self.APPEND:
            raise TypeError("Test.EXPECT and Test.APPEND need an argument, as in Test.EXPECT(2).")
        if mode is self.ASYNCH:
            return self(name, asynch(), function, settings, turbo=turbo)
        if function is None and callable(mode) and not isinstance(mode, CaseMode):
            return self(name, None, mode, settings, turbo=turbo)
        if not isinstance(mode, CaseMode | None):
            raise TypeError(f"The mode must be Test.ANY, Test.EXPECT, Test.ASYNCH or Test.APPEND, not {mode!r}.")
        chosen, ticket = mode or self.ANY, object()

        def define(function: _Function) -> _Function:
            suite.bodiless.pop(ticket, None)
            check_function(function, f'The body of "{name}"')
            body = function if settings is _NOT_GIVEN else partial(function, settings)
            if chosen.kind != "APPEND":
                suite.queue(name, chosen, body, bool(turbo))
            elif suite.session:
                suite.session.append(chosen.session, name, body)
            return function

        if function is not None:
            define(function)
        elif suite.session is None:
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
        if suite.session:
            raise Abort("A module cannot be declared inside a test.")
        for function in (setup, teardown):
            if function is not None:
                check_function(function, "A setup or teardown")
        module = CaseModule(_checked_name(path, "A module"), setup, teardown, url, {} if data is None else data)
        suite.declare(module)
        return module

    @staticmethod
    def current() -> Case:
        """The test that is being run."""
        return current_session().test


def check_function(function: object, what: str) -> None:
    if not callable(function):
        raise TypeError(f"{what} must be a function, not {function!r}.")
    # Calling one of these runs none of its code, so the test would pass unseen.
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise TypeError(f"{what} must be a plain function, without async or yield. To wait, use on.after.")


def _checked_name(name: object, what: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise ValueError(f"{what} needs a name, but has {name!r}.")
    return name


Test = _Test()
