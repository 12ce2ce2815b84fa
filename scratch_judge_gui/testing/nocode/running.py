"""Defines a session for each test of a behaviour.toml."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from scratch_judge_gui.files.mistakes import line_of
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.messages import JudgeError, Message, joined
from scratch_judge_gui.project import ProjectError, load_project
from scratch_judge_gui.testing.defining import Test
from scratch_judge_gui.testing.errors import Abort, line_in, words_of
from scratch_judge_gui.testing.events import on
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.drawing import DEFAULT_TOLERANCE, DrawingGame, assert_drawn
from scratch_judge_gui.testing.nocode.model import Check, Scenario
from scratch_judge_gui.testing.nocode.performing import Audience, Failed, Performance, longest_seconds
from scratch_judge_gui.testing.nocode.reading import parse
from scratch_judge_gui.testing.play import CompiledGame, Play
from scratch_judge_gui.testing.record import Conclusion
from scratch_judge_gui.testing.session import current_session

if TYPE_CHECKING:
    from scratch_judge_gui.stage.ink import Ink

_TOO_SLOW = Message("test.too-slow", "The project's frames took so long that the test's steps could not be finished.")


class _DrawingDiffers(Exception):
    """Ends the steps. The comparison has recorded the failure."""


def define_tests(path: Path) -> None:
    """Raises JudgeError with the file's name and the line at fault."""
    text = read_text(path)
    suite = parse(text, path)
    solution = None
    if suite.solution and any(map(_compares_drawings, suite.tests)):
        try:
            solution = CompiledGame(load_project(path.parent / suite.solution))
        except ProjectError as error:
            raise JudgeError(joined((line_in(path, line_of(text, ("solution",))), error.message), ": ")) from None
    for index, scenario in enumerate(suite.tests):
        # The editor may save such a draft, but as a test it would give every pupil a mark.
        if not scenario.checks_something:
            place = line_in(path, line_of(text, ("test", index)))
            idle = Message("test.idle", '{place}: The test "{name}" checks nothing.', place=place, name=scenario.name)
            raise JudgeError(idle.advising("Add a check to it."))
        Test(scenario.name, Test.ASYNCH(longest_seconds(scenario)), partial(_start, scenario, solution))


def _compares_drawings(scenario: Scenario) -> bool:
    return any(check.subject is model.Subject.DRAWING for check in scenario.checks)


def _start(scenario: Scenario, solution: CompiledGame | None) -> None:
    session = current_session()
    expected = _drawings_of(solution, scenario) if solution and _compares_drawings(scenario) else []

    def compare(check: Check) -> None:
        tolerance = DEFAULT_TOLERANCE if check.tolerance is None else check.tolerance
        if not assert_drawn(expected.pop(0), tolerance, check.hint):
            raise _DrawingDiffers

    audience = Audience(compare, partial(session.note, "action"), partial(session.add_result, True))
    frames = Performance(scenario, session.play, audience).frames()

    def go_on() -> None:
        try:
            next(frames)
        except Failed as failure:
            if failure.sight:
                session.blamed = failure.sight.sprite, failure.sight.variable
            session.add_result(False, words_of(failure))
        except _DrawingDiffers:
            pass
        except StopIteration:
            session.decide(Conclusion.PASSED, Message("test.met", "Every check is met."))

    on.frame(go_on)
    on.timeout(lambda: session.decide(Conclusion.FAILED, _TOO_SLOW))
    go_on()


def _drawings_of(solution: CompiledGame, scenario: Scenario) -> list[Ink]:
    """The solution goes through the steps at its own pace, so a faster or slower pupil cannot cut it short."""
    session, drawings = current_session(), []
    play = Play(sheet := DrawingGame(solution), session.play.turbo)
    try:
        for _ in Performance(scenario, play, Audience(lambda check: drawings.append(sheet.ink()))).frames():
            play.step()
            session.beats += 1
    except Abort as failure:
        fails = Message("test.solution-fails", "The teacher's solution fails this test itself.")
        raise JudgeError(joined((fails, words_of(failure)))) from None
    return drawings
