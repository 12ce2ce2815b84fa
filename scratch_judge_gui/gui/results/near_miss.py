"""The strip that offers the setting under which a failed point is accepted, and takes it back."""

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.layout import column
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import decimal_text, show_problem
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.compare.suggestion import Suggestion


class NearMissStrip(QWidget):
    """Each page says what the two buttons do."""

    def __init__(self, accept_text: str, undo_text: str) -> None:
        super().__init__()
        self.offered: Suggestion | None = None
        self.offer = Notice("inspect", accept_text, two_lines=True)
        self.taken = Notice("changed", undo_text)
        column(self.taken, self.offer, on=self, margins=0, spacing=theme.GAP)
        self.hide()

    def show_state(self, offered: Suggestion | None, taken: str, heading: str = "") -> None:
        """`taken` tells of the change that can be undone, if there is one."""
        self.offered = offered
        if offered:
            self.offer.set_text(heading or offered.describe(), advice_on(offered))
        else:
            self.offer.set_text("")
        self.taken.set_text(taken)
        self.setVisible(bool(offered or taken))

    def show_failure(self, why: str) -> None:
        self.setEnabled(True)
        show_problem(self.window(), tr("The assignment’s settings were not changed."), why)


def advice_on(suggestion: Suggestion) -> str:
    return tr("To accept such answers from every pupil: {remedy}.", remedy=remedy(suggestion))


def remedy(suggestion: Suggestion) -> str:
    """The changes in plain words, such as "compare only the numbers; ignore capitals"."""
    changes = dict(suggestion.changes)
    names = ", ".join(f"“{name}”" for name in changes.pop("output.names", ()))
    tolerance = changes.get("check.tolerance", 0)
    remedies = {
        ("must_finish", False): tr("accept a project that keeps running"),
        ("input.split", "tokens"): tr("give the input word by word"),
        ("output.from", "say"): tr("read what the project says"),
        ("output.from", "list"): tr("read the answer from the list {names}", names=names),
        ("output.from", "variables"): tr("read the answer from {names}", names=names),
        ("check.ignore_case", True): tr("ignore capitals"),
        ("check.allow_extra", True): tr("allow extra output"),
        ("check.tolerance", tolerance): tr("let numbers differ by {amount}", amount=decimal_text(tolerance)),
        ("check.compare", "tokens"): tr("compare word by word"),
        ("check.compare", "numbers"): tr("compare only the numbers"),
        ("check.compare", "answer"): tr("read each answer as a teacher would"),
        ("check.compare", "contains"): tr("accept the answer inside a sentence"),
    }
    return "; ".join(remedies.get((key, value), f"{key} = {value}") for key, value in changes.items())
