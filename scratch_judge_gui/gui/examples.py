"""The bundled examples, as the window offers them."""

from scratch_judge_gui.classroom.intake.inputs import ClassInputs
from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.messages import tr
from scratch_judge_gui.resources import EXAMPLES


def example_class() -> ClassInputs:
    return ClassInputs(hand_ins=((EXAMPLES / "class" / "hand-ins",),), problems=(EXAMPLES / "primes" / "tests",))


def example_pairings() -> dict[str, Pairing]:
    """By title. Those with mistakes come first, because they show the most."""
    files = {
        tr("Prime or not: an answer with mistakes"): "primes/wrong.sb3",
        tr("Prime or not: a slow answer"): "primes/slow.sb3",
        tr("Prime or not: a right answer"): "primes/right.sb3",
        tr("Cake chase: a game with a fault"): "cake-chase/endless-cake.sb3",
        tr("Polygon: a drawing with a fault"): "polygon/square-corners.sb3",
    }
    return {title: Pairing(EXAMPLES / name, (EXAMPLES / name).with_name("tests")) for title, name in files.items()}
