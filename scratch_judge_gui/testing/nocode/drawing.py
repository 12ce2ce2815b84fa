"""Checks that a project draws the same as the teacher's solution."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.project import load_project
from scratch_judge_gui.stage import PenLayer, Stage
from scratch_judge_gui.testing.assertions import ok
from scratch_judge_gui.testing.nocode.wording import moment
from scratch_judge_gui.testing.play import CompiledGame, Play
from scratch_judge_gui.testing.session import current_session
from scratch_judge_gui.testing.suite import current_suite

if TYPE_CHECKING:
    from scratch_judge_gui.stage.ink import Ink, InkDifference

DEFAULT_TOLERANCE = 3


class DrawingGame(CompiledGame):
    """A project for one play that keeps its pen's marks. Ordinary plays spare themselves that work."""

    def __init__(self, game: CompiledGame) -> None:
        vars(self).update(vars(game))
        self._layer = PenLayer(game.artwork)

    def pixels(self, machine: Machine) -> Pixels:
        return Stage(self.artwork, machine, pen_layer=self._layer)

    def ink(self) -> Ink:
        from scratch_judge_gui.stage.ink import ink_of

        return ink_of(self._layer)


def sameDrawing(solution: str | Path, tolerance: float = DEFAULT_TOLERANCE) -> bool:
    """An assertion for behaviour.py. The solution, a path from the test folder, gets this test's actions so far."""
    return assert_drawn(_drawn_so_far(CompiledGame(load_project(current_suite().folder / solution))), tolerance)


def _drawn_so_far(game: CompiledGame) -> Ink:
    """Plays a project with this test's actions so far, up to the same game time."""
    session = current_session()
    play = Play(sheet := DrawingGame(game), session.play.turbo)
    for action in session.play.actions:
        play.order(action)
    while play.machine.seconds < session.play.machine.seconds:
        play.step()
        session.beats += 1
    return sheet.ink()


def assert_drawn(expected: Ink, tolerance: float, hint: str = "") -> bool:
    from scratch_judge_gui.stage.ink import compare

    play = current_session().play
    difference = compare(expected, _drawn_so_far(play.game), tolerance)
    if not difference:
        return ok(True, "The drawing is the same as the solution's.")
    current_session().picture = difference.png()
    seen = f"{_words(difference)} ({moment(play.machine.seconds)})"
    return ok(False, f"Expected the same drawing as the solution's, but {seen}. {hint}".rstrip())


def _words(difference: InkDifference) -> str:
    if not difference.drawn.count():
        return "nothing was drawn"
    if not difference.expected.count():
        return "there are lines where the solution's page is empty"
    parts = (
        (difference.missing, difference.expected, "of the solution's lines are missing (red in the picture)"),
        (difference.extra, difference.drawn, "of the lines drawn are extra (blue in the picture)"),
    )
    return " and ".join(
        f"{max(part.count() / whole.count(), 0.01):.0%} {what}" for part, whole, what in parts if part.count()
    )
