"""What the tests without code need beyond the public names. Call these from a test's body or a handler."""

from scratch_judge_gui.testing.play import CompiledGame, Play
from scratch_judge_gui.testing.suite import current_session

__all__ = ["CompiledGame", "Play", "attach_picture", "current_play", "play_alike"]


def current_play() -> Play:
    """Its `machine` and `stage` are there to be read. Changing them would put the debugger out of step."""
    return current_session().play


def attach_picture(png: bytes) -> None:
    """Becomes `Result.picture`."""
    current_session().picture = png


def play_alike(subject: CompiledGame, seconds: float | None = None) -> Play:
    """Plays another project with this test's actions so far, up to the same game time unless `seconds` is given."""
    session = current_session()
    other = Play(subject, session.play.turbo)
    for action in session.play.actions:
        other.order(action)
    while other.machine.seconds < (session.play.machine.seconds if seconds is None else seconds):
        other.step()
        session.beats += 1
    return other
