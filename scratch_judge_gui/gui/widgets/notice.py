"""A strip that tells of something without stopping the teacher's work."""

from PySide6.QtWidgets import QFrame, QPushButton

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.gui.widgets.theme import Tone


class Notice(QFrame):
    def __init__(self, icon: str, button_text: str, *, two_lines: bool = False, button_below: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.label = ElidedLabel(bold=two_lines)
        self.second_line = ElidedLabel()
        self.button = QPushButton(button_text)
        self.button.setAutoDefault(True)
        self.icon, words = IconLabel(icon, Tone.WARNING), column(self.label, self.second_line, spacing=0)
        self.row = row(self.icon, (words, 1), on=self, margins=(theme.MARGIN, 4, 4, 4), spacing=theme.GAP)
        (words if button_below else self.row).addWidget(self.button)
        self.second_line.setVisible(two_lines)
        self.hide()

    def set_text(self, text: str, second_line: str = "") -> None:
        """Empty text hides the strip."""
        self.label.setText(text)
        self.second_line.setText(second_line)
        self.setVisible(bool(text))
