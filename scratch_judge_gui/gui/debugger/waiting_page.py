"""What stands in the window while the run is recorded, or after its worker has failed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout, QWidget

from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay.remote.protocol import Cause, Failure

_PROGRESS_STEPS = 1000


class WaitingPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._icon = IconLabel("waiting", Tone.ACCENT, 48)
        self.title = PlainLabel(tr("Opening the project…"), bold=True, scale=1.5)
        self.advice = PlainLabel(muted=True)
        self.advice.setWordWrap(True)
        self.advice.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.advice.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.progress = QProgressBar(textVisible=False, maximum=_PROGRESS_STEPS, value=0)
        self.progress.setAccessibleName(tr("Share of the run recorded"))
        self.progress.setFixedWidth(360)
        self.button = QPushButton(tr("Cancel"), autoDefault=True)

        advice = QHBoxLayout()
        advice.addStretch(1)
        advice.addWidget(self.advice, 3)
        advice.addStretch(1)
        column = QVBoxLayout(self)
        column.setSpacing(theme.MARGIN)
        column.addStretch(2)
        column.addWidget(self._icon, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addWidget(self.title, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addLayout(advice)
        column.addWidget(self.progress, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addWidget(self.button, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(3)

    def show_progress(self, share: float) -> None:
        self.title.setText(tr("Recording the run…"))
        self.advice.setText(tr("The project runs once more, exactly as it did when it was judged."))
        self.progress.setValue(round(share * _PROGRESS_STEPS))

    def show_failure(self, failure: Failure) -> None:
        advice = {
            Cause.BAD_FILE: "",
            Cause.OWN_FAULT: tr("Scratch Judge met a fault of its own. Please report this:"),
            Cause.DIED: tr("The process that ran the project ended unexpectedly. It may have run out of memory."),
            Cause.HUNG: tr("The process that ran the project stopped answering, and was ended."),
        }[failure.cause]
        self._icon.set_icon("warning", Tone.WARNING)
        self.title.setText(tr("This run cannot be shown"))
        self.advice.setText(plain_text.shorten(f"{advice}\n{failure.detail}".strip(), plain_text.MAX_MESSAGE))
        self.progress.hide()
        self.button.setText(tr("Close"))
        self.button.setFocus()
