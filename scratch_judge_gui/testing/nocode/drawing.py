"""Checks that a project draws the same as the teacher's solution."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.project import load_project
from scratch_judge_gui.stage import PenLayer, Stage
from scratch_judge_gui.testing.names import AND
from scratch_judge_gui.testing.nocode.wording import moment
from scratch_judge_gui.testing.play import CompiledGame, Play
from scratch_judge_gui.testing.record import filled
from scratch_judge_gui.testing.session import current_session
from scratch_judge_gui.testing.suite import current_suite

if TYPE_CHECKING:
    from scratch_judge_gui.stage.ink import Ink, InkDifference

DEFAULT_TOLERANCE = 3
_MISSING = Message("drawing.missing", "{share} of the solution's lines are missing (red in the picture)", share="")
_EXTRA = Message("drawing.extra", "{share} of the lines drawn are extra (blue in the picture)", share="")


class DrawingGame(CompiledGame):
    """A project for one play that keeps its pen's marks. Ordinary plays spare themselves that work."""

    def __init__(self, game: CompiledGame) -> None:
        vars(self).update(vars(game))
        self._layer, self._plain = PenLayer(game.artwork), game

    @property
    def plain(self) -> CompiledGame:
        return self._plain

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
    # What is put or set goes by this project's own sprites and variables, and means nothing in another.
    is_own = game is session.play.game
    play.order(*(each for each in session.play.actions if is_own or each.kind not in ("put", "point", "set")))
    while play.machine.seconds < session.play.machine.seconds:
        play.step()
        session.beats += 1
    return sheet.ink()


def assert_drawn(expected: Ink, tolerance: float, hint: str = "") -> bool:
    from scratch_judge_gui.stage.ink import compare

    session = current_session()
    if not (difference := compare(expected, _drawn_so_far(session.play.game), tolerance)):
        session.add_result(True, Message("drawing.same", "The drawing is the same as the solution's."))
        return True
    session.picture = difference.png()
    seen = {"seen": _words(difference), "when": moment(session.play.machine.seconds)}
    words = Message("drawing.differs", "Expected the same drawing as the solution's, but {seen} ({when}).", **seen)
    session.add_result(False, joined((words, hint.rstrip())))
    return False


def _words(difference: InkDifference) -> Message:
    if not difference.drawn.count():
        return Message("drawing.blank", "nothing was drawn")
    if not difference.expected.count():
        return Message("drawing.unwanted", "there are lines where the solution's page is empty")
    parts = ((difference.missing, difference.expected, _MISSING), (difference.extra, difference.drawn, _EXTRA))
    shares = ((part.count() / whole.count(), words) for part, whole, words in parts)
    return joined((filled(words, share=f"{max(share, 0.01):.0%}") for share, words in shares if share), AND)
