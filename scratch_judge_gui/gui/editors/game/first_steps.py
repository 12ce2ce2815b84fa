"""What stands in the editor while it has no tests."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QVBoxLayout

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr


class FirstSteps(QFrame):
    def __init__(self, new_test: QAction) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.button = ActionButton(new_test, primary=True)
        advice = tr(
            "1.  Choose your own solution above. Its sprites and variables fill the lists.\n"
            "2.  Make a test: what the player does, and what must happen then.\n"
            "3.  Try it on your solution, and save it in a test folder."
        )
        column = QVBoxLayout(self)
        column.setSpacing(theme.MARGIN)
        column.addStretch(2)
        for widget in (
            IconLabel("flag", Tone.ACCENT, 48),
            PlainLabel(tr("Test a game or a drawing, with no code"), bold=True, scale=1.5),
            PlainLabel(advice, muted=True),
            self.button,
        ):
            column.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(3)
