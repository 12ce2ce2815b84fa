"""One behaviour test in full: why it failed, its log, and its picture."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from scratch_judge_gui.gui import plain_text, theme
from scratch_judge_gui.gui.debugger.log_rows import LogRows
from scratch_judge_gui.gui.icons import IconLabel
from scratch_judge_gui.gui.picture_view import PictureView
from scratch_judge_gui.gui.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.theme import Tone
from scratch_judge_gui.gui.verdicts import VerdictLook, reason_in
from scratch_judge_gui.judging import Result, Status

_LONGEST_EXPLANATION = 320


class LogPanel(QWidget):
    def __init__(self, *controls: QWidget) -> None:
        super().__init__()
        self._icon = IconLabel("skipped", Tone.MUTED, 18)
        self.title = ElidedLabel(bold=True, scale=1.1)
        self.explanation = PlainLabel()
        self.explanation.setWordWrap(True)
        self.explanation.setContentsMargins(4, 0, 0, 0)
        self.explanation.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.explanation.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.rows = LogRows()
        self.picture = PictureView()

        heading = QHBoxLayout()
        heading.setContentsMargins(4, 0, 0, 0)
        heading.addWidget(self._icon)
        heading.addWidget(self.title, 1)
        for control in controls:
            heading.addWidget(control)
        words = QVBoxLayout()
        words.addLayout(heading)
        words.addWidget(self.explanation)
        words.addWidget(self.rows, 1)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(theme.GAP)
        row.addLayout(words, 1)
        row.addWidget(self.picture)

    def show_result(self, title: str, look: VerdictLook, result: Result) -> None:
        passed = result.status is Status.AC
        self._head(title, look, self.tr("Every check passed.") if passed else reason_in(result.details))
        self.rows.show_log(result.log or ())
        self.picture.show_picture(result.picture)

    def show_note(self, look: VerdictLook, note: str, title: str = "") -> None:
        self._head(title or look.words, look, note)
        self.rows.show_log(())
        self.picture.show_picture(None)

    def _head(self, title: str, look: VerdictLook, explanation: str) -> None:
        self._icon.set_icon(look.icon, look.tone)
        self.title.setText(title)
        self.explanation.setText(plain_text.shorten(explanation, _LONGEST_EXPLANATION).replace("\n", " "))
        self.explanation.setToolTip(plain_text.tooltip(explanation if len(explanation) > _LONGEST_EXPLANATION else ""))
