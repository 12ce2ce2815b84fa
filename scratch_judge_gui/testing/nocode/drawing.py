"""Checks that a project draws the same as the teacher's solution."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.engine.pixels import Pixels
from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.project import load_project
from scratch_judge_gui.stage import PenLayer, Stage
from scratch_judge_gui.testing.nocode import script_words
from scratch_judge_gui.testing.nocode.wording import moment
from scratch_judge_gui.testing.play import CompiledGame, Play
from scratch_judge_gui.testing.record import pinned
from scratch_judge_gui.testing.session import current_session
from scratch_judge_gui.testing.suite import current_suite

if TYPE_CHECKING:
    from scratch_judge_gui.stage.ink import Ink, InkDifference

DEFAULT_TOLERANCE = 3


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
    play.order(
        *(each for each in session.play.actions if is_own or each.kind not in ("put", "point", "set", "hold_still"))
    )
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
    (english, seen), seconds = _seen(difference), session.play.machine.seconds
    english = f"Expected the same drawing as the solution's, but {english} ({script_words.moment(seconds)})."
    differs = Message("drawing.other", "The drawing is not the same as the solution's.").to_pupil(
        "Your drawing is not the same as your teacher's."
    )
    words = pinned("drawing.failed", english, joined((differs, seen, moment(seconds))))
    session.add_result(False, joined((words, hint.rstrip())))
    return False


def _seen(difference: InkDifference) -> tuple[str, Message]:
    """As `scj` says it, and as sentences."""
    if not difference.drawn.count():
        return "nothing was drawn", Message("drawing.blank", "Nothing was drawn.")
    if not difference.expected.count():
        unwanted = Message("drawing.unwanted", "There are lines where the solution's page is empty.")
        return "there are lines where the solution's page is empty", unwanted
    english, words = [], []
    if missing := difference.missing.count():
        share = f"{max(missing / difference.expected.count(), 0.01):.0%}"
        english.append(f"{share} of the solution's lines are missing (red in the picture)")
        words.append(Message("drawing.missing", "{share} of the lines are missing (red in the picture).", share=share))
    if extra := difference.extra.count():
        share = f"{max(extra / difference.drawn.count(), 0.01):.0%}"
        english.append(f"{share} of the lines drawn are extra (blue in the picture)")
        words.append(
            Message("drawing.extra", "{share} of the lines drawn are extra (blue in the picture).", share=share)
        )
    return " and ".join(english), joined(words)
