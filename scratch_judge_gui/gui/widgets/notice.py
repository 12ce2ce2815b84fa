"""A strip that tells of something without stopping the teacher's work."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout

from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel
from scratch_judge_gui.gui.widgets.theme import Tone


class Notice(QFrame):
    def __init__(self, icon: str, button_text: str, *, two_lines: bool = False) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self.label = ElidedLabel(bold=two_lines)
        self.second_line = ElidedLabel()
        self.button = QPushButton(button_text)
        self.button.setAutoDefault(True)
        row = QHBoxLayout(self)
        row.setContentsMargins(theme.MARGIN, 4, 4, 4)
        row.setSpacing(theme.GAP)
        row.addWidget(IconLabel(icon, Tone.WARNING))
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(self.label)
        words.addWidget(self.second_line)
        row.addLayout(words, 1)
        row.addWidget(self.button)
        self.second_line.setVisible(two_lines)
        self.hide()

    def set_text(self, text: str, second_line: str = "") -> None:
        """Empty text hides the strip."""
        self.label.setText(text)
        self.second_line.setText(second_line)
        self.setVisible(bool(text))
