"""The bundled example, as the window offers it."""

from PySide6.QtCore import QCoreApplication

from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.resources import EXAMPLES


def example_pairings() -> dict[str, Pairing]:
    """By title. The one with mistakes comes first, because it shows the most."""
    exercise = EXAMPLES / "primes"
    files = {
        QCoreApplication.translate("Examples", "An answer with mistakes"): "wrong.sb3",
        QCoreApplication.translate("Examples", "A slow answer"): "slow.sb3",
        QCoreApplication.translate("Examples", "A right answer"): "right.sb3",
    }
    return {title: Pairing(exercise / name, exercise / "tests") for title, name in files.items()}
