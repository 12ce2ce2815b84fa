"""Which run this is, and one sentence on what went wrong in it."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.debugger import fault_text
from scratch_judge_gui.gui.debugger.request import DebugRequest
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone

_FITS_TWO_LINES = 260


class Banner(QWidget):
    """Which run this is, and one sentence on what went wrong in it."""

    def __init__(self, request: DebugRequest, session: DebugSession, show_fault: QAction) -> None:
        super().__init__()
        self._session, self._remark = session, request.remark
        self._icon = IconLabel(request.look.icon, request.look.tone, 22)
        self._icon.setToolTip(request.look.words)
        # A test's own words are too long for one line, and need the room of the advice.
        self._is_test = session.expected is None and not session.is_free_play
        self.sentence = PlainLabel() if self._is_test else ElidedLabel(scale=1.1)
        self.sentence.setWordWrap(self._is_test)
        self.advice = ElidedLabel(muted=True)
        self.fault_button = ToolButton(show_fault, "wrong", worded=True, tone=Tone.BAD)
        self.setFixedHeight(self.fontMetrics().height() * 2 + 2 if self._is_test else self.fontMetrics().height() + 14)

        self.advice.setHidden(self._is_test)
        heading = PlainLabel(request.heading, bold=True, scale=1.25)
        words = (self.sentence, int(self._is_test)), (self.advice, 1)
        row(self._icon, heading, 4, *words, self.fault_button, on=self, margins=(2, 0, 0, 0), spacing=theme.GAP)
        session.changed.connect(self._follow)

    def _follow(self) -> None:
        session, fault = self._session, self._session.fault
        sentence = fault_text.what_went_wrong(fault) if fault else self._remark
        self.sentence.setText(plain_text.shorten(sentence, _FITS_TWO_LINES).replace("\n", " "))
        self.sentence.setToolTip(plain_text.tooltip(sentence))
        self.advice.setText(session.blame)
        self.fault_button.setVisible(fault is not None and not session.at_fault)
        if fault and session.is_free_play:
            self._icon.set_icon("warning", Tone.WARNING)
