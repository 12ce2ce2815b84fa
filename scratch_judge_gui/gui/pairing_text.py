"""How a recent project and its test folder are named in lists."""

from scratch_judge_gui.gui.settings import Pairing
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.messages import tr


def pairing_title(pairing: Pairing) -> str:
    # Many folders are called "tests", so the one above is named too.
    folder = "/".join(name for name in (pairing.folder.parent.name, pairing.folder.name) if name)
    return tr("{project} with {folder}", project=pairing.project.name, folder=folder or pairing.folder)


def pairing_tooltip(pairing: Pairing) -> str:
    return plain_text.tooltip(f"{pairing.project}\n{pairing.folder}")
