"""What stands in the window while the run is recorded, or after its worker has failed."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.replay.remote.protocol import Cause, Failure

_PROGRESS_STEPS = 1000


class WaitingPage(QWidget):
    """What stands in the window while the run is recorded, or after its worker has failed."""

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
        advice = row(STRETCH, (self.advice, 3), STRETCH)
        page = column((None, 2), self._icon, self.title, advice, self.progress, self.button, (None, 3), on=self)
        page.setSpacing(theme.MARGIN)
        for part in (self._icon, self.title, self.progress, self.button):
            page.setAlignment(part, Qt.AlignmentFlag.AlignHCenter)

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
        self.advice.setText(
            plain_text.shorten(f"{advice}\n{translated(failure.detail)}".strip(), plain_text.MAX_MESSAGE)
        )
        self.progress.hide()
        self.button.setText(tr("Close"))
        self.button.setFocus()
