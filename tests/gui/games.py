"""A small class of games, in which pupils have named things their own way."""

from tests.gui.class_teacher import make_download

_STEERED = '(script (when-key "left arrow") (change-x -10)) (script (when-key "right arrow") (change-x 10))'
SOLUTION = f"(sprite Bat {_STEERED})"
RENAMED = f"(sprite Tree) (sprite Schläger {_STEERED})"
IDLE = "(sprite Tree) (sprite <b>Rock)"
TESTS = """format = 2
solution = "solution.sb3"

[[test]]
name = "Steered"
steps = ["start the game", { can_be_steered = "Bat" }]
"""


def make_game_class(folder, project, **sources):
    """Returns the hand-ins' folder and the tests'."""
    tests = make_download(folder / "bat", {"solution.sb3": project(SOLUTION), "behaviour.toml": TESTS.encode()})
    return make_download(folder / "class", {f"{name}.sb3": project(each) for name, each in sources.items()}), tests
