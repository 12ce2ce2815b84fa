"""Defines a session for each test of a behaviour.toml."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scratch_judge_gui.files.mistakes import line_of
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.messages import JudgeError, Message, joined
from scratch_judge_gui.project import ProjectError, read_project_file
from scratch_judge_gui.testing.causes import Failed, whereabouts
from scratch_judge_gui.testing.defining import Test
from scratch_judge_gui.testing.errors import Abort, line_in, words_of
from scratch_judge_gui.testing.events import on
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.drawing import DEFAULT_TOLERANCE, DrawingGame, assert_drawn
from scratch_judge_gui.testing.nocode.model import Check, Scenario, names_in
from scratch_judge_gui.testing.nocode.performing import Audience, Performance, longest_seconds
from scratch_judge_gui.testing.nocode.reading import parse
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.playing.casting import troupe_of
from scratch_judge_gui.testing.playing.player import Player
from scratch_judge_gui.testing.playing.study import Study
from scratch_judge_gui.testing.record import Conclusion, pinned
from scratch_judge_gui.testing.session import current_session
from scratch_judge_gui.testing.suite import current_suite

if TYPE_CHECKING:
    from scratch_judge_gui.stage.ink import Ink

_TOO_SLOW = Message("test.too-slow", "The project's frames took so long that the test's steps could not be finished.")


class _DrawingDiffers(Exception):
    """Ends the steps. The comparison has recorded the failure."""


def define_tests(path: Path) -> None:
    """Raises JudgeError with the file's name and the line at fault."""
    text = read_text(path)
    suite = parse(text, path)
    solution, defined = None, current_suite()
    if suite.solution and (suite.has_roles or any(map(_compares_drawings, suite.tests))):
        try:
            solution = troupe_of(read_project_file(path.parent / suite.solution))
        except ProjectError as error:
            raise JudgeError(joined((line_in(path, line_of(text, ("solution",))), error.message), ": ")) from None
    for index, scenario in enumerate(suite.tests):
        # The editor may save such a draft, but as a test it would give every pupil a mark.
        if not scenario.checks_something:
            place = line_in(path, line_of(text, ("test", index)))
            idle = Message("test.idle", '{place}: The test "{name}" checks nothing.', place=place, name=scenario.name)
            raise JudgeError(idle.advising("Add a check to it."))
        body = partial(_start, scenario, solution.study if solution else None, suite.version)
        Test(scenario.name, Test.ASYNCH(longest_seconds(scenario)), body, worth=scenario.worth)
        defined.tests[scenario.name].has_roles = suite.has_roles
        defined.tests[scenario.name].is_repeatable = True
    if suite.has_roles:
        defined.solution = solution
        defined.role_names += (named for scenario in suite.tests for step in scenario.steps for named in names_in(step))


def _compares_drawings(scenario: Scenario) -> bool:
    return any(check.subject is model.Subject.DRAWING for check in scenario.checks)


def _start(scenario: Scenario, solution: Study | None, version: int) -> None:
    session = current_session()
    clones_count = version > 1
    expected = _drawings_of(solution, scenario, clones_count) if solution and _compares_drawings(scenario) else []

    def compare(check: Check) -> None:
        tolerance = DEFAULT_TOLERANCE if check.tolerance is None else check.tolerance
        if not assert_drawn(expected.pop(0), tolerance, check.hint):
            raise _DrawingDiffers

    audience = Audience(compare, partial(session.add_result, True))
    frames = Performance(scenario, session.player, session.study, audience, clones_count).frames()

    def go_on() -> None:
        try:
            next(frames)
        except Failed as failure:
            session.blamed = failure.variable or (next(iter(failure.sprites), None), None)
            session.cause = failure.cause
            session.add_result(False, _explained(failure, session.play, is_format_1=version == 1))
        except _DrawingDiffers:
            pass
        except StopIteration:
            session.decide(Conclusion.PASSED, Message("test.met", "Every check is met."))

    on.frame(go_on)
    on.timeout(lambda: session.decide(Conclusion.FAILED, _TOO_SLOW))
    go_on()


def _explained(failure: Failed, play: Play, is_format_1: bool) -> str:
    why = joined((failure.cause.message if failure.cause else "", whereabouts(play, failure.sprites)))
    if not (is_format_1 and why):
        return joined((words_of(failure), why))
    # What `scj` prints for such a file stays word for word, so only the window tells why.
    words = words_of(failure)
    return pinned("check.explained", str(words), joined((words, why)))


def _drawings_of(solution: Study, scenario: Scenario, clones_count: bool) -> list[Ink]:
    """The solution goes through the steps at its own pace, so a faster or slower pupil cannot cut it short."""
    session, drawings = current_session(), []
    play = Play(sheet := DrawingGame(solution.game), session.play.turbo)
    audience = Audience(lambda check: drawings.append(sheet.ink()))
    try:
        for _ in Performance(scenario, Player(play, pulse=session.beat), solution, audience, clones_count).frames():
            play.step()
            session.beats += 1
    except Abort as failure:
        fails = Message("test.solution-fails", "The teacher's solution fails this test itself.")
        raise JudgeError(joined((fails, words_of(failure)))) from None
    return drawings
