"""`REQUIRE`: makes a test depend on those before it."""

from scratch_judge_gui.testing.signals import Abort
from scratch_judge_gui.testing.suite import Case, Suite, current_session


def REQUIRE(what: str) -> None:
    """Fails this test unless the named one has passed. Also takes "^", "*", "@", "@^" and "@path"."""
    if not isinstance(what, str) or not what:
        raise TypeError(f"REQUIRE needs the name of a test, or one of ^ * @ @^ @path, but has {what!r}.")
    session = current_session()
    if session.suite.alone:
        session.note("comment", f'REQUIRE("{what}") is taken as met, since this test runs alone.')
    elif (obstacle := _obstacle(what, session.suite, session.test)) is not None:
        raise Abort(f'REQUIRE("{what}") is not met: {obstacle}.')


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
    else:
        return _first_not_passed([suite.tests[what]]) if what in suite.tests else "there is no such test"
    return _first_not_passed([other for module in modules for other in module.tests if other.state == "failed"])


def _first_not_passed(tests: list[Case]) -> str | None:
    return next((f'"{test.name}" has not passed' for test in tests if test.state != "passed"), None)
