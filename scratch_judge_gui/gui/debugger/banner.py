"""Which run this is, and one sentence on what went wrong in it."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QWidget

from scratch_judge_gui.gui import theme
from scratch_judge_gui.gui.debugger import fault_text
from scratch_judge_gui.gui.debugger.link import Link
from scratch_judge_gui.gui.debugger.request import DebugRequest
from scratch_judge_gui.gui.debugger.tool_button import ToolButton
from scratch_judge_gui.gui.icons import IconLabel
from scratch_judge_gui.gui.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.theme import Tone


class Banner(QWidget):
    def __init__(self, request: DebugRequest, link: Link, show_fault: QAction) -> None:
        super().__init__()
        self._link, self._remark = link, request.remark
        self._icon = IconLabel(request.look.icon, request.look.tone, 22)
        self._icon.setToolTip(request.look.words)
        self.sentence = ElidedLabel(scale=1.1)
        self.advice = ElidedLabel(muted=True)
        self.fault_button = ToolButton(show_fault, "wrong", worded=True, tone=Tone.BAD)
        self.setFixedHeight(self.fontMetrics().height() + 14)

        row = QHBoxLayout(self)
        row.setContentsMargins(2, 0, 0, 0)
        row.setSpacing(theme.GAP)
        row.addWidget(self._icon)
        row.addWidget(PlainLabel(request.heading, bold=True, scale=1.25))
        row.addSpacing(4)
        row.addWidget(self.sentence)
        row.addWidget(self.advice, 1)
        row.addWidget(self.fault_button)
        link.changed.connect(self._follow)

    def _follow(self) -> None:
        link, fault = self._link, self._link.fault
        self.sentence.setText(fault_text.what_went_wrong(fault) if fault else self._remark)
        self.advice.setText(fault_text.why_this_block(fault) if fault and link.at_fault else "")
        self.fault_button.setVisible(fault is not None and not link.at_fault)
        if fault and link.is_free_play:
            self._icon.set_icon("warning", Tone.WARNING)
