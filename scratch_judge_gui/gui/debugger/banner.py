"""Which run this is, and one sentence on what went wrong in it."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from scratch_judge_gui.gui.debugger import fault_text
from scratch_judge_gui.gui.debugger.request import DebugRequest
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ToolButton
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.replay.remote.protocol import OpenTest

_FITS_TWO_LINES = 260


class Banner(QWidget):
    def __init__(self, request: DebugRequest, link: DebugSession, show_fault: QAction) -> None:
        super().__init__()
        self._link, self._remark = link, request.remark
        self._icon = IconLabel(request.look.icon, request.look.tone, 22)
        self._icon.setToolTip(request.look.words)
        # A test's own words are too long for one line, and need the room of the advice.
        self._is_test = isinstance(request.opening, OpenTest)
        self.sentence = PlainLabel() if self._is_test else ElidedLabel(scale=1.1)
        self.sentence.setWordWrap(self._is_test)
        self.advice = ElidedLabel(muted=True)
        self.fault_button = ToolButton(show_fault, "wrong", worded=True, tone=Tone.BAD)
        self.setFixedHeight(self.fontMetrics().height() * 2 + 2 if self._is_test else self.fontMetrics().height() + 14)

        row = QHBoxLayout(self)
        row.setContentsMargins(2, 0, 0, 0)
        row.setSpacing(theme.GAP)
        row.addWidget(self._icon)
        row.addWidget(PlainLabel(request.heading, bold=True, scale=1.25))
        row.addSpacing(4)
        row.addWidget(self.sentence, int(self._is_test))
        row.addWidget(self.advice, 1)
        self.advice.setHidden(self._is_test)
        row.addWidget(self.fault_button)
        link.changed.connect(self._follow)

    def _follow(self) -> None:
        link, fault = self._link, self._link.fault
        sentence = fault_text.what_went_wrong(fault) if fault else self._remark
        self.sentence.setText(plain_text.shorten(sentence, _FITS_TWO_LINES).replace("\n", " "))
        self.sentence.setToolTip(plain_text.tooltip(sentence))
        self.advice.setText(fault_text.why_this_block(fault) if fault and link.at_fault else "")
        self.fault_button.setVisible(fault is not None and not link.at_fault)
        if fault and link.is_free_play:
            self._icon.set_icon("warning", Tone.WARNING)
